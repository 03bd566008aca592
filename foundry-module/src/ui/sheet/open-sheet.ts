/** What the parts of a gun sheet are drawn from, and how they save gear. */

import type { ActionRequest } from "../../contracts/client";
import { asGear, type CarriedGun, gunsOf } from "../../contracts/gear";
import type { Gear, SheetId, SheetView } from "../../contracts/sheets";
import type { Preview } from "../../contracts/wire";
import type { Editor, EditStep } from "../edit-log";

export interface OpenSheet extends Editor, SheetView {
  id: SheetId;
  preview: Preview | null;
  /** Draws the GM's corrections for one gun, or those that are about no gun. */
  corrections(gun?: string): unknown;
  send(request: () => ActionRequest): void;
}

/** Makes a step that changes the gear, as the gear is when the step runs. */
export function savingGear(
  { sheets, id }: OpenSheet,
  change: (now: Gear) => Partial<Gear>,
): EditStep {
  return () => {
    const now = sheets.read(id)?.data;
    return sheets.save(id, now ? change(now) : {});
  };
}

export const savingGuns = (
  sheet: OpenSheet,
  change: (now: CarriedGun[]) => CarriedGun[],
): EditStep => savingGear(sheet, (gear) => asGear(change(gunsOf(gear))));
