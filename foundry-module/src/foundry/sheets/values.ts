/** An actor's gun sheet: each value, where it came from, and where a change to it is written. */

import type { Scalar, SheetValue } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { listOf } from "../storage/flags";
import { type Subject, toNumber } from "../storage/paths";
import { worldSetting } from "../storage/settings";
import { storedSheet } from "../storage/sheet";
import { describe, hostMap, readSource, sourcesOf } from "../systems/maps";
import {
  ceilingOf,
  floorOf,
  type Place,
  placeOfResource,
  valueToWrite,
} from "../systems/resources";
import { appliedBySystem } from "../systems/statuses";

export const sheetFields = (): FormField[] => worldSetting.get().catalog?.sheet ?? [];

export const fieldNamed = (key: string): FormField | undefined =>
  sheetFields().find((field) => field.key === key);

/** Converts a value to the field's kind. One that does not fit gives null, and so is missing. */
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

const placeOf = (subject: Subject, field: FormField): Place | null =>
  field.resource ? placeOfResource(subject, field.key) : null;

export function sheetValue(subject: Subject, field: FormField): SheetValue {
  const { values, preset } = storedSheet(subject.actor);
  // A typed value never stands in for a resource that the system holds, or its bar would be wrong.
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

/** Gives the values that the rules are told. A missing number is left out, so that it is asked for. */
export function knownValues(subject: Subject): Record<string, Scalar> {
  const known: Record<string, Scalar> = {};
  for (const field of sheetFields()) {
    const { value } = sheetValue(subject, field);
    if (value !== null) known[field.key] = value;
  }
  return known;
}

/** Gives the floor or the ceiling of each resource that the game system holds, or null for none. */
function limitsOf(subject: Subject, limitOf: typeof floorOf): Record<string, number> | null {
  const limits: Record<string, number> = {};
  for (const field of sheetFields()) {
    const place = placeOf(subject, field);
    const limit = place && limitOf(subject, place, field.key);
    if (limit !== null) limits[field.key] = limit;
  }
  return Object.keys(limits).length ? limits : null;
}

export const floorsOf = (subject: Subject) => limitsOf(subject, floorOf);
export const ceilingsOf = (subject: Subject) => limitsOf(subject, ceilingOf);

/** Lists the statuses whose penalties the game system has put into the sheet's numbers already. */
export function countedOf(subject: Subject): string[] {
  return Object.entries(hostMap().counted ?? {}).flatMap(([key, statuses]) => {
    const applied = appliedBySystem(subject.actor, statuses);
    const field = applied.length ? fieldNamed(key) : undefined;
    return field && sheetValue(subject, field).from === "path" ? applied : [];
  });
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
      system[place.path] = valueToWrite(subject, place, value);
    } else values[key] = value;
  }
  return { system, values };
}

export function numberOf(subject: Subject, key: string): number | null {
  const field = fieldNamed(key);
  return field ? toNumber(sheetValue(subject, field).value) : null;
}
