/**
 * Takes back the statuses that a game system sets by itself when Sidearm writes to an actor. D35E
 * marks anyone below 0 hit points as dying, and so as unconscious and helpless, and never takes
 * the last two off. The corrections are worked out before the write and stored with it, so that
 * another tab can finish them.
 */

import type { SetStatus } from "../../contracts/wire";
import { listOf, rawFlags } from "../storage/flags";
import { hostMap } from "./maps";
import { setStatus, statusesOf } from "./statuses";

interface SideEffects {
  outcome: string;
  /** What each status must be once that outcome is written, in the order to set them. */
  corrections: Array<{ status: string; active: boolean }>;
  /** Implied statuses that the actor had before their cause began. They outlast the cause. */
  own: string[];
}

const storedOn = (actor: Actor): Partial<SideEffects> =>
  rawFlags<{ sideEffects: SideEffects }>(actor)?.sideEffects ?? {};

export const hasSideEffects = (): boolean => !!(hostMap().implies ?? hostMap().setByHitPoints);

/** Whether the system adds other statuses along with this one. */
export const impliesOthers = (status: string): boolean => !!hostMap().implies?.[status];

/** Maps each status that the actor has only because the system added it to the one it came with. */
export function impliedOf(actor: Actor): Record<string, string> | null {
  const { implies } = hostMap();
  if (!implies) return null;
  const [held, own] = [statusesOf(actor), listOf(storedOn(actor).own)];
  const pairs = Object.entries(implies)
    .filter(([cause]) => held.includes(cause))
    .flatMap(([cause, others]) => others.map((status) => [status, cause] as const))
    .filter(([status]) => held.includes(status) && !own.includes(status));
  return pairs.length ? Object.fromEntries(pairs) : null;
}

/** Gives the flags to store in the actor's update. `changes` are the outcome's, for this actor. */
export function planCorrections(
  actor: Actor,
  outcome: string,
  changes: SetStatus[],
  writesNumbers: boolean,
): { sideEffects?: SideEffects } {
  if (!hasSideEffects()) return {};
  const { implies = {}, setByHitPoints = [], restated = [] } = hostMap();
  const before = new Set(statusesOf(actor));
  const after = new Set(before);
  for (const { status, active } of changes) after[active ? "add" : "delete"](status);
  const decided = (status: string) => changes.some((one) => one.status === status);

  const reset = writesNumbers ? setByHitPoints.filter((status) => !decided(status)) : [];
  const corrections = reset.map((status) => ({ status, active: before.has(status) }));
  const own: string[] = [];
  for (const status of new Set(Object.values(implies).flat())) {
    const causes = Object.keys(implies).filter((cause) => implies[cause]?.includes(status));
    const wasCaused = causes.some((cause) => before.has(cause));
    const isOwn = wasCaused ? listOf(storedOn(actor).own).includes(status) : before.has(status);
    if (causes.some((cause) => after.has(cause))) {
      // One that ends, as a knockout gas wears off, is still held up by its cause.
      if (decided(status) && !after.has(status)) corrections.push({ status, active: true });
      else if (isOwn) own.push(status);
      after.add(status);
    } else if (!isOwn && !decided(status)) {
      after.delete(status);
      if (wasCaused || reset.length) corrections.push({ status, active: false });
    }
  }
  // Any of the outcome's writes, such as one to an item, may have cost the actor these.
  for (const status of restated) if (after.has(status)) corrections.push({ status, active: true });
  return { sideEffects: { outcome, corrections, own } };
}

/** Makes the stored corrections, and is safe to repeat. Call it after the outcome's other writes. */
export async function applyCorrections(actor: Actor, outcome: string): Promise<void> {
  const stored = storedOn(actor);
  if (stored.outcome !== outcome) return;
  for (const { status, active } of listOf(stored.corrections)) {
    if (statusesOf(actor).includes(status) !== active) await setStatus(actor, status, active);
  }
}
