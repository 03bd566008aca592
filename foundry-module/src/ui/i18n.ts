/** Puts a `Text` into the reader's words, formatted as the command line does it. */

import barEn from "../../lang/bar/en.json";
import barPl from "../../lang/bar/pl.json";
import barPt from "../../lang/bar/pt-BR.json";
import cardsEn from "../../lang/cards/en.json";
import cardsPl from "../../lang/cards/pl.json";
import cardsPt from "../../lang/cards/pt-BR.json";
import linkEn from "../../lang/link/en.json";
import linkPl from "../../lang/link/pl.json";
import linkPt from "../../lang/link/pt-BR.json";
import mapEn from "../../lang/map/en.json";
import mapPl from "../../lang/map/pl.json";
import mapPt from "../../lang/map/pt-BR.json";
import rehearsalEn from "../../lang/rehearsal/en.json";
import rehearsalPl from "../../lang/rehearsal/pl.json";
import rehearsalPt from "../../lang/rehearsal/pt-BR.json";
import sheetsEn from "../../lang/sheets/en.json";
import sheetsPl from "../../lang/sheets/pl.json";
import sheetsPt from "../../lang/sheets/pt-BR.json";
import en from "../../lang/ui/en.json";
import pl from "../../lang/ui/pl.json";
import pt from "../../lang/ui/pt-BR.json";
import type { Text } from "../contracts/wire";

/** By language, then key. */
export type Templates = Record<string, Record<string, string>>;

type Short<Full> = Full extends `sidearm.ui.${infer Rest}` ? Rest : never;
/** The compiler rejects a key that the English file lacks. */
export type Key = Short<
  | keyof typeof en
  | keyof typeof barEn
  | keyof typeof cardsEn
  | keyof typeof mapEn
  | keyof typeof rehearsalEn
  | keyof typeof sheetsEn
>;

export interface Words {
  language: string;
  say(text: Text): string;
  /** One of the windows' own messages. */
  t(key: Key, values?: Text["values"]): string;
  knows(text: Text): boolean;
  number(value: number, signed?: boolean): string;
}

const BUNDLED: Templates[] = [
  { en, pl, "pt-BR": pt },
  { en: barEn, pl: barPl, "pt-BR": barPt },
  { en: mapEn, pl: mapPl, "pt-BR": mapPt },
  { en: sheetsEn, pl: sheetsPl, "pt-BR": sheetsPt },
  { en: cardsEn, pl: cardsPl, "pt-BR": cardsPt },
  { en: rehearsalEn, pl: rehearsalPl, "pt-BR": rehearsalPt },
  { en: linkEn, pl: linkPl, "pt-BR": linkPt },
];
const PLACEHOLDER = /\{(\w+)(:\+)?\}/g;

function nearest(language: string): string {
  const base = language.toLowerCase().split(/[-_]/)[0];
  if (base === "pt") return "pt-BR";
  return base === "pl" ? "pl" : "en";
}

/** `more` is asked each time, since the ruleset and the bridge can change. */
export function createWords(wanted: string, more: () => Array<Templates | undefined>): Words {
  const language = nearest(wanted);

  const plurals = new Intl.PluralRules(language);

  /** The value `count` chooses `key.one`, `key.few` or `key.many`, where the language has one. */
  function template(key: string, count?: unknown): string | undefined {
    const form = typeof count === "number" ? `${key}.${plurals.select(count)}` : key;
    const pick = (words?: Record<string, string>) => words?.[form] ?? words?.[key];
    const find = (sources: Array<Templates | undefined>) =>
      sources.map((words) => pick(words?.[language]) ?? pick(words?.en)).find(Boolean);
    return find(BUNDLED) ?? find(more());
  }

  function number(value: number, signed = false): string {
    const digits = `${signed && value >= 0 ? "+" : ""}${Number(value.toPrecision(10))}`;
    return language === "en" ? digits : digits.replace(".", ",");
  }

  function say({ key, values }: Text): string {
    return (template(key, values.count) ?? key).replace(
      PLACEHOLDER,
      (whole, name: string, sign?: string) => {
        const value = values[name] ?? whole;
        if (typeof value === "string") return value;
        if (typeof value === "number") return number(value, Boolean(sign));
        return Array.isArray(value) ? value.map(say).join(", ") : say(value);
      },
    );
  }

  return {
    language,
    say,
    number,
    t: (key, values = {}) => say({ key: `sidearm.ui.${key}`, values }),
    knows: ({ key }) => template(key) !== undefined,
  };
}
