/** Writes a roster row's numbers and gear to one actor, with the maximums that go with them. */

import type { Preparation } from "../../contracts/sheets";
import { clockOf } from "../read/combat";
import { find, type Subject } from "../storage/paths";
import type { Edits } from "../storage/undoable-edits";
import { sheetChanges } from "./edits";
import { assignments } from "./values";

/**
 * Typing hit points into the roster says how tough someone is. So their maximum rises to meet
 * them, and outside a fight it also falls with those of an unhurt creature that no player owns.
 */
function maximums(scene: Scene, subject: Subject, { values = {} }: Preparation): object {
  const { actor } = subject;
  const stored = (path: string) => find(actor._source, path)[0]?.value;
  const mayFall = !actor.hasPlayerOwner && !clockOf(scene);
  const changes: Record<string, number> = {};
  for (const [key, value] of Object.entries(values)) {
    const [path, written] = Object.entries(assignments(subject, { [key]: value }).system)[0] ?? [];
    if (!path?.endsWith(".value") || written !== value || written <= 0) continue;
    const maxPath = path.replace(/value$/, "max");
    const max = stored(maxPath);
    if (typeof max !== "number") continue;
    if (written > max || (mayFall && stored(path) === max)) changes[maxPath] = written;
  }
  return changes;
}

export async function prepareActor(
  edits: Edits,
  scene: Scene,
  subject: Subject,
  wanted: Preparation,
) {
  const changes = { ...sheetChanges(subject, wanted), ...maximums(scene, subject, wanted) };
  await edits.update(subject.actor, changes);
}
