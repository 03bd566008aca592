/**
 * Tracks who has had a turn in a combat's current round. Foundry does not record it, and the order
 * does not tell once an initiative is corrected, or where the table picks who goes next. Each tab
 * follows the round as it is played. A tab that loads in the middle goes by the order.
 */

interface Round {
  number: number;
  /** Combatant ids. */
  acting: string | null;
  begun: ReadonlySet<string>;
  /** Nobody was acting at some point, so turns are not taken in the listed order. */
  unordered: boolean;
}

const rounds = new WeakMap<Combat, Round>();

function roundNow(combat: Combat): Round {
  const order = combat.turns.map(({ id }) => id ?? "");
  const turn = combat.turn ?? -1;
  const acting = order[turn] ?? null;
  const last = rounds.get(combat);
  if (last?.number !== combat.round) {
    const begun = new Set(order.slice(0, turn + 1));
    return { number: combat.round, acting, begun, unordered: combat.turn === null };
  }
  if (acting === last.acting) return last;
  if (acting === null) return { ...last, acting, unordered: true };
  const begun = new Set(last.begun).add(acting);
  const from = order.indexOf(last.acting ?? "");
  if (!last.unordered && from >= 0) {
    // Going forward counts those who were skipped. Going back takes their turns away again.
    for (const id of order.slice(from + 1, turn)) begun.add(id);
    for (const id of order.slice(turn + 1, from + 1)) begun.delete(id);
  }
  return { ...last, acting, begun };
}

/** Says for each place in the order whether that combatant's turn has begun in this round. */
export function turnsBegun(combat: Combat): boolean[] {
  const { begun } = roundNow(combat);
  return combat.turns.map(({ id }) => begun.has(id ?? ""));
}

/** Records whose turn it is, and says whether that has changed since the last record. */
export function noteTurn(combat: Combat): boolean {
  const [last, now] = [rounds.get(combat), roundNow(combat)];
  rounds.set(combat, now);
  return now !== last;
}
