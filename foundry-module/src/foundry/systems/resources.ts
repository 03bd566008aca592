/**
 * A resource, such as hit points, that lives in the game system's own data. The value that the
 * table sees may not be the stored one: an Active Effect can raise it, a maximum can cap it, and
 * pf1 stores only how far it is below the maximum.
 */

import { find, locate, numberAt, parse, type Subject, toNumber } from "../storage/paths";
import { hostMap, readSource, sourcesOf } from "./maps";

/** The number in the actor's data that holds a resource. */
interface Place {
  /** The formula that gives the resource. */
  source: string;
  path: string;
  /** -1 if the number counts the other way, as wounds do. */
  sign: 1 | -1;
  /** The number after the system has prepared the actor. */
  shown: number;
}

/** Finds where a resource is written: its formula's last path, as `bar1` in `bar1.max - bar1`. */
export function placeOfResource(subject: Subject, key: string): Place | null {
  for (const source of sourcesOf(key).filter((one) => typeof one === "string")) {
    const term = parse(source)?.findLast(({ path }) => toNumber(path) === null);
    const found = term && locate(subject, term.path);
    if (!term || !found) continue;
    const shown = found.value === null || found.value === "" ? 0 : toNumber(found.value);
    if (shown !== null) return { source, path: found.path, sign: term.sign, shown };
  }
  return null;
}

/** Gives the stored number or, where the system stores none, the one that it shows. */
function storedAt(actor: Actor, { path, shown }: Place): number {
  const [found] = find(actor._source, path);
  return found ? (toNumber(found.value) ?? 0) : shown;
}

const isUnderEffect = (actor: Actor, path: string): boolean =>
  find(actor.overrides, path).length > 0;

const currentValue = (subject: Subject, place: Place): number =>
  toNumber(readSource(subject, place.source)) ?? 0;

/** Works out what to write at the place so that the resource shows as `wanted`. */
export function valueToWrite(subject: Subject, place: Place, wanted: number): number {
  const { actor } = subject;
  const { path, shown } = place;
  const step = place.sign * (wanted - Math.trunc(currentValue(subject, place)));
  const stored = storedAt(actor, place);
  if (stored === shown) return stored + step;

  // Only the system knows how it derives the value, so each guess is tried on an unsaved copy.
  const { name, type } = actor;
  const showing = (value: number) =>
    numberAt(actor.clone({ name, type, [path]: value }, { keepId: true }), path) ?? 0;
  const goal = showing(stored) + step;
  const scaled = stored + (shown ? Math.round((step * stored) / shown) : step);
  // The first guess wins a tie, which is when the stored value has no bearing on the shown one.
  const guesses = isUnderEffect(actor, path)
    ? [stored + step, scaled, shown + step]
    : [shown + step, stored + step, scaled];
  const misses = guesses.map((guess) => Math.abs(showing(guess) - goal));
  return guesses[misses.indexOf(Math.min(...misses))] ?? stored + step;
}

/** Gives the limit that a system's data model puts on a number. */
function modelLimit(actor: Actor, path: string, end: "min" | "max"): number | null {
  const system = actor.system as { schema?: { getField(path: string): object | undefined } };
  const field = "schema" in system ? system.schema?.getField(path.replace("system.", "")) : null;
  return toNumber((field as Record<string, unknown> | null | undefined)?.[end]);
}

/** Gives the least that the resource can show, if the system limits what is stored. */
export function floorOf(subject: Subject, place: Place, key: string): number | null {
  const { actor } = subject;
  const { path, sign, shown } = place;
  const mapped = sign > 0 ? hostMap().floors?.[key] : undefined;
  const limit = modelLimit(actor, path, sign > 0 ? "min" : "max") ?? mapped;
  if (limit === undefined) return null;
  const from = isUnderEffect(actor, path) ? storedAt(actor, place) : shown;
  return Math.trunc(currentValue(subject, place) + sign * (limit - from));
}

/** Gives the most that the resource can show. A maximum of 0 is one that nobody has filled in. */
export function ceilingOf(subject: Subject, place: Place, key: string): number | null {
  const { actor } = subject;
  const { path, sign, shown } = place;
  const now = currentValue(subject, place);
  if (sign < 0) return Math.trunc(now + shown);
  if (!path.endsWith(".value")) return null;
  const mapped = hostMap().fields[key] === place.source && hostMap().ceilings?.[key];
  const most =
    (mapped ? numberAt(actor, mapped) : null) ?? numberAt(actor, path.replace(/value$/, "max"));
  return most && most > 0 ? Math.trunc(now + most - shown) : null;
}
