/** Draws what opens under one gun of a sheet: its name, modifiers, items, and who gets it. */

import { html, nothing } from "lit-html";
import type { CarriedGun } from "../../contracts/gear";
import type { Modifier } from "../../contracts/wire";
import { othersByDistance } from "../context";
import { chooserRow } from "../controls/chooser";
import { row, textInput } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import { hint } from "../controls/notes";
import type { EditStep } from "../edit-log";
import { linking } from "./gun-items";
import { armoryOptions, entryOf, gunName, typeName } from "./guns";
import { handover } from "./handover";
import { type OpenSheet, savingGuns } from "./open-sheet";

/** Draws the modifiers of a gun or a sheet, and the form that adds one. `id` names its button. */
export function modifierList(
  sheet: OpenSheet,
  id: string,
  name: string,
  modifiers: Modifier[],
  saving: (change: (now: Modifier[]) => Modifier[]) => EditStep,
): unknown {
  const { t, edits, editable } = sheet;
  const adding = (one: Modifier) => saving((now) => [...now, one]);
  const keeping = (rest: Modifier[]) => saving(() => rest);
  const add = (one: Modifier) => edits.change(name, adding(one));
  const keep = (rest: Modifier[]) => edits.remove(t("edit.changed", { name }), keeping(rest));
  const chips = modifierChips(sheet, modifiers, editable ? keep : null);
  return html`${chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing}
    ${editable ? modifierForm(sheet, [{ id, label: t("modifier.add"), add }]) : nothing}`;
}

export const gunDetails = (sheet: OpenSheet, gun: CarriedGun): unknown =>
  html`<div class="sa-stack sa-gun-details">
    ${sheet.editable ? editing(sheet, gun) : nothing}${giving(sheet, gun)}
  </div>`;

function editing(sheet: OpenSheet, gun: CarriedGun): unknown {
  const { t, edits, tools } = sheet;
  const [name, modifiers] = [gunName(sheet, gun), gun.modifiers ?? []];
  const saving = (changes: Partial<CarriedGun>) =>
    savingGuns(sheet, (all) =>
      all.map((one) => (one.id === gun.id ? { ...one, ...changes } : one)),
    );
  const traits = { name: "gun-name", label: t("gun.name"), placeholder: typeName(sheet, gun.type) };
  const rename = (typed: string) => edits.change(name, saving({ name: typed || null }));
  // A gun whose type has left the armory is offered another type.
  const options = entryOf(sheet, gun.type) ? [] : armoryOptions(sheet);
  const retyping = chooserRow(
    { name: "gun-type", label: t("gun.type"), options, button: ["retype", t("gun.set")] },
    (type) => edits.change(name, saving({ type })),
  );
  return html`
    ${row(traits.label, textInput(traits, gun.name ?? "", rename))}
    ${retyping}
    <span class="sa-hint">${t("gun.modifiers")}</span>
    ${modifierList(sheet, "add-gun-modifier", name, modifiers, (change) => saving({ modifiers: change(modifiers) }))}
    ${tools && linking(sheet, tools, gun)}
  `;
}

function giving(sheet: OpenSheet, { id: gun }: CarriedGun): unknown {
  const { t } = sheet;
  if (!sheet.token) return hint(t("gun.no_token"));
  const { scene, id: token } = sheet.token;
  const others = othersByDistance(sheet, scene, [token]);
  const options = others.map(({ id, name }) => ({ value: id, label: name }));
  const off = sheet.surface.occupied;
  return chooserRow(
    { name: "receiver", label: t("gun.give_to"), options, button: ["give", t("gun.give")], off },
    (to) => sheet.send(() => handover(sheet, { scene, token, gun }, { scene, token: to })),
  );
}
