/** Cells pasted from a spreadsheet. They are taken whole or not at all, and a blank changes nothing. */

import { asGear, type CarriedGun } from "../../contracts/gear";
import type { Newcomer, Preparation } from "../../contracts/sheets";
import type { Catalog, FormField } from "../../contracts/wire";
import type { UiContext } from "../context";
import { folded, spellings } from "../sheet/guns";
import { problem } from "../sheet/problem";
import { readGuns, readNumber, readValue } from "./cells";
import type { Row } from "./rows";

export type Column = FormField | "name" | "count" | "weapons" | "side";

export interface Pasted {
  changes: Array<[kind: string, Preparation]>;
  /** Rows whose names the scene does not have. */
  strangers: Array<Preparation & { name: string; count: number }>;
  /** The tokens that rows lack of their pasted counts. */
  copies: Newcomer[];
  /** The rows whose pasted count cannot be met: it is too low, or no copies can be made. */
  uncounted: string[];
  /** Headings that are no column of the roster. */
  skipped: string[];
}

export const MOST_TOKENS = 50;

/** Folded, in the three languages. A sheet field's own key or label comes before these. */
const HEADINGS = {
  name: ["name", "who", "character", "imie", "nazwa", "kto", "postac", "nome", "personagem"],
  count: ["count", "number", "qty", "ile", "liczba", "ilosc", "quantidade", "qtd"],
  weapons: ["weapons", "weapon", "guns", "gun", "bron", "bronie", "armas", "arma"],
  side: ["side", "strona", "lado"],
} as const;

/** Splits pasted text into cells. One that holds a tab, a quote or a line break is in quotes. */
export function cellsOf(text: string): string[][] {
  const rows: string[][] = [[]];
  const cell = /(?:"((?:[^"]|"")*)"(?=\t|\n|$)|([^\t\n]*))(\t|\n|$)/g;
  for (const [, quoted, plain = "", end] of text.replace(/\r\n?/g, "\n").matchAll(cell)) {
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end === "\n") rows.push([]);
    if (!end) break;
  }
  while (rows.at(-1)?.every((one) => !one)) rows.pop();
  return rows;
}

/** Lists what a field's column may be headed, folded. The ruleset's words may add other names. */
function headingsOf(context: UiContext, catalog: Catalog, { key, label }: FormField): string[] {
  const inEveryLanguage = (text: string) =>
    Object.values(catalog.words).flatMap((words) => words[text] ?? []);
  return [
    ...spellings(context, catalog, key, label),
    // "Speed" is enough for "Speed (m)".
    ...inEveryLanguage(label.key).map((words) => words.replace(/\(.*/, "")),
    ...inEveryLanguage(`${catalog.id}.heading.${key}`).flatMap((names) => names.split(",")),
  ].map(folded);
}

function columnNamed(context: UiContext, catalog: Catalog, heading: string): Column | null {
  const word = folded(heading);
  const field = catalog.sheet.find((one) => headingsOf(context, catalog, one).includes(word));
  const other = Object.entries(HEADINGS).find(([, words]) => words.some((one) => one === word));
  return word ? (field ?? (other?.[0] as Column | undefined) ?? null) : null;
}

class Reader {
  constructor(
    private readonly context: UiContext,
    private readonly catalog: Catalog,
    private readonly columns: Array<Column | null>,
  ) {}

  cell(cells: string[], column: Column): string {
    return cells[this.columns.indexOf(column)] ?? "";
  }

  count(name: string, cells: string[]): number | null {
    const typed = this.cell(cells, "count");
    if (!typed) return null;
    const count = readNumber(typed) ?? 0;
    if (Number.isInteger(count) && count >= 1 && count <= MOST_TOKENS) return count;
    throw problem("roster.bad_cell", { name, field: this.context.t("roster.count"), value: typed });
  }

  preparation(name: string, cells: string[], carried: CarriedGun[]): Preparation {
    const { context, catalog } = this;
    const values: Preparation["values"] = {};
    const wanted: Preparation = { values };
    for (const [index, value] of cells.entries()) {
      const column = this.columns[index];
      if (!value || !column || column === "name" || column === "count") continue;
      if (column === "weapons") {
        Object.assign(wanted, asGear(readGuns(context, catalog, value, carried)));
      } else if (column === "side") {
        wanted.side = context.sheets
          .sides()
          .find((side) =>
            spellings(context, catalog, side.value, side.label).includes(folded(value)),
          )?.value;
        const field = context.t("sheet.side");
        if (!wanted.side) throw problem("roster.bad_cell", { name, field, value });
      } else {
        const read = readValue(context, catalog, column, value);
        if (read === null) throw problem("roster.bad_cell", { name, field: column.label, value });
        values[column.key] = read;
      }
    }
    return wanted;
  }
}

/**
 * Works out what pasted cells change. `from` is the roster from the cell that has the focus, which
 * they fill unless a heading row chooses the columns, or a column of names the rows.
 */
export function readPaste(
  context: UiContext,
  catalog: Catalog,
  grid: string[][],
  from: { rows: Row[]; columns: Column[] },
  all: Row[],
): Pasted {
  const [top = []] = grid;
  const headings = top.map((heading) => columnNamed(context, catalog, heading));
  const headed = headings.some(Boolean) && top.every((cell) => readNumber(cell) === null);
  // Tables often leave the corner above the names empty.
  if (headed && !top[0] && !headings.includes("name")) headings[0] = "name";
  const columns = headed ? headings : from.columns;
  const lines = headed ? grid.slice(1) : grid;
  const twice = top.find((_, at) => headed && headings[at] && headings.indexOf(headings[at]) < at);
  if (twice) throw problem("roster.column_twice", { name: twice });
  if (!headed && lines.some((cells) => cells.slice(columns.length).some(Boolean))) {
    throw problem("roster.too_wide", { count: columns.length });
  }
  const skipped = headed ? top.filter((heading, at) => heading && !headings[at]) : [];
  const pasted: Pasted = { changes: [], strangers: [], copies: [], uncounted: [], skipped };
  const reader = new Reader(context, catalog, columns);
  const named = columns.includes("name");
  if (!named && lines.length > from.rows.length) {
    throw problem("roster.too_long", { count: from.rows.length });
  }
  for (const [index, cells] of lines.entries()) {
    if (!cells.some(Boolean)) continue;
    const name = reader.cell(cells, "name");
    if (named && !name) throw problem("roster.no_name", { row: index + 1 + Number(headed) });
    const same = (row: { name: string }) => folded(row.name) === folded(name);
    if (
      named &&
      lines.slice(0, index).some((other) => same({ name: reader.cell(other, "name") }))
    ) {
      throw problem("roster.name_twice", { name });
    }
    const rows = named ? all.filter(same) : from.rows.slice(index, index + 1);
    for (const row of rows)
      pasted.changes.push([row.id, reader.preparation(row.name, cells, row.guns)]);
    const [row] = rows;
    const count = reader.count(row?.name ?? name, cells);
    const lacking = (count ?? 0) - rows.flatMap(({ tokens }) => tokens).length;
    if (!row) {
      pasted.strangers.push({ name, count: count ?? 1, ...reader.preparation(name, cells, []) });
    } else if (lacking > 0 && row.actor) {
      pasted.copies.push({ name: row.name, role: "foe", count: lacking, actor: row.actor });
    } else if (count !== null && lacking !== 0) pasted.uncounted.push(row.name);
  }
  return pasted;
}
