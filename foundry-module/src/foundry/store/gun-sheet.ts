/** An actor's gun sheet: each value, where it came from, and where a change to it is written. */

import type { Scalar, SheetValue } from "../../contracts/ui-host";
import type { FormField } from "../../contracts/wire";
import { listOf } from "./flags";
import { describe, hostMap, readSource, sourcesOf } from "./hosts";
import { locate, parse, type Subject, toNumber } from "./paths";
import { worldSetting } from "./settings";
import { storedSheet } from "./stored-sheet";

export const sheetFields = (): FormField[] => worldSetting.get().catalog?.sheet ?? [];

export const fieldNamed = (key: string): FormField | undefined =>
  sheetFields().find((field) => field.key === key);

/** Null for a value that the field cannot hold, which is then missing rather than wrong. */
export function fitted(field: FormField, value: unknown): Scalar | null {
  if (value === null || value === undefined) return null;
  if (field.kind === "text") return String(value);
  if (field.kind === "choice") {
    const word = String(value).trim().toLowerCase();
    return field.choices.find((choice) => choice.value.toLowerCase() === word)?.value ?? null;
  }
  const number = toNumber(value);
  if (field.kind === "flag") {
    if (number !== null) return number !== 0;
    return ["true", "false"].includes(String(value)) ? String(value) === "true" : null;
  }
  return number !== null && field.whole ? Math.trunc(number) : number;
}

/** The number in the game system's own data that holds a resource. It may count the other way. */
interface Place {
  source: string;
  path: string;
  sign: 1 | -1;
  stored: number;
}

/** A formula's last path is the one that changes: `bar1.max - bar1` counts wounds upward. */
function placeOf(subject: Subject, field: FormField): Place | null {
  if (!field.resource) return null;
  for (const source of sourcesOf(field.key).filter((one) => typeof one === "string")) {
    const term = parse(source)?.findLast(({ path }) => toNumber(path) === null);
    const found = term && locate(subject, term.path);
    if (!term || !found) continue;
    const stored = found.value === null || found.value === "" ? 0 : toNumber(found.value);
    if (stored !== null) return { source, path: found.path, sign: term.sign, stored };
  }
  return null;
}

export function sheetValue(subject: Subject, field: FormField): SheetValue {
  const { values, preset } = storedSheet(subject.actor);
  // A resource that the game system holds is never shadowed: its bar must show the truth.
  const place = placeOf(subject, field);
  const sources = place ? [place.source] : sourcesOf(field.key);
  const path = sources[0] ? describe(sources[0]) : null;
  if (!place) {
    const typed = fitted(field, values?.[field.key]);
    if (typed !== null) return { value: typed, from: "typed", path };
    const given = fitted(field, listOf(preset?.values).find((pair) => pair[0] === field.key)?.[1]);
    if (given !== null) return { value: given, from: "preset", path };
  }
  for (const source of sources) {
    const value = fitted(field, readSource(subject, source));
    const named = describe(source);
    if (value !== null) return { value, from: /^bar\d$/.test(named) ? "bar" : "path", path: named };
  }
  return { value: field.default, from: field.default === null ? "missing" : "default", path };
}

/** What the rules are told. A missing number is left out, so that it is asked for. */
export function knownValues(subject: Subject): Record<string, Scalar> {
  const known: Record<string, Scalar> = {};
  for (const field of sheetFields()) {
    const { value } = sheetValue(subject, field);
    if (value !== null) known[field.key] = value;
  }
  return known;
}

/** The limit that a system's data model puts on a number. */
function modelLimit(actor: Actor, path: string, end: "min" | "max"): number | null {
  const system = actor.system as { schema?: { getField(path: string): object | undefined } };
  const field = "schema" in system ? system.schema?.getField(path.replace("system.", "")) : null;
  return toNumber((field as Record<string, unknown> | null | undefined)?.[end]);
}

/** The least that the game system can store, for each resource that has such a limit. */
export function floorsOf(subject: Subject): Record<string, number> | null {
  const floors: Record<string, number> = {};
  for (const field of sheetFields()) {
    const place = placeOf(subject, field);
    if (!place) continue;
    const limit = modelLimit(subject.actor, place.path, place.sign > 0 ? "min" : "max");
    const now = Number(sheetValue(subject, field).value ?? 0);
    const floor =
      limit === null ? hostMap().floors?.[field.key] : now + place.sign * (limit - place.stored);
    if (floor !== undefined) floors[field.key] = Math.trunc(floor);
  }
  return Object.keys(floors).length ? floors : null;
}

/**
 * What to write so that the sheet shows these values: changes to the game system's own data, and
 * typed values. Numbers are written as they are, past the system's own damage reduction.
 */
export function assignments(
  subject: Subject,
  wanted: Record<string, Scalar | null>,
): { system: Record<string, number>; values: Record<string, Scalar | null> } {
  const system: Record<string, number> = {};
  const values: Record<string, Scalar | null> = {};
  for (const [key, value] of Object.entries(wanted)) {
    const field = fieldNamed(key);
    const place = field && placeOf(subject, field);
    if (field && place && typeof value === "number") {
      const now = toNumber(readSource(subject, place.source)) ?? 0;
      system[place.path] = place.stored + place.sign * (value - Math.trunc(now));
    } else values[key] = value;
  }
  return { system, values };
}

export function numberOf(subject: Subject, key: string): number | null {
  const field = fieldNamed(key);
  return field ? toNumber(sheetValue(subject, field).value) : null;
}
