/** Reads the layout of a card that an earlier Sidearm stored in the chat. */

import type { Block, Card, CardLine } from "../../contracts/wire";

/** Gives a card's blocks. Sidearm 0.2.0 stored none, and 0.1.0 stored no attacks either. */
export function blocksOf({ compact = [], attacks = [], lines }: Card): Block[] {
  if (compact.length > 0) return compact;
  const where = (wanted: (line: CardLine) => boolean) =>
    lines.flatMap((line, number) => (wanted(line) ? [number] : []));
  const results = (index: number | null) =>
    where(({ kind, attack, in_row }) => kind === "result" && attack === index && !in_row);
  const plain = { attack: null, heading: false, roll: null, row_rolls: [] };
  if (attacks.length === 0) return [{ ...plain, lines: where(({ kind }) => kind !== "note") }];
  const rows = attacks.map(({ name, area, roll, victims }, attack) => ({
    attack,
    lines: results(attack),
    heading: name !== null,
    roll: area ? roll : null,
    row_rolls: victims.map((victim) => victim.roll ?? (area ? null : roll)),
  }));
  const single = attacks.flatMap(({ victims }) => victims).length <= 1;
  const workings = where(({ kind }) => single && (kind === "modifier" || kind === "roll"));
  return [...rows, { ...plain, lines: results(null) }, { ...plain, lines: workings }];
}
