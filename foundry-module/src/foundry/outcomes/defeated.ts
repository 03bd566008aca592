/** The combat tracker's Defeated mark, which follows a foe's statuses. */

import type { Client } from "../../contracts/client";
import { sideOf } from "../read/snapshot";
import { isOurs, ownWriteMarker } from "../storage/flags";
import { find } from "../storage/paths";
import { hostMap } from "../systems/maps";
import { isDown } from "../systems/statuses";

/**
 * Sets or clears the mark, and is safe to repeat. The players' side is never marked: the tracker
 * can skip the defeated, and a dying character still has a turn.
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

/** Marks those whom the game system's own damage drops, which leaves the rules nothing to write. */
export function markSystemsDefeats(client: Client): void {
  Hooks.on("updateActor", (actor, changes, options) => {
    const { conditions, setByHitPoints = [] } = hostMap();
    const marked = setByHitPoints.some((id) => find(changes, `${conditions}.${id}`).length);
    if (!marked || isOurs(options)) return;
    const { state, executing } = client.status();
    if (state === "ready" && executing) void markDefeated(actor);
  });
}
