/**
 * Damage that a game system deals beyond the hit points that are left. It changes no number, but an
 * undo that gives hit points back must take it into account.
 */

import { randomId } from "../../contracts/ids";
import { rawFlags } from "../storage/flags";
import { find, numberAt, toNumber } from "../storage/paths";
import { hostMap } from "../systems/maps";

const FLAG = "flags.sidearm.overkill";

/** Adds the surplus to the system's own update, so that every tab hears of it, even at 0. */
export function recordOverkill(): void {
  const { damageHook } = hostMap();
  const record = (actor: Actor, amount: number, updates: Record<string, unknown>) => {
    let left = amount;
    for (const [path, value] of Object.entries(updates)) {
      const [before, after] = [numberAt(actor, path), toNumber(value)];
      if (before !== null && after !== null) left -= Math.max(before - after, 0);
    }
    if (left >= 1) updates[FLAG] = { id: randomId(), amount: Math.trunc(left) };
  };
  if (damageHook) Hooks.on(damageHook as "updateActor", record as never);
}

/** Gives the surplus that came with an update of an actor, or 0. */
export function overkillOf(actor: Actor, changes: object): number {
  if (!find(changes, `${FLAG}.id`).length) return 0;
  return numberAt(rawFlags(actor), "overkill.amount") ?? 0;
}
