/** Offers to link a sheet's guns, and their ammunition, to the game system's own items. */

import { html, nothing } from "lit-html";
import { type CarriedGun, gunsOf, newGun } from "../../contracts/gear";
import type { ActorTools, ItemRef } from "../../contracts/sheets";
import type { GearEntry } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { chooserRow } from "../controls/chooser";
import { entryOf, gunName } from "./guns";
import type { OpenSheet } from "./open-sheet";
import { folded, spellings } from "./spelling";

export const itemLabel = ({ name, quantity }: ItemRef): string =>
  quantity === null || quantity === 1 ? name : `${name} ×${quantity}`;

/** Draws the lists of items that a gun can be, and of those that it can use up. */
export function linking(sheet: OpenSheet, tools: ActorTools, { id, ...gun }: CarriedGun): unknown {
  const { t, edits, states } = sheet;
  const items = tools.items(sheet.id).sort((a, b) => a.name.localeCompare(b.name));
  if (items.length === 0) return nothing;
  const stock = entryOf(sheet, gun.type)?.stock;
  const counted = stock === "self";
  const storing = (part: "item" | "supply", item: string | null) => () =>
    part === "item"
      ? tools.link(sheet.id, id, gun, item, counted)
      : tools.setSupply(sheet.id, id, item);
  const list = (part: "item" | "supply", label: string, fits: (item: ItemRef) => boolean) => {
    const free = items.filter((item) => (item.gun === null || item.gun === id) && fits(item));
    const options = free.map((item) => ({ value: item.id, label: itemLabel(item) }));
    options.unshift({ value: "", label: t("gun.no_item") });
    const current = states[id]?.[part]?.id ?? "";
    return chooserRow(
      { name: `gun-${part}`, label, options, current, button: [`link-${part}`, t("gun.link")] },
      (item) => edits.change(gunName(sheet, gun), storing(part, item || null)),
    );
  };
  const canFeed = (item: ItemRef) => item.quantity !== null && (!item.gun || counted);
  return [
    list("item", t("gun.item"), ({ quantity }) => quantity !== 0 || counted),
    stock ? list("supply", t(`gun.supply_${stock}`), canFeed) : nothing,
  ];
}

/** Offers to link each of the actor's items that is named like a weapon of the armory. */
export function offeredItems(sheet: OpenSheet, tools: ActorTools): unknown {
  const { t, catalog, states } = sheet;
  const items = tools.items(sheet.id);
  const weapons = new Map<string, GearEntry>();
  for (const entry of catalog.weapons.toReversed()) {
    for (const name of spellings(sheet, entry.id, entry.label)) weapons.set(name, entry);
  }
  const supplies = Object.values(states).map(({ supply }) => supply?.id);
  // A system may keep an attack beside the weapon, under the same name. Only the weapon is counted.
  const isAttack = ({ name, quantity }: ItemRef) =>
    quantity === null && items.some((other) => other.name === name && other.quantity !== null);
  return items.map((item) => {
    if (item.gun !== null || item.quantity === 0 || supplies.includes(item.id)) return nothing;
    // "Revolver +1 (worn)" is a revolver too.
    const bare = item.name.replace(/\+\d+|\(.*?\)/g, "");
    const entry = weapons.get(folded(item.name)) ?? weapons.get(folded(bare));
    if (!entry || isAttack(item)) return nothing;
    return html`<div class="sa-note sa-spread" data-item=${item.id}>
      <span>${t("gun.offered", { name: item.name })}</span>
      ${button("use-item", t("gun.use_item"), () => useItem(sheet, tools, item, entry))}
    </div>`;
  });
}

/** Links an item as a gun: as the sheet's own gun of that type if it has one, or else a new one. */
function useItem(sheet: OpenSheet, tools: ActorTools, item: ItemRef, entry: GearEntry): void {
  const { t, say, sheets, edits } = sheet;
  edits.make(t("edit.linked", { name: item.name }), () => {
    const guns = gunsOf(sheets.read(sheet.id)?.data);
    const same = guns.find(({ type, item }) => type === entry.id && !item);
    const { id, ...gun } = same ?? newGun(entry.id, guns);
    const name = gun.name ?? (folded(item.name) === folded(say(entry.label)) ? null : item.name);
    return tools.link(sheet.id, id, { ...gun, name }, item.id, entry.stock === "self");
  });
}
