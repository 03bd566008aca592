/** Reads cells pasted from a spreadsheet: all of them or none. A blank changes nothing. */

import type { CarriedGun } from "../../contracts/gear";
import type { KindChange, Newcomer, Preparation } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { problem } from "../i18n";
import { folded, spellings } from "../sheet/spelling";
import { STAT_LINE } from "../sheet/stat-line";
import { badCell, isStatLine, readChoice, readGuns, readNumber, readValue } from "./cells";
import type { Column, Roster } from "./rows";

/** The cells of one pasted row that are not blank. */
type PastedRow = Map<Column | undefined, string>;

export interface Pasted {
  changes: KindChange[];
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

/** The headings of the other columns, folded. A sheet field's key or label comes before these. */
const HEADINGS = {
  name: ["name", "who", "character", "imie", "nazwa", "kto", "postac", "nome", "personagem"],
  count: ["count", "number", "qty", "ile", "liczba", "ilosc", "quantidade", "qtd"],
  weapons: ["weapons", "weapon", "guns", "gun", "bron", "bronie", "armas", "arma"],
  side: ["side", "strona", "lado"],
} as const;

/** Splits pasted text into cells. One that holds a tab, a quote or a line break is in quotes. */
function cellsOf(text: string): string[][] {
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
function headingsOf(roster: Roster, { key, label }: FormField): string[] {
  const { catalog } = roster;
  const inEveryLanguage = (text: string) =>
    Object.values(catalog.words).flatMap((words) => words[text] ?? []);
  return [
    ...spellings(roster, key, label),
    // "Speed" is enough for "Speed (m)".
    ...inEveryLanguage(label.key).map((words) => words.replace(/\(.*/, "")),
    ...inEveryLanguage(`${catalog.id}.heading.${key}`).flatMap((names) => names.split(",")),
  ].map(folded);
}

function columnNamed(roster: Roster, heading: string): Column | undefined {
  const word = folded(heading);
  const field = roster.catalog.sheet.find((one) => headingsOf(roster, one).includes(word));
  const other = Object.entries(HEADINGS).find(([, words]) => words.some((one) => one === word));
  return word ? (field ?? (other?.[0] as Column | undefined)) : undefined;
}

/** Sorts the cells into the columns that a heading row names, or else into the `usual` ones. */
function linesOf(roster: Roster, grid: string[][], usual: Column[]) {
  const [top = []] = grid;
  const headings = top.map((heading) => columnNamed(roster, heading));
  const headed = headings.some(Boolean) && top.every((cell) => readNumber(cell) === null);
  if (headed) {
    // Tables often leave the corner above the names empty.
    if (!top[0] && !headings.includes("name")) headings[0] = "name";
    const twice = top.find((_, at) => headings[at] && headings.indexOf(headings[at]) < at);
    if (twice) throw problem("roster.column_twice", { name: twice });
  } else if (grid.some((cells) => cells.slice(usual.length).some(Boolean))) {
    throw problem("roster.too_wide", { count: usual.length });
  }
  const columns = headed ? headings : usual;
  const lineOf = (cells: string[]): PastedRow =>
    new Map(cells.flatMap((cell, at) => (cell ? [[columns[at], cell]] : [])));
  const lines = grid.slice(Number(headed)).map(lineOf);
  const skipped = top.filter((heading, at) => heading && !columns[at]);
  return { lines, headed, named: columns.includes("name"), skipped };
}

function countIn({ t }: Roster, name: string, line: PastedRow): number | null {
  const typed = line.get("count");
  if (!typed) return null;
  const count = readNumber(typed) ?? 0;
  const fits = Number.isInteger(count) && count >= 1 && count <= MOST_TOKENS;
  return fits ? count : badCell(name, t("roster.count"), typed);
}

function figuresIn(
  roster: Roster,
  name: string,
  line: PastedRow,
  carried: CarriedGun[],
): Preparation {
  const { t, sheets } = roster;
  const values: Preparation["values"] = {};
  const wanted: Preparation = { values };
  for (const [column, cell] of line) {
    if (column && column !== "name" && isStatLine(roster, cell, carried)) {
      values[STAT_LINE] = cell.replace(/\s+/g, " ");
      continue;
    }
    if (typeof column === "object") values[column.key] = readValue(roster, name, column, cell);
    if (column === "weapons") Object.assign(wanted, readGuns(roster, cell, carried));
    if (column !== "side") continue;
    wanted.side = readChoice(roster, sheets.sides(), cell) ?? badCell(name, t("sheet.side"), cell);
  }
  return wanted;
}

/** Whether the text is one stat line that a book has wrapped, and no column of several. */
const isWrapped = (roster: Roster, text: string): boolean =>
  !text.includes("\t") &&
  isStatLine(roster, text) &&
  /[+−–-]\d.*[^)\s]\s*\n\s*\S/.test(text) &&
  /\)[.*\s]*$/.test(text);

/**
 * Works out what a paste changes. The cells fill the roster from the cell that has the focus,
 * unless a heading row chooses the columns, or a column of names the rows.
 */
export function readPaste(roster: Roster, event: ClipboardEvent): Pasted | null {
  const target = event.target as HTMLElement;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isOneCell = target.matches(`[name=${STAT_LINE}]`) || isWrapped(roster, text);
  const grid = isOneCell ? [[text]] : cellsOf(text);
  // One cell goes into the box that has the focus, as it would anywhere.
  if (grid.flat().length < 2 && !target.matches("[name=paste]")) return null;
  event.preventDefault();
  const cell = target.closest<HTMLElement>("td[data-column]");
  const top = roster.rows.findIndex(({ id }) => id === cell?.closest("tr")?.dataset.kind);
  const below = cell ? roster.rows.slice(top) : roster.rows;
  const usual: Column[] = roster.columns.slice(Number(cell?.dataset.column ?? 0));
  if (!cell) usual.unshift("name");
  const { lines, headed, named, skipped } = linesOf(roster, grid, usual);
  if (!named && lines.length > below.length) {
    throw problem("roster.too_long", { count: below.length });
  }
  const pasted: Pasted = { changes: [], strangers: [], copies: [], uncounted: [], skipped };
  const names = lines.map((line) => folded(line.get("name") ?? ""));
  for (const [index, line] of lines.entries()) {
    if (line.size === 0) continue;
    const name = line.get("name") ?? "";
    const namesakes = roster.rows.filter((row) => folded(row.name) === names[index]);
    if (namesakes.length === 0 && /\d[dk]\d/.test(name) && isStatLine(roster, name))
      throw problem("roster.whose_stat_line");
    if (named && !name) throw problem("roster.no_name", { row: index + 1 + Number(headed) });
    if (named && names.indexOf(folded(name)) < index) throw problem("roster.name_twice", { name });
    const rows = named ? namesakes : below.slice(index, index + 1);
    for (const { id, name, guns } of rows) {
      pasted.changes.push([id, figuresIn(roster, name, line, guns)]);
    }
    const [row] = rows;
    const count = countIn(roster, row?.name ?? name, line);
    const lacking = (count ?? 0) - rows.flatMap(({ tokens }) => tokens).length;
    if (!row) {
      pasted.strangers.push({ name, count: count ?? 1, ...figuresIn(roster, name, line, []) });
    } else if (lacking > 0 && row.actor) {
      pasted.copies.push({ name: row.name, role: "foe", count: lacking, actor: row.actor });
    } else if (count !== null && lacking !== 0) pasted.uncounted.push(row.name);
  }
  return pasted;
}
