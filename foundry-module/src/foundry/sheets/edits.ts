/** Makes the updates for a change to a sheet's numbers and gear, on an actor or its copies. */

import type { Gear, Preparation, Scalar, Values } from "../../contracts/sheets";
import { sheetGuns } from "../guns/carried";
import { gainedOrLost, sheetGunChanges, unlinkedGuns, withFacts, withNewGun } from "../guns/edits";
import { sidearmError } from "../screen/i18n";
import { listOf, type StoredSheet } from "../storage/flags";
import { numberAt, type Subject } from "../storage/paths";
import { ownFlags, storedSheet } from "../storage/sheet";
import { type Edits, flagChanges } from "../storage/undoable-edits";
import { assignments, fieldNamed, fitted, numberOf, placeOf } from "./values";

/** Throws for the first value that its field cannot hold. */
export function checkedValues(values: Values): Values {
  const checked = Object.entries(values).map(([key, value]) => {
    const field = fieldNamed(key);
    const fit = field ? fitted(field, value) : null;
    const tooLow = typeof fit === "number" && fit < (field?.minimum ?? fit);
    const tooHigh = typeof fit === "number" && fit > (field?.maximum ?? fit);
    if (value !== null && (fit === null || tooLow || tooHigh)) {
      throw sidearmError("error.value", { value: String(value), field: field?.label ?? key });
    }
    return [key, fit];
  });
  return Object.fromEntries(checked);
}

/** Gives the update that forgets these flags, by their keys below `parent`. */
export const forgetting = (parent: string, keys: string[]) =>
  flagChanges(Object.fromEntries(keys.map((key) => [`${parent}.${key}`, null])));

/** Gives the update that takes these numbers out of a preset, if it has any of them. */
function presetWithout(preset: StoredSheet["preset"], keys: string[]): object {
  const given = listOf(preset?.values);
  const kept = given.filter((pair) => !keys.includes(pair[0]));
  if (kept.length === given.length) return {};
  return flagChanges({ "sheet.preset": { name: preset?.name ?? "", values: kept } });
}

/** Gives what an emptied box stores: null, or the default of a number that the system holds. */
function emptied(subject: Subject, key: string): Scalar | null {
  const field = fieldNamed(key);
  if (!field || !placeOf(subject, field)) return null;
  if (field.default === null) throw sidearmError("error.never_empty", { field: field.label });
  return field.default;
}

/** Gives the update for these values. Null forgets the typed value, or else the preset's. */
export function valueChanges(subject: Subject, wanted: Values): Record<string, unknown> {
  const filled = Object.entries(wanted).map(([key, one]) => [key, one ?? emptied(subject, key)]);
  const { system, values } = assignments(subject, Object.fromEntries(filled));
  const sheet = storedSheet(subject.actor);
  const ofPreset = Object.keys(values).filter(
    (key) => values[key] === null && (sheet.values?.[key] ?? null) === null,
  );
  const typed = Object.entries(values).map(([key, value]) => [`sheet.values.${key}`, value]);
  const flags = flagChanges(Object.fromEntries(typed));
  return { ...system, ...flags, ...presetWithout(sheet.preset, ofPreset) };
}

export const listChanges = ({ ammo, modifiers }: Partial<Gear>) => ({
  ...(ammo && flagChanges({ "sheet.ammo": ammo })),
  ...(modifiers && flagChanges({ "sheet.modifiers": modifiers })),
});

/** Gives the update that makes one actor or token show `wanted`. */
export function sheetChanges(subject: Subject, wanted: Preparation): Record<string, unknown> {
  const { actor } = subject;
  return {
    ...valueChanges(subject, wanted.values ?? {}),
    ...listChanges(wanted),
    ...(wanted.weapons && sheetGunChanges(actor, unlinkedGuns(actor, wanted))),
    ...(wanted.addWeapon && withNewGun(actor, wanted.addWeapon)),
  };
}

/** Gives an unlinked token the gun that its actor has just been given, unless it inherits that. */
function withActorsNewGun(actor: Actor, type: string): object {
  if (ownFlags(actor).sheet?.weapons) return withNewGun(actor, type);
  const ids = sheetGuns(actor).map(({ id }) => id);
  return withFacts(actor, ids.slice(-1));
}

/** Makes an unlinked token show `wanted` by following its actor, which has been given it. */
export async function followActor(edits: Edits, copy: Subject, wanted: Preparation): Promise<void> {
  const { actor } = copy;
  const values = wanted.values ?? {};
  const keys = Object.keys(values);
  const lists = (["weapons", "ammo", "modifiers"] as const).filter((list) => wanted[list]);
  await edits.update(actor, {
    ...forgetting("sheet.values", keys),
    ...forgetting("sheet", lists),
    ...presetWithout(ownFlags(actor).sheet?.preset, keys),
    ...(wanted.weapons && withFacts(actor, gainedOrLost(actor, unlinkedGuns(actor, wanted)))),
    ...(wanted.addWeapon && withActorsNewGun(actor, wanted.addWeapon)),
  });
  // What the game system holds, such as hit points, may still be the token's own, even where a
  // lowered maximum caps it to look the same.
  const isOwn = (key: string) => {
    const path = placeOf(copy, fieldNamed(key))?.path;
    const base = copy.token?.baseActor;
    return !!path && !!base && numberAt(actor._source, path) !== numberAt(base._source, path);
  };
  const differing = Object.entries(values)
    .map(([key, value]) => [key, value ?? emptied(copy, key)] as const)
    .filter(([key, value]) => numberOf(copy, key) !== value || isOwn(key));
  await edits.update(actor, assignments(copy, Object.fromEntries(differing)).system);
}
