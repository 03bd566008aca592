/** Compares the names that people type with those of the armory and the sheet. */

import type { Catalog, Text } from "../../contracts/wire";
import type { UiContext } from "../context";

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
