/** Names guns and sides, and compares the names that people type. */

import type { ActorTools, Sheets } from "../../contracts/sheets";
import type { Catalog, GearEntry, Gun, Text } from "../../contracts/wire";
import type { UiContext } from "../context";
import { chooser } from "./chooser";
import type { Editor } from "./edit-log";

/** Gives the tools for editing actors, or null on a host that has no actors. */
export const actorTools = ({ sheets }: { sheets: Sheets }): ActorTools | null =>
  "presets" in sheets ? (sheets as ActorTools) : null;

export const entryOf = ({ client }: UiContext, type: string): GearEntry | undefined =>
  client.world().catalog?.weapons.find(({ id }) => id === type);

export function typeName(context: UiContext, type: string): string {
  const entry = entryOf(context, type);
  return entry ? context.say(entry.label) : (actorTools(context)?.formerName(type) ?? type);
}

export const gunName = (context: UiContext, { name, type }: Gun): string =>
  name || typeName(context, type);

/** Numbers the names that repeat, so that two of one pistol can be told apart. */
export const numberedNames = (names: string[]): string[] =>
  names.map((name, index) => {
    const upTo = (end: number) => names.slice(0, end).filter((one) => one === name).length;
    return upTo(names.length) > 1 ? `${name} #${upTo(index + 1)}` : name;
  });

export const sideOptions = ({ say, sheets }: UiContext) =>
  sheets.sides().map(({ value, label }) => ({ value, label: say(label) }));

export const armoryOptions = ({ say, catalog }: Editor) =>
  catalog.weapons.map(({ id, label }) => ({ value: id, label: say(label) }));

/** Draws the list of the armory's weapons, with a button that adds one. */
export function armoryChooser(editor: Editor, add: (type: string) => unknown): unknown {
  const { t } = editor;
  const list = { name: "armory", label: t("settings.armory"), options: armoryOptions(editor) };
  return chooser({ ...list, button: ["add-weapon", t("sheet.add_weapon")] }, add);
}

/** Drops case, accents and punctuation, to compare what people type. */
export const folded = (words: string): string =>
  words
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replaceAll("ł", "l")
    .replace(/[^\p{L}\p{N}\p{Emoji_Presentation}]+/gu, " ")
    .trim();

/** Lists an id and its label in every language, folded. A world may mix languages. */
export function spellings(context: UiContext & { catalog: Catalog }, id: string, label: Text) {
  const { say, catalog } = context;
  const translated = Object.values(catalog.words).flatMap((words) => words[label.key] ?? []);
  return [say(label), id, ...translated.filter((one) => !one.includes("{"))].map(folded);
}
