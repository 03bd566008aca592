/** Numbers tokens that share a name, as the bridge's `numbering.py` does for cards. */

import type { Token } from "./wire";

type Named = Pick<Token, "id" | "name" | "hidden" | "concealed_name" | "number">;
type Numbers = Map<string, number>;

/** Gives each token the number `wanted` if no namesake has it yet, and else the next one. */
function count(tokens: Named[], wanted: Numbers, gm: boolean): Numbers {
  const groups = new Map<string | null | undefined, Named[]>();
  for (const token of tokens) {
    const name = token.concealed_name && !gm ? null : token.name;
    groups.set(name, [...(groups.get(name) ?? []), token]);
  }
  const numbers: Numbers = new Map();
  for (const group of groups.values()) {
    const unnumbered = ({ id, concealed_name }: Named) => !wanted.has(id) || (gm && concealed_name);
    if (group.length === 1 && group.every(unnumbered)) continue;
    const taken = new Set<number>();
    let last = Math.max(...group.map(({ id }) => wanted.get(id) ?? 0));
    for (const { id } of group) {
      const own = wanted.get(id);
      const number = own && !taken.has(own) ? own : ++last;
      taken.add(number);
      numbers.set(id, number);
    }
  }
  return numbers;
}

/** Gives the number of each token that needs one, by its id, for the GM or for players. */
export function tokenNumbers(tokens: Named[], gm: boolean): Numbers {
  const rank = ({ hidden, concealed_name }: Named) => (hidden ? 2 : 0) + (concealed_name ? 1 : 0);
  const ordered = tokens.toSorted((a, b) => rank(a) - rank(b));
  const seen = new Map(tokens.flatMap(({ id, number }) => (number ? [[id, number]] : [])));
  const known = ordered.filter(({ hidden, number }) => number || !hidden);
  const numbers = count(known, seen, false);
  if (gm) return count(ordered, numbers, true);
  for (const { id, hidden } of tokens) if (hidden) numbers.delete(id);
  return numbers;
}

export const numbered = (name: string, number?: number): string =>
  number ? `${name} #${number}` : name;
