/** Reads each value of an actor's gun sheet, with its source, and says where a change goes. */

import type { Scalar, SheetValue, Values } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { listOf } from "../storage/flags";
import { type Subject, toNumber } from "../storage/paths";
import { worldSetting } from "../storage/settings";
import { ownFlags, storedSheet } from "../storage/sheet";
import { hostMap, readSource, sourceName, sourcesOf } from "../systems/maps";
import { ceilingOf, floorOf, placeOfResource, valueToWrite } from "../systems/resources";
import { appliedBySystem } from "../systems/statuses";

export const sheetFields = (): FormField[] => worldSetting.get().catalog?.sheet ?? [];

export const fieldNamed = (key: string): FormField | undefined =>
  sheetFields().find((field) => field.key === key);

/** Converts a value to the field's kind. One that does not fit gives null, and so is missing. */
export function fitted(field: FormField, value: unknown): Scalar | null {
  if (value === null || value === undefined) return null;
  if (field.kind === "text") return String(value).toWellFormed();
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

/** Finds where the game system holds a field, if it does. */
export const placeOf = (subject: Subject, field: FormField | undefined) =>
  field?.resource ? placeOfResource(subject, field.key) : null;

export function sheetValue(
  subject: Subject,
  field: FormField,
  { values, preset } = storedSheet(subject.actor),
): SheetValue {
  // A typed value never stands in for a resource that the system holds, or its bar would be wrong.
  const place = placeOf(subject, field);
  const sources = place ? [place.source] : sourcesOf(field.key);
  const path = sources[0] ? sourceName(sources[0]) : null;
  if (!place) {
    const typed = fitted(field, values?.[field.key]);
    if (typed !== null) return { value: typed, from: "typed", path };
    const given = fitted(field, listOf(preset?.values).find((pair) => pair[0] === field.key)?.[1]);
    if (given !== null) return { value: given, from: "preset", path };
  }
  for (const source of sources) {
    const value = fitted(field, readSource(subject, source));
    const named = sourceName(source);
    if (value !== null) return { value, from: /^bar\d$/.test(named) ? "bar" : "path", path: named };
  }
  return { value: field.default, from: field.default === null ? "missing" : "default", path };
}

/** Collects what `read` gives for each field, by key, without the nulls. */
export function byField<Value>(read: (field: FormField) => Value | null): Record<string, Value> {
  const all = sheetFields().map((field) => [field.key, read(field)]);
  return Object.fromEntries(all.filter(([, value]) => value !== null));
}

/** Gives the values that a sheet shows, which tell a token's own from those of its actor. */
export const shownValues = (subject: Subject) =>
  byField((field): SheetValue => {
    const found = sheetValue(subject, field);
    const own = ownFlags(subject.actor).sheet?.values?.[field.key] ?? null;
    return found.from === "typed" && own === null ? { ...found, from: "actor" } : found;
  });

/** Gives the values that the rules are told. A missing number is left out, so that it is asked for. */
export function knownValues(subject: Subject) {
  const stored = storedSheet(subject.actor);
  return byField((field) => sheetValue(subject, field, stored).value);
}

/** Gives the floor or the ceiling of each resource that the game system holds, or null for none. */
function limitsOf(subject: Subject, limitOf: typeof floorOf): Record<string, number> | null {
  const limits = byField((field) => {
    const place = placeOf(subject, field);
    return place && limitOf(subject, place, field.key);
  });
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
 * Sorts values into what is written to the game system's own data, and what is typed on the
 * sheet. Numbers are written as they are, past the system's own damage reduction.
 */
export function assignments(subject: Subject, wanted: Values) {
  const system: Record<string, number> = {};
  const values: Values = {};
  for (const [key, value] of Object.entries(wanted)) {
    const place = placeOf(subject, fieldNamed(key));
    if (place && typeof value === "number")
      system[place.path] = valueToWrite(subject, place, value);
    else values[key] = value;
  }
  return { system, values };
}

export function numberOf(subject: Subject, key: string): number | null {
  const field = fieldNamed(key);
  return field ? toNumber(sheetValue(subject, field).value) : null;
}
