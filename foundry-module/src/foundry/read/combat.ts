/** Reads a given scene's combat. `game.combat` would be that of whichever scene is on screen. */

import type { Clock } from "../../contracts/wire";
import { turnsBegun } from "./turn-order";

const sceneIdOf = (combatant: Combatant, combat: Combat): string | null | undefined =>
  combatant.sceneId ?? combat.scene?.id;

/** Lists a combat's scenes. One that is tied to no scene is wherever its combatants are. */
export function scenesOf(combat: Combat): string[] {
  const ids = [combat.scene?.id, ...combat.combatants.map((one) => sceneIdOf(one, combat))];
  return [...new Set(ids)].filter((id): id is string => !!id && game.scenes.has(id));
}

/** Counts each token's turns. Gives null if the order and the current turn imply the counts. */
function begunByToken(combat: Combat, order: string[]): Record<string, number> | null {
  const begun = turnsBegun(combat);
  const { turn } = combat;
  if (turn !== null && begun.every((has, place) => has === place <= turn)) return null;
  const counts: Record<string, number> = {};
  for (const [place, token] of order.entries()) {
    if (token) counts[token] = (counts[token] ?? 0) + combat.round - 1 + Number(begun[place]);
  }
  return counts;
}

export function combatOn(scene: string) {
  const running = game.combats.filter((one) => one.started && scenesOf(one).includes(scene));
  return running.find(({ active }) => active) ?? running[0];
}

export function clockOf(scene: Scene): Clock | null {
  const combat = combatOn(scene.id ?? "");
  if (!combat) return null;
  const order = combat.turns.map(
    (one) => (sceneIdOf(one, combat) === scene.id && one.tokenId) || "",
  );
  const begun = begunByToken(combat, order);
  // While nobody is acting, the turn points past the end of the order.
  const turn = combat.turn ?? order.length;
  return { combat: combat.id, round: combat.round, turn, order, ...(begun && { begun }) };
}
