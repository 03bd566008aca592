/**
 * Actor paths. A formula adds and subtracts them: `system.wounds.max - system.wounds.value`.
 * `bar1` is the value behind a token's first bar, `*` stands for any key, and a path that ends in
 * `?` counts as 0 where it is empty.
 */

import type { Scalar } from "../../contracts/sheets";

interface Term {
  path: string;
  sign: 1 | -1;
  optional: boolean;
}

/** Whose numbers are read: an actor, and the token that says what its bars show. */
export interface Subject {
  actor: Actor;
  token: TokenDocument | null;
}

const PATH = /^[\p{L}\p{N}_*][\p{L}\p{N}_*.-]*\??$/u;

/** Parses a formula, or gives null. Signs stand between spaces, since keys can hold hyphens. */
export function parse(formula: string): Term[] | null {
  const words = ["+", ...formula.trim().split(/\s+/)];
  const terms: Term[] = [];
  for (let index = 0; index < words.length; index += 2) {
    const [sign, word = ""] = [words[index], words[index + 1]];
    if ((sign !== "+" && sign !== "-") || !PATH.test(word)) return null;
    const path = word.replace(/\?$/, "");
    terms.push({ path, sign: sign === "+" ? 1 : -1, optional: path !== word });
  }
  return terms;
}

export interface Found {
  path: string;
  value: unknown;
}

/** Finds every value at a path that may hold `*`, each with its exact path. */
export function find(root: unknown, path: string): Found[] {
  const steps = path.split(".");
  let value = root;
  for (const [index, step] of steps.entries()) {
    if (typeof value !== "object" || value === null) return [];
    const held = value instanceof Set ? [...value] : value;
    if (step === "*") {
      return Object.keys(held)
        .filter((key) => key !== "*")
        .flatMap((key) => find(root, steps.with(index, key).join(".")));
    }
    if (!(step in held)) return [];
    value = (held as Record<string, unknown>)[step];
  }
  return [{ path, value }];
}

/** Gives the first value at a path. */
export const valueAt = (root: unknown, path: string): unknown => find(root, path)[0]?.value;

export const numberAt = (root: unknown, path: string): number | null =>
  toNumber(valueAt(root, path));

function barPath({ actor, token }: Subject, bar: "bar1" | "bar2", part: string): string | null {
  const { attribute } = (token ?? actor.prototypeToken)[bar];
  if (!attribute) return null;
  const shown = valueAt(actor, `system.${attribute}`);
  const plain = part === "value" && (typeof shown !== "object" || shown === null);
  return plain ? `system.${attribute}` : `system.${attribute}.${part}`;
}

/** Resolves a path on this actor. Gives null if the actor has no such place. */
export function locate(subject: Subject, path: string): Found | null {
  const bar = /^(bar[12])(?:\.(value|max))?$/.exec(path);
  const rooted = /^(system|flags)\./.test(path) ? path : `system.${path}`;
  const full = bar ? barPath(subject, bar[1] as "bar1" | "bar2", bar[2] ?? "value") : rooted;
  return (full && find(subject.actor, full)[0]) || null;
}

/** Reads a number, which some systems keep as text. Anything else, a blank too, gives null. */
export function toNumber(value: unknown): number | null {
  const number =
    typeof value === "string" && value.trim() ? Number(value.replace(",", ".")) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

export function sum(terms: Term[], read: (path: string) => unknown): number | null {
  let total = 0;
  for (const { path, sign, optional } of terms) {
    const value = toNumber(path) ?? toNumber(read(path));
    if (value === null && !optional) return null;
    total += sign * (value ?? 0);
  }
  return total;
}

/** Works out a formula. A lone path gives whatever it holds, and a sum needs numbers. */
export function evaluate(subject: Subject, formula: string): Scalar | null {
  const terms = parse(formula) ?? [];
  const read = (path: string) => locate(subject, path)?.value;
  if (terms.length !== 1) return terms.length ? sum(terms, read) : null;
  const value = read(terms[0]?.path ?? "");
  return typeof value === "boolean" || typeof value === "string" ? value : sum(terms, read);
}
