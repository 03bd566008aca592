/** Finds whose sheet a token's or an actor's UUID stands for, and checks who may change it. */

import type { SheetId } from "../../contracts/sheets";
import { tokenOn } from "../documents";
import { sidearmError } from "../screen/i18n";
import { flagsOf } from "../storage/flags";
import type { Subject } from "../storage/paths";
import { sheetSetting } from "../storage/settings";

export function subjectOf(sheet: SheetId): Subject | null {
  const [kind, id = "", , tokenId = ""] = sheet.split(".");
  const token = kind === "Scene" ? tokenOn(id, tokenId) : null;
  const actor = kind === "Actor" ? game.actors.get(id) : token?.actor;
  return actor ? { actor, token: token ?? null } : null;
}

export function visible(sheet: SheetId): Subject | null {
  const subject = subjectOf(sheet);
  return subject?.actor.testUserPermission(game.user, "OBSERVER") ? subject : null;
}

export const isLockedOut = (): boolean => !game.user.isGM && sheetSetting.get().locked;

/** Finds a sheet's subject, and throws unless this user may change it. */
export function editable(sheet: SheetId): Subject {
  const subject = subjectOf(sheet);
  if (!subject) throw sidearmError("error.gone");
  if (!subject.actor.isOwner) throw sidearmError("error.not_owner");
  if (isLockedOut()) throw sidearmError("error.locked");
  flagsOf(subject.actor); // Refuses a later format.
  return subject;
}

export function requireGm(): void {
  if (!game.user.isGM) throw sidearmError("error.gm_only");
}

/** Changes the world's settings for sheets, and throws unless this user is a GM. */
export async function changeAsGm(change: Parameters<typeof sheetSetting.change>[0]): Promise<void> {
  requireGm();
  await sheetSetting.change(change);
}
