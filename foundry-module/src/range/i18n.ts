/** The range's own messages. */

import en from "../../lang/range/en.json";
import pl from "../../lang/range/pl.json";
import pt from "../../lang/range/pt-BR.json";
import type { Text } from "../contracts/wire";
import { createWords, type Words } from "../ui";

export const TEMPLATES = { en, pl, "pt-BR": pt };
export const LANGUAGES = { en: "English", pl: "Polski", "pt-BR": "Português" };

type Short<Full> = Full extends `sidearm.range.${infer Rest}` ? Rest : never;

export const message = (key: Short<keyof typeof en>, values: Text["values"] = {}): Text => ({
  key: `sidearm.range.${key}`,
  values,
});

export const sideLabel = (ours?: boolean): Text => message(ours ? "side.ours" : "side.theirs");

export interface RangeWords extends Omit<Words, "t"> {
  t(...parts: Parameters<typeof message>): string;
}

export function rangeWords(
  language: string,
  rules?: () => Record<string, Record<string, string>> | undefined,
): RangeWords {
  const words = createWords(language, () => [TEMPLATES, rules?.()]);
  return { ...words, t: (...parts) => words.say(message(...parts)) };
}
