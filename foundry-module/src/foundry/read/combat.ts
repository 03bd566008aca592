/** The combat of a given scene. `game.combat` would be that of whichever scene is on screen. */

import type { Clock } from "../../contracts/wire";

const sceneIdOf = (combatant: Combatant, combat: Combat): string | null | undefined =>
  combatant.sceneId ?? combat.scene?.id;

/** A combat need not be tied to a scene: then it is wherever its combatants are. */
export function scenesOf(combat: Combat): string[] {
  const ids = [combat.scene?.id, ...combat.combatants.map((one) => sceneIdOf(one, combat))];
  return [...new Set(ids)].filter((id): id is string => !!id && game.scenes.has(id));
}

export function clockOf(scene: Scene): Clock | null {
  const running = game.combats.filter(
    (combat) => combat.started && scenesOf(combat).includes(scene.id ?? ""),
  );
  const combat = running.find(({ active }) => active) ?? running[0];
  if (!combat) return null;
  return {
    combat: combat.id,
    round: combat.round,
    turn: combat.turn ?? 0,
    order: combat.turns.map((one) => (sceneIdOf(one, combat) === scene.id && one.tokenId) || ""),
  };
}

/** Whether a token is in a combat and has yet to begin its first turn. */
export const awaitsFirstTurn = (clock: Clock | null, token: string): boolean =>
  clock !== null && clock.round === 1 && clock.order.indexOf(token) > clock.turn;
