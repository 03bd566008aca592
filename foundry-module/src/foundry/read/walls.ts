/** G3: a scene's walls as the rules know them, worked out again only when one changes. */

import type { Walls } from "../../contracts/wire";
import { isOnLevel } from "../compat";
import { derivedId } from "../store/ids";
import { Ruler } from "./grid";

type Segment = NonNullable<Walls["segments"]>[number];

/** Foundry's value for a wall that always blocks. Terrain and window walls can be seen past. */
const BLOCKS = 20;

const cache = new WeakMap<Scene, { view: string; walls: Walls }>();

function kindOf(wall: WallDocument): Segment[4] | null {
  if (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN) return null;
  const [sight, move] = [wall.sight === BLOCKS, wall.move === BLOCKS];
  if (move) return sight ? "solid" : "window";
  return sight ? "curtain" : null;
}

export function wallsOf(scene: Scene, level: string | null): Walls {
  const ruler = new Ruler(scene);
  const view = JSON.stringify([level, ruler.size, ruler.pixels([0, 0])]);
  const cached = cache.get(scene);
  if (cached?.view === view) return cached.walls;

  const segments: Segment[] = [];
  for (const wall of scene.walls) {
    const kind = kindOf(wall);
    if (!kind || !isOnLevel(wall, level)) continue;
    const [x1, y1, x2, y2] = wall.c;
    segments.push([...ruler.squares({ x: x1, y: y1 }), ...ruler.squares({ x: x2, y: y2 }), kind]);
  }
  const walls = { digest: derivedId(JSON.stringify(segments)), segments };
  cache.set(scene, { view, walls });
  return walls;
}

export function watchWalls(): void {
  const forget = (wall: WallDocument) => void (wall.parent && cache.delete(wall.parent));
  Hooks.on("createWall", forget);
  Hooks.on("updateWall", forget);
  Hooks.on("deleteWall", forget);
  // Importing over a scene, or resizing it, replaces its walls in one update of the scene.
  Hooks.on("updateScene", (scene, changes) => void ("walls" in changes && cache.delete(scene)));
}
