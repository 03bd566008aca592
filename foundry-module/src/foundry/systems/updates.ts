/**
 * Writes to an actor without ending its conditions. D35E clears `dead` in every update that does
 * not state it again, and it updates an actor by itself after a write to one of its items.
 */

import { ownWriteMarker } from "../storage/flags";
import { find } from "../storage/paths";
import { hostMap } from "./maps";

/** Gives the actor's conditions that an update must state again, by path. */
function restated(actor: Actor): Record<string, true> {
  const { conditions, restated = [] } = hostMap();
  const held = restated.flatMap((id) => find(actor, `${conditions}.${id}`));
  return Object.fromEntries(held.filter(({ value }) => value).map(({ path }) => [path, true]));
}

/** Updates an actor and keeps its conditions. Use it in place of `actor.update`. */
export async function updateActor(actor: Actor, changes: object, options = {}): Promise<void> {
  await actor.update({ ...restated(actor), ...changes }, options);
}

/** Updates any document. An item's actor then gets back the conditions that this has cost it. */
export async function updateDocument(
  document: Actor | Item | TokenDocument | Scene,
  changes: object,
  options = {},
): Promise<void> {
  if (document instanceof Actor) return updateActor(document, changes, options);
  const actor = document instanceof Item ? document.actor : null;
  const before = actor ? restated(actor) : {};
  await (document as Item).update(changes, options);
  if (actor && Object.keys(before).some((path) => !restated(actor)[path])) {
    await actor.update(before, ownWriteMarker());
  }
}
