/** Numbers tokens that share a name, exactly as the bridge's `numbering.py` does for cards. */

export interface Named {
  id: string;
  name: string;
  hidden: boolean;
  concealed: boolean;
}

/** The groups of two or more that have the same key. */
function repeated(tokens: Named[], key: (token: Named) => string | null): Named[][] {
  const groups = new Map<string | null, Named[]>();
  for (const token of tokens) {
    const group = groups.get(key(token)) ?? [];
    group.push(token);
    groups.set(key(token), group);
  }
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** Players' numbers skip hidden tokens, and count all concealed names together. */
function forPlayers(tokens: Named[]): Map<string, number> {
  const visible = tokens.filter(({ hidden }) => !hidden);
  const groups = repeated(visible, ({ name, concealed }) => (concealed ? null : name));
  return new Map(groups.flatMap((group) => group.map(({ id }, index) => [id, index + 1])));
}

/** By token id. The GM has the players' numbers where names repeat, and higher ones for the rest. */
export function tokenNumbers(tokens: Named[], gm: boolean): Map<string, number> {
  const known = forPlayers(tokens);
  if (!gm) return known;
  const numbers = new Map<string, number>();
  for (const group of repeated(tokens, ({ name }) => name)) {
    const visible = group.filter(({ hidden }) => !hidden);
    const named = visible.filter(({ concealed }) => !concealed);
    const kept = named.length > 0 ? named : visible;
    for (const { id } of kept) numbers.set(id, known.get(id) ?? 1);
    let last = Math.max(0, ...kept.map(({ id }) => numbers.get(id) ?? 0));
    for (const { id } of group) if (!numbers.has(id)) numbers.set(id, ++last);
  }
  return numbers;
}

export const numbered = (name: string, number?: number): string =>
  number ? `${name} #${number}` : name;
