/** The combat tracker's Defeated mark, which follows a foe's statuses. */

import { sideOf } from "../read/snapshot";
import { ownWriteMarker } from "./flags";
import { isDown } from "./statuses";

/**
 * Safe to repeat. The players' side is never marked: the tracker can skip the defeated, and a
 * dying character still has a turn.
 */
export async function markDefeated(actor: Actor): Promise<void> {
  const defeated = isDown(actor);
  for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents)) {
    const { token } = combatant;
    if (token?.actor !== actor || combatant.defeated === defeated) continue;
    if (actor.hasPlayerOwner || sideOf(token) === "friends") continue;
    await combatant.update({ defeated }, ownWriteMarker());
  }
}
