/** Keeps tracers, flames and blasts from being drawn through walls. */

import { between, type Point, step } from "../../contracts/geometry";
import {
  isOnLevel,
  isPassable,
  type Segment,
  traitsOf,
  type ViewedWalls,
} from "../../contracts/walls";

/** How far a token may lean from its center, along each axis, in squares. */
const LEANS = [0, -0.45, 0.45];
const RAYS = 120;

/** Lists the walls that no shot gets past. A shot may pass a window, or over a low wall. */
export function solidWalls(map: ViewedWalls): Segment[] {
  return (map.walls?.segments ?? []).filter((wall) => {
    const { id, top, bottom, open_side } = traitsOf(wall);
    const passable = isPassable(map, id ?? "") || open_side || (top ?? bottom ?? null) !== null;
    return wall[4] === "solid" && !passable && (!map.level || isOnLevel(wall, map.level));
  });
}

/** Gives the share of the way from `from` to `to` that is clear of walls. */
function clearShare(walls: Segment[], [x, y]: Point, to: Point): number {
  const [dx, dy] = [to[0] - x, to[1] - y];
  return walls.reduce((least, [x1, y1, x2, y2]) => {
    const [wx, wy] = [x2 - x1, y2 - y1];
    const across = dx * wy - dy * wx;
    const share = ((x1 - x) * wy - (y1 - y) * wx) / across;
    const along = ((x1 - x) * dy - (y1 - y) * dx) / across;
    return share > 0 && along >= 0 && along <= 1 ? Math.min(least, share) : least;
  }, 1);
}

/** Gives `to`, or the point where a wall stops the way there. */
export function stopped(walls: Segment[], from: Point, to: Point): Point {
  const share = clearShare(walls, from, to);
  return share < 1 ? between(from, to, share) : to;
}

/** Outlines what can be reached from `origin` in a straight line, up to `reach`. */
export const openGround = (walls: Segment[], origin: Point, reach: number): Point[] =>
  Array.from({ length: RAYS }, (_, ray) =>
    stopped(walls, origin, step(origin, (2 * Math.PI * ray) / RAYS, reach)),
  );

/** Finds a clear line between two tokens, as when one leans around a corner. */
export function aroundCorners(walls: Segment[], from: Point, to: Point): [Point, Point] {
  const near = ([x, y]: Point) =>
    LEANS.flatMap((dx) => LEANS.map((dy): Point => [x + dx, y + dy])).filter(
      (point) => clearShare(walls, [x, y], point) === 1,
    );
  const starts = near(from);
  const lines = near(to).flatMap((end) => starts.map((start): [Point, Point] => [start, end]));
  return lines.find((line) => clearShare(walls, ...line) === 1) ?? [from, to];
}
