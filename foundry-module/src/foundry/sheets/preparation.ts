/** Writes a roster row's numbers and gear to one actor, with the maximums that go with them. */

import type { Preparation, Values } from "../../contracts/sheets";
import { clockOf } from "../read/combat";
import { localize, notify } from "../screen/i18n";
import type { TokenFlags } from "../storage/flags";
import { find, numberAt, type Subject } from "../storage/paths";
import type { Edits } from "../storage/undoable-edits";
import { hostMap } from "../systems/maps";
import { sheetChanges } from "./edits";
import { assignments, numberOf } from "./values";

/**
 * Gives the changes that make a maximum follow a typed number, such as hit points. It rises to
 * meet the number. Outside a fight it also falls, for an unhurt creature that no player owns.
 * `own` are maximums that are stored, and `bases` the numbers from which the system builds one.
 */
function maximums(scene: Scene, subject: Subject, values: Values) {
  const { actor } = subject;
  const mayFall = !actor.hasPlayerOwner && !clockOf(scene);
  const own: Record<string, number> = {};
  const bases: Record<string, number> = {};
  for (const [key, value] of Object.entries(values)) {
    const [path, written] = Object.entries(assignments(subject, { [key]: value }).system)[0] ?? [];
    if (!path?.endsWith(".value") || written !== value || written <= 0) continue;
    const maxPath = path.replace(/value$/, "max");
    if (find(actor._source, maxPath).length === 0) continue;
    // An empty maximum is one that the system works out, as 0 for a new actor.
    const stored = numberAt(actor._source, maxPath);
    const max = stored ?? numberAt(actor, maxPath) ?? 0;
    if (written <= max && !(mayFall && numberAt(actor._source, path) === stored)) continue;
    const basePath = hostMap().maximums?.[path];
    const base = basePath ? numberAt(actor._source, basePath) : null;
    if (basePath && base !== null) bases[basePath] = base + written - max;
    else own[maxPath] = written;
  }
  return { own, bases };
}

/** Reads written numbers back. Warns of each that the game system changed, and returns the rest. */
export function readBack(subject: Subject, values: Values): Values {
  const kept = { ...values };
  for (const [key, typed] of Object.entries(values)) {
    const shown = numberOf(subject, key);
    if (typeof typed !== "number" || shown === null || shown === typed) continue;
    const { name } = subject.actor;
    notify("warn", localize("number_changed", { name, typed: `${typed}`, shown: `${shown}` }));
    delete kept[key];
  }
  return kept;
}

/** Picks the part of a row that is stored on its tokens, and not on their actor. */
export function tokenFlagsOf({ side, tactics, flees }: Preparation): TokenFlags {
  const given = Object.entries({ side: side || undefined, tactics, flees });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** Writes a row to an actor. Returns the values that the actor took. */
export async function prepareActor(edits: Edits, scene: Scene, subject: Subject, row: Preparation) {
  const { values = {} } = row;
  const { own, bases } = maximums(scene, subject, values);
  // A system that rebuilds its maximum moves the value along with it, so that write goes first.
  await edits.update(subject.actor, bases);
  await edits.update(subject.actor, { ...sheetChanges(subject, row), ...own });
  return readBack(subject, values);
}
