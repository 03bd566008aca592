/** Names guns, and finds the weapon that a typed name means. */

import type { ActorTools, Sheets } from "../../contracts/sheets";
import type { Catalog, GearEntry, Gun, Text } from "../../contracts/wire";
import type { UiContext } from "../context";
import type { Option } from "../controls/buttons";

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

export const armoryOptions = ({ say }: UiContext, entries: GearEntry[]): Array<Option<string>> =>
  entries.map(({ id, label }) => ({ value: id, label: say(label) }));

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
export function spellings(context: UiContext, catalog: Catalog, id: string, label: Text): string[] {
  const translated = Object.values(catalog.words).flatMap((words) => words[label.key] ?? []);
  return [context.say(label), id, ...translated.filter((one) => !one.includes("{"))].map(folded);
}

/** Gives a function that finds the weapon that an item such as "Revolver +1 (worn)" is named after. */
export function namedWeapon(context: UiContext, catalog: Catalog) {
  const known = new Map(
    catalog.weapons
      .toReversed()
      .flatMap((entry) =>
        spellings(context, catalog, entry.id, entry.label).map((one) => [one, entry] as const),
      ),
  );
  return (name: string): GearEntry | undefined =>
    known.get(folded(name)) ?? known.get(folded(name.replace(/\+\d+|\(.*?\)/g, "")));
}
