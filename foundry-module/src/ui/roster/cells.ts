/** Reads what is typed or pasted into one of the roster's cells. */

import { asGear, type CarriedGun, newGun } from "../../contracts/gear";
import type { Preparation, Scalar } from "../../contracts/sheets";
import type { FormField, Text } from "../../contracts/wire";
import { problem } from "../i18n";
import { entryOf, gunName } from "../sheet/guns";
import { folded, spellings } from "../sheet/spelling";
import { statLineField } from "../sheet/stat-line";
import type { Roster } from "./rows";

const MOST_OF_A_TYPE = 20;
const YES = ["yes", "y", "true", "x", "1", "tak", "prawda", "sim", "verdadeiro"];
const NO = ["no", "n", "false", "0", "nie", "falsz", "nao", "falso"];

export function readNumber(typed: string): number | null {
  const plain = typed.trim().replace(/[−–]/, "-").replace(",", ".");
  return /^[+-]?\d+(\.\d+)?$/.test(plain) ? Number(plain) : null;
}

/** Finds the choice that a cell names, in any language. */
export function readChoice(roster: Roster, choices: FormField["choices"], typed: string) {
  const isNamed = (id: string, label: Text) => spellings(roster, id, label).includes(folded(typed));
  return choices.find(({ value, label }) => isNamed(value, label))?.value ?? null;
}

function fitted(roster: Roster, field: FormField, typed: string): Scalar | null {
  const word = folded(typed);
  if (field.kind === "text") return typed;
  if (field.kind === "flag") return YES.includes(word) || (NO.includes(word) ? false : null);
  if (field.kind === "choice") return readChoice(roster, field.choices, typed);
  const number = readNumber(typed);
  if (number === null || (field.whole && !Number.isInteger(number))) return null;
  return number < (field.minimum ?? number) || number > (field.maximum ?? number) ? null : number;
}

/** Throws the error for a cell that its column cannot hold. `name` is the row's. */
export function badCell(name: string, field: Text | string, value: string): never {
  throw problem("roster.bad_cell", { name, field, value });
}

export const readValue = (roster: Roster, name: string, field: FormField, typed: string): Scalar =>
  fitted(roster, field, typed) ?? badCell(name, field.label, typed);

/** Whether a cell is meant as a stat line: it has a bonus before a word, or a figure in brackets. */
export function isStatLine(roster: Roster, typed: string, carried: CarriedGun[] = []): boolean {
  if (!statLineField(roster.catalog) || !/\([^)]*\d|[+−–-]\d+\s+[\p{L}(]/u.test(typed))
    return false;
  try {
    // A weapon's own name may look like one, as "Revolver (.38)" does.
    return !readGuns(roster, typed, carried);
  } catch {
    return true;
  }
}

/** Whether two words differ only in their last two letters, as "pistols" and "pistol" do. */
function sameButForEnding(one: string, other: string): boolean {
  const stem = Math.max(one.length - 2, other.length - 2, 3);
  return one.slice(0, stem) === other.slice(0, stem);
}

/** Lists what else the ruleset's words call a weapon, in every language, folded. */
const otherNames = ({ catalog }: Roster, type: string): string[] =>
  Object.values(catalog.words)
    .flatMap((words) => words[`${catalog.id}.called.${type}`]?.split(",") ?? [])
    .map(folded);

/** Finds a weapon by its whole name, or else by a beginning, plural or last word that only it has. */
function typeNamed(roster: Roster, name: string, whole: boolean) {
  const typed = folded(name);
  const words = typed.split(" ");
  const { weapons } = roster.catalog;
  const having = (fits: (spelling: string) => boolean) =>
    weapons.filter(({ id, label }) => spellings(roster, id, label).some(fits));
  // The table's own weapons come last, and win over a shipped one of the same name.
  const exact =
    having((one) => one === typed).at(-1) ??
    weapons.find(({ id }) => otherNames(roster, id).includes(typed));
  if (exact || whole || !typed) return exact?.id;
  const beginsAlike = (one: string) =>
    words.every((word, at) => sameButForEnding(word, one.split(" ")[at] ?? ""));
  const found = [
    having((one) => one.startsWith(typed)),
    having((one) => beginsAlike(one) && one.split(" ").length === words.length),
    having(beginsAlike),
    having((one) => one.endsWith(` ${typed}`)),
  ].find((some) => some.length > 0);
  return found?.length === 1 ? found[0]?.id : undefined;
}

/** Splits `2 pistols`, `2x Pistol` or `Pistol ×2` into a name and a count. */
function counted(part: string): [name: string, count: number] {
  const [before, after] = [/^(\d+)\s*[x×]?\s+(.+)$/i, /^(.+?)\s+[x×]\s*(\d+)$/i];
  const [, count, name] = before.exec(part) ?? [];
  const [, first, last] = after.exec(part) ?? [];
  return name ? [name, Number(count)] : first ? [first, Number(last)] : [part, 1];
}

/**
 * Reads a list of weapons' names. A gun that is carried already stays the same gun, with its rounds.
 * Two pistols are two guns, but two grenades are one with a count.
 * Linked guns are never listed here, but their ids are taken.
 */
export function readGuns(roster: Roster, typed: string, carried: CarriedGun[]): Preparation {
  const unused = carried.filter(({ item }) => !item);
  const guns: CarriedGun[] = [];
  const counts: Record<string, number> = {};
  const take = (name: string, whole: boolean): boolean => {
    const named = unused.findIndex((gun) => folded(gunName(roster, gun)) === folded(name));
    const type = typeNamed(roster, name, whole);
    const place = named < 0 ? unused.findIndex((gun) => gun.type === type && !gun.name) : named;
    const [kept] = place < 0 ? [] : unused.splice(place, 1);
    const gun = kept ?? (type === undefined ? null : newGun(type, [...carried, ...guns]));
    if (gun) guns.push(gun);
    return gun !== null;
  };
  const parts = typed.split(/[,;\n]/).flatMap((part) => (folded(part) ? part.trim() : []));
  while (parts.length > 0) {
    // A name may have commas of its own, as "Pistol, heavy" does.
    const takesWhole = (n: number) => n <= parts.length && take(parts.slice(0, n).join(", "), true);
    const length = [3, 2, 1].find(takesWhole);
    const [part = ""] = parts.splice(0, length ?? 1);
    if (length) continue;
    const [name, count] = counted(part);
    const isStock = entryOf(roster, typeNamed(roster, name, false) ?? "")?.stock === "self";
    if (isStock && name !== part && take(name, false)) {
      counts[guns.at(-1)?.id ?? ""] = count;
      continue;
    }
    const times = Array.from({ length: Math.min(count, MOST_OF_A_TYPE + 1) });
    if (count > MOST_OF_A_TYPE || !times.every(() => take(name, false))) {
      const known = roster.catalog.weapons.slice(0, 12).map(({ label }) => label);
      throw problem("roster.unknown_weapon", { name: part, known });
    }
  }
  return { ...asGear(guns), counts };
}
