/** The combat tracker's Defeated mark, which follows a foe's statuses. */

import type { Client } from "../../contracts/client";
import { sideOf } from "../read/snapshot";
import { isOurs, ownWriteMarker } from "../storage/flags";
import { find } from "../storage/paths";
import { together } from "../storage/together";
import { hostMap } from "../systems/maps";
import { isDown } from "../systems/statuses";

/**
 * Sets or clears the marks, in one write a combat, and is safe to repeat. The players' side is
 * never marked: the tracker can skip the defeated, and a dying character still has a turn.
 */
export async function markDefeated(actors: Actor[]): Promise<void> {
  await together(game.combats, async (combat) => {
    const changes = combat.combatants.contents.flatMap(({ id, token, defeated }) => {
      const actor = token?.actor;
      if (!actor || !actors.includes(actor) || defeated === isDown(actor)) return [];
      if (actor.hasPlayerOwner || sideOf(token) === "friends") return [];
      return { _id: id, defeated: isDown(actor) };
    });
    if (changes.length)
      await combat.updateEmbeddedDocuments("Combatant", changes, ownWriteMarker());
  });
}

/** Marks those whom the game system's own damage drops, which leaves the rules nothing to write. */
export function markSystemsDefeats(client: Client): void {
  Hooks.on("updateActor", (actor, changes, options) => {
    const { conditions, setByHitPoints = [] } = hostMap();
    const marked = setByHitPoints.some((id) => find(changes, `${conditions}.${id}`).length);
    if (!marked || isOurs(options)) return;
    const { state, executing } = client.status();
    if (state === "ready" && executing) void markDefeated([actor]);
  });
}
