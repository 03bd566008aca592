/** Draws a sheet's guns, each with its state, and the ways to get another gun. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { type CarriedGun, gunsOf, newGun } from "../../contracts/gear";
import { othersByDistance } from "../context";
import { quietButton, removeButton } from "../controls/buttons";
import { chooserRow } from "../controls/chooser";
import { amountOf } from "../controls/modifiers";
import { gunDetails } from "./gun-details";
import { itemLabel, offeredItems } from "./gun-items";
import { armoryChooser, entryOf, gunName, numberedNames, typeName } from "./guns";
import { startDrag } from "./handover";
import { type OpenSheet, savingGuns } from "./open-sheet";

export class GunList {
  /** The gun whose details are showing. */
  #open: string | null = null;

  view(sheet: OpenSheet): unknown {
    const { t, edits, tools, editable } = sheet;
    const guns = gunsOf(sheet.data);
    const names = numberedNames(guns.map((gun) => gunName(sheet, gun)));
    const row = (gun: CarriedGun, index: number) => this.#row(sheet, gun, names[index] ?? "");
    const adding = (type: string) => savingGuns(sheet, (all) => [...all, newGun(type, all)]);
    const add = (type: string) =>
      edits.make(t("edit.added", { name: typeName(sheet, type) }), adding(type));
    const own = ownWeapons(sheet);
    return html`
      ${guns.length + own.length > 0 ? html`<ul class="sa-gear">${repeat(guns, ({ id }) => id, row)}${own}</ul>` : nothing}
      ${editable && tools ? offeredItems(sheet, tools) : nothing}
      ${editable ? armoryChooser(sheet, add) : nothing}
      ${sheet.owned ? loot(sheet) : nothing}
    `;
  }

  #row(sheet: OpenSheet, gun: CarriedGun, name: string): unknown {
    const { t, edits, token, owned } = sheet;
    const { id } = gun;
    const open = this.#open === id;
    const toggle = () => {
      this.#open = open ? null : id;
      sheet.surface.draw();
    };
    const removing = savingGuns(sheet, (all) => all.filter((one) => one.id !== id));
    const remove = () => edits.remove(t("edit.removed", { name }), removing);
    const drag = (event: DragEvent) =>
      token && startDrag(event, { scene: token.scene, token: token.id, gun: id });
    const more = { name: t("gun.details", { name }), pressed: open };
    return html`<li data-weapon=${id}>
      <b draggable=${token ? "true" : nothing} title=${token ? t("gun.drag") : nothing}
        @dragstart=${drag}>${name}</b>
      <span class="sa-hint">${notes(sheet, gun)}</span>
      ${sheet.corrections(id)}
      ${owned ? quietButton("gun-details", "⋯", toggle, more) : nothing}
      ${sheet.editable ? removeButton(sheet, "remove-weapon", name, remove) : nothing}
      ${open && owned ? gunDetails(sheet, gun) : nothing}
    </li>`;
  }
}

/** Draws the weapons that come from a stat line, or from the game system's own attacks. */
function ownWeapons({ say, preview }: OpenSheet): unknown[] {
  return (preview?.weapons.filter(({ own }) => own) ?? []).map(
    ({ id, label, notes }) => html`<li data-weapon=${id}>
      <b>${say(label)}</b><span class="sa-hint">${notes.map(say).join(" · ")}</span>
    </li>`,
  );
}

/** Draws a gun's notes. Without the bridge, the gun's stored facts stand in for them. */
function notes(sheet: OpenSheet, gun: CarriedGun): unknown {
  const { t, say, knows, states, preview } = sheet;
  if (!entryOf(sheet, gun.type)) return t("sheet.unknown_weapon");
  const { facts = [], item } = states[gun.id] ?? {};
  const stored = facts.filter(knows).map((fact) => html`<span data-fact>${say(fact)}</span>`);
  const parts = [
    ...(gun.name ? [typeName(sheet, gun.type)] : []),
    ...(preview?.weapons.find(({ id }) => id === gun.id)?.notes.map(say) ?? stored),
    ...(gun.modifiers ?? []).map((one) => `${one.label} ${amountOf(sheet, one)}`),
    ...(item ? [t("gun.is_item", { name: itemLabel(item) })] : []),
  ];
  return parts.map((part, index) => html`${index ? " · " : ""}${part}`);
}

/** Offers the guns of the tokens that are down, the nearest first. */
function loot(sheet: OpenSheet): unknown {
  const { t, sheets, token } = sheet;
  if (!token) return nothing;
  const { scene, id: by } = token;
  const options = othersByDistance(sheet, scene, [by]).flatMap(({ id: holder, name }) => {
    const guns = sheets.loot(scene, holder);
    const names = numberedNames(guns.map(({ type }) => typeName(sheet, type)));
    return guns.map(({ id: weapon }, index) => ({
      value: JSON.stringify({ holder, weapon }),
      label: `${name}: ${names[index]}`,
    }));
  });
  const off = sheet.surface.occupied;
  return chooserRow(
    { name: "loot", label: t("gun.loot"), options, button: ["take", t("gun.take")], off },
    (chosen) => sheet.send(() => ({ scene, do: "take", by, options: JSON.parse(chosen) })),
  );
}
