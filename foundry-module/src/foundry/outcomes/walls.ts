/** Opens and closes doors, and damages, breaks and mends walls. */

import type { Wear } from "../../contracts/walls";
import type { SetWall } from "../../contracts/wire";
import { sidearmError } from "../screen/i18n";
import { flagsOf, ownWriteMarker, withFlags } from "../storage/flags";
import { BLOCKING, type Blocking, intactOf, type WallFlags, wearOf } from "../storage/walls";

function doorChanges(wall: WallDocument, state: SetWall["door"]): object | null {
  const { OPEN, CLOSED, LOCKED } = CONST.WALL_DOOR_STATES;
  const ds = state && { open: OPEN, closed: CLOSED, locked: LOCKED }[state];
  return ds === null || ds === wall.ds || !(intactOf(wall) ?? wall).door ? null : { ds };
}

const blocking = (of: (field: keyof Blocking) => unknown) =>
  Object.fromEntries(BLOCKING.map((field) => [field, of(field)])) as Blocking;

/** Harms only a wall that has a material, but mends any. */
function wearChanges(wall: WallDocument, wear: Wear | null): object | null {
  const allowed = wear === "whole" || flagsOf<WallFlags>(wall).material;
  if (!wear || !allowed || wear === wearOf(wall)) return null;
  if (wear === "broken") {
    const intact = blocking((field) => wall[field]);
    return { ...blocking(() => 0), ...withFlags<WallFlags>({ wear, intact }) };
  }
  const flags = { wear: wear === "whole" ? null : wear, intact: null };
  return { ...intactOf(wall), ...withFlags<WallFlags>(flags) };
}

/** Lists the updates that the effects still need, one for each wall. */
function updatesFor(scene: Scene, effects: SetWall[]) {
  return [...Map.groupBy(effects, ({ wall }) => wall)].flatMap(([_id, own]) => {
    const wall = scene.walls.get(_id);
    const changes = own.map(
      ({ door, wear }) => wall && (doorChanges(wall, door) ?? wearChanges(wall, wear)),
    );
    return changes.some(Boolean) ? [Object.assign({ _id }, ...changes)] : [];
  });
}

/** Changes all of an outcome's walls in one update, so that sight is redrawn once. Safe to repeat. */
export async function setWalls(scene: Scene, effects: SetWall[]): Promise<void> {
  const updates = updatesFor(scene, effects);
  if (updates.length === 0) return;
  await scene.updateEmbeddedDocuments("Wall", updates, ownWriteMarker());
  if (updatesFor(scene, effects).length > 0) throw sidearmError("error.blocked");
}
