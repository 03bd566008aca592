/** Puts a `Text` into the reader's words, formatted as the command line does it. */

import en from "../../lang/module/en.json";
import pl from "../../lang/module/pl.json";
import pt from "../../lang/module/pt-BR.json";
import { SidearmError } from "../contracts/client";
import type { Text } from "../contracts/wire";

/** By language, then key. */
export type Templates = Record<string, Record<string, string>>;

type Short<Full> = Full extends `sidearm.ui.${infer Rest}` ? Rest : never;
/** The compiler rejects a key that the English file lacks. */
type Key = Short<keyof typeof en>;

export type Words = ReturnType<typeof createWords>;

const BUNDLED: Templates = { en, pl, "pt-BR": pt };
const PLACEHOLDER = /\{(\w+)(:\+)?\}/g;

/** Makes an error from one of the windows' own messages. */
export const problem = (key: Key, values: Text["values"] = {}): SidearmError =>
  new SidearmError({ key: `sidearm.ui.${key}`, values });

function nearest(language: string): string {
  const base = language.toLowerCase().split(/[-_]/)[0];
  if (base === "pt") return "pt-BR";
  return base === "pl" ? "pl" : "en";
}

/** Makes a reader's words. It calls `more` each time, since the ruleset and the bridge can change. */
export function createWords(wanted: string, more: () => Array<Templates | undefined>) {
  const language = nearest(wanted);
  const plurals = new Intl.PluralRules(language);

  /** Finds a template. `count` chooses `key.one`, `key.few` or `key.many`, if there is one. */
  function template(key: string, count?: unknown): string | undefined {
    const form = typeof count === "number" ? `${key}.${plurals.select(count)}` : key;
    const pick = (words?: Record<string, string>) => words?.[form] ?? words?.[key];
    const find = (sources: Array<Templates | undefined>) =>
      sources.map((words) => pick(words?.[language]) ?? pick(words?.en)).find(Boolean);
    return find([BUNDLED]) ?? find(more());
  }

  function number(value: number, signed = false): string {
    const digits = `${signed && value >= 0 ? "+" : ""}${Number(value.toPrecision(10))}`;
    return language === "en" ? digits : digits.replace(".", ",");
  }

  function say({ key, values }: Text): string {
    const fill = (whole: string, name: string, sign?: string) => {
      const value = values[name] ?? whole;
      if (typeof value === "string") return value;
      if (typeof value === "number") return number(value, Boolean(sign));
      return Array.isArray(value) ? value.map(say).join(", ") : say(value);
    };
    return (template(key, values.count) ?? key).replace(PLACEHOLDER, fill);
  }

  return {
    language,
    say,
    number,
    tenths: (value: number) => number(Math.round(value * 10) / 10),
    /** Words one of the windows' own messages. */
    t: (key: Key, values: Text["values"] = {}) => say({ key: `sidearm.ui.${key}`, values }),
    knows: ({ key }: Text) => template(key) !== undefined,
  };
}
