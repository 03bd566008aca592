/** What Sidearm stores on a wall. */

import type { Makeup, Wear } from "../../contracts/walls";
import { flagsOf, withFlags } from "./flags";

/** The fields that breaking a wall sets to 0. Without `door`, a broken one would keep its icon. */
export const BLOCKING = ["move", "sight", "light", "sound", "door"] as const;
export type Blocking = Pick<WallDocument, (typeof BLOCKING)[number]>;

export interface WallFlags extends Makeup {
  wear?: Wear | null;
  /** What a broken wall was. */
  intact?: Blocking | null;
}

/** Gives what a broken wall was. One that the GM has made to block again is not broken. */
export function intactOf(wall: WallDocument): Blocking | null {
  const { wear, intact } = flagsOf<WallFlags>(wall);
  return wear === "broken" && intact && !wall.move && !wall.sight ? intact : null;
}

export function wearOf(wall: WallDocument): Wear {
  const { wear } = flagsOf<WallFlags>(wall);
  if (wear === "damaged" || wear === "battered") return wear;
  return intactOf(wall) ? "broken" : "whole";
}

/** Changes the makeup of those of the walls that are still there. */
export async function setMakeup(scene: Scene, walls: string[], changes: Makeup): Promise<void> {
  const there = walls.filter((id) => scene.walls.has(id));
  const updates = there.map((_id) => ({ _id, ...withFlags<WallFlags>(changes) }));
  await scene.updateEmbeddedDocuments("Wall", updates);
}
