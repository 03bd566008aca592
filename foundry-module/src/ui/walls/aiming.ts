/** A door or a wall as a shot's target: finding it on the map, naming it and outlining it. */

import type { Point } from "../../contracts/geometry";
import { facesOf, isOnLevel, isPassable, lengthOf, traitsOf, wallAt } from "../../contracts/walls";
import type { Shape } from "../../contracts/wire";
import type { UiContext } from "../context";

/** How far from a wall a click may fall, in squares. */
const REACH = 0.6;

/** Lists the shut doors and the walls with a material. A secret door counts as a wall. */
function targetsOn({ host }: UiContext, scene: string) {
  const map = host.map.walls(scene);
  return (map.walls?.segments ?? []).filter((wall) => {
    const { id, door, secret, material } = traitsOf(wall);
    const here = !map.level || isOnLevel(wall, map.level);
    return id && here && (material || (door && !secret)) && !isPassable(map, id);
  });
}

/** Finds a wall on the viewed scene, unless it has been opened, broken or deleted. */
export const standingWall = (context: UiContext, scene: string, id: string | null) =>
  id ? targetsOn(context, scene).find((wall) => traitsOf(wall).id === id) : undefined;

/** Gives the id of the wall at a point. A click into the fog finds none. */
export function wallUnder(context: UiContext, scene: string, point: Point): string | null {
  const found = wallAt(targetsOn(context, scene), point, REACH);
  const seen = (face: Point) => context.host.map.seesPoint(scene, face, null);
  return (found && facesOf(found.wall, found.along).some(seen) && traitsOf(found.wall).id) || null;
}

export function wallName(context: UiContext, scene: string, id: string): string {
  const { door, secret } = standingWall(context, scene, id)?.[5] ?? {};
  return context.t(door && !secret ? "walls.door" : "walls.wall");
}

/** Gives a shape that marks a wall on the map, or none. */
export function outlineOf(context: UiContext, scene: string, id: string | null): Shape[] {
  const wall = standingWall(context, scene, id);
  if (!wall) return [];
  const [x1, y1, x2, y2] = wall;
  const direction = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const flat = { angle: 0, elevation: 0, slope: 0, levels: [] };
  return [{ kind: "line", origin: [x1, y1], size: lengthOf(wall), direction, width: 0.4, ...flat }];
}
