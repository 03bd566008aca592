/** A sheet's guns: each with its state and its own details, and the ways to get another. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ActionRequest } from "../../contracts/client";
import { asGear, type CarriedGun, gunsOf, newGun } from "../../contracts/gear";
import type { ActorTools, ItemRef, SheetId, SheetView } from "../../contracts/sheets";
import type { Catalog, GearEntry, Modifier, Preview } from "../../contracts/wire";
import { othersByDistance } from "../context";
import { button } from "../controls/buttons";
import { row, textInput } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import type { Surface } from "../surface";
import { chooser } from "./chooser";
import type { EditLog } from "./edit-log";
import {
  actorTools,
  armoryOptions,
  entryOf,
  folded,
  gunName,
  namedWeapon,
  numberedNames,
  typeName,
} from "./guns";
import { handover, startDrag } from "./handover";

/** What the list needs of the sheet that it is on. */
interface GunListOwner {
  surface: Surface;
  sheet: SheetId;
  edits: EditLog;
  preview(): Preview | null;
  /** The GM's corrections for one gun. */
  corrections(view: SheetView, gun: string): unknown;
  send(request: () => ActionRequest): void;
}

const itemLabel = ({ name, quantity }: ItemRef): string =>
  quantity === null || quantity === 1 ? name : `${name} ×${quantity}`;

export class GunList {
  /** The gun whose details are showing. */
  #open: string | null = null;

  constructor(private readonly owner: GunListOwner) {}

  private get context() {
    return this.owner.surface.context;
  }

  view(view: SheetView, catalog: Catalog): unknown {
    const guns = gunsOf(view.data);
    const names = numberedNames(guns.map((gun) => gunName(this.context, gun)));
    const rows = repeat(
      guns,
      ({ id }) => id,
      (gun, index) => this.#row(view, gun, names[index] ?? ""),
    );
    const tools = actorTools(this.context);
    return html`
      ${guns.length > 0 ? html`<ul class="sa-gear">${rows}</ul>` : nothing}
      ${view.editable && tools ? this.#offeredItems(tools, view, catalog) : nothing}
      ${view.editable ? this.#adding(catalog) : nothing}
      ${view.owned ? this.#loot(view) : nothing}
    `;
  }

  #current(): CarriedGun[] {
    return gunsOf(this.context.sheets.read(this.owner.sheet)?.data);
  }

  #saving(change: (guns: CarriedGun[]) => CarriedGun[]) {
    return () => this.context.sheets.save(this.owner.sheet, asGear(change(this.#current())));
  }

  #edit(gun: CarriedGun, changes: Partial<CarriedGun>, how: "make" | "remove" = "make"): void {
    const words = this.context.t("edit.changed", { name: gunName(this.context, gun) });
    const changed = (one: CarriedGun) => (one.id === gun.id ? { ...one, ...changes } : one);
    this.owner.edits[how](
      words,
      this.#saving((guns) => guns.map(changed)),
    );
  }

  #row(view: SheetView, gun: CarriedGun, name: string): unknown {
    const { context, owner } = this;
    const { t } = context;
    const { id } = gun;
    const open = this.#open === id;
    const toggle = () => {
      this.#open = open ? null : id;
      owner.surface.draw();
    };
    const remove = () =>
      owner.edits.remove(
        t("edit.removed", { name }),
        this.#saving((guns) => guns.filter((one) => one.id !== id)),
      );
    const { token } = view;
    const drag = (event: DragEvent) =>
      token && startDrag(event, { scene: token.scene, token: token.id, gun: id });
    const more = { kind: "quiet", name: t("gun.details", { name }), pressed: open } as const;
    const less = { kind: "quiet", name: t("common.remove", { name }) } as const;
    return html`<li data-weapon=${id}>
      <b draggable=${token ? "true" : nothing} title=${token ? t("gun.drag") : nothing}
        @dragstart=${drag}>${name}</b>
      <span class="sa-hint">${this.#notes(view, gun)}</span>
      ${owner.corrections(view, id)}
      ${view.owned ? button("gun-details", "⋯", toggle, more) : nothing}
      ${view.editable ? button("remove-weapon", "×", remove, less) : nothing}
      ${open && view.owned ? this.#details(view, gun) : nothing}
    </li>`;
  }

  /** Draws a gun's notes. Without the bridge, its stored facts stand in for them. */
  #notes(view: SheetView, gun: CarriedGun): unknown {
    const { context } = this;
    const { t, say, knows, number } = context;
    if (!entryOf(context, gun.type)) return t("sheet.unknown_weapon");
    const state = view.states[gun.id];
    const notes = this.owner.preview()?.weapons.find(({ id }) => id === gun.id)?.notes;
    const stored = (state?.facts ?? []).filter(knows);
    const parts = [
      gun.name ? typeName(context, gun.type) : null,
      ...(notes?.map(say) ?? stored.map((fact) => html`<span data-fact>${say(fact)}</span>`)),
      ...(gun.modifiers ?? []).map(({ label, value }) => `${label} ${number(value, true)}`),
      state?.item ? t("gun.is_item", { name: itemLabel(state.item) }) : null,
    ].filter((part) => part !== null);
    return parts.map((part, index) => html`${index ? " · " : ""}${part}`);
  }

  #details(view: SheetView, gun: CarriedGun): unknown {
    const { context } = this;
    const { t } = context;
    const tools = actorTools(context);
    if (!view.editable)
      return html`<div class="sa-stack sa-gun-details">${this.#giving(view, gun)}</div>`;
    const placeholder = typeName(context, gun.type);
    const traits = { name: "gun-name", label: t("gun.name"), placeholder };
    const rename = (name: string) => this.#edit(gun, { name: name || null });
    const own = gun.modifiers ?? [];
    const keep = (modifiers: Modifier[]) => this.#edit(gun, { modifiers }, "remove");
    const add = (modifier: Modifier) => this.#edit(gun, { modifiers: [...own, modifier] });
    return html`<div class="sa-stack sa-gun-details">
      ${row(traits.label, textInput(traits, gun.name ?? "", rename))}
      ${entryOf(context, gun.type) ? nothing : this.#retyping(gun)}
      <span class="sa-hint">${t("gun.modifiers")}</span>
      ${own.length > 0 ? html`<div class="sa-inline">${modifierChips(context, own, keep)}</div>` : nothing}
      ${modifierForm(context, [{ id: "add-gun-modifier", label: t("modifier.add"), add }])}
      ${tools ? this.#linking(tools, view, gun) : nothing}
      ${this.#giving(view, gun)}
    </div>`;
  }

  #labelled(look: Parameters<typeof chooser>[0], use: (value: string) => unknown): unknown {
    if (look.options.length === 0) return nothing;
    return html`<div class="sa-row"><span>${look.label}</span>${chooser(look, use)}</div>`;
  }

  /** Offers another type for a gun whose own has left the armory. */
  #retyping(gun: CarriedGun): unknown {
    const { context } = this;
    const options = armoryOptions(context, context.client.world().catalog?.weapons ?? []);
    const label = context.t("gun.type");
    return this.#labelled(
      { name: "gun-type", label, options, button: ["retype", context.t("gun.set")] },
      (type) => this.#edit(gun, { type }),
    );
  }

  #linking(tools: ActorTools, view: SheetView, { id, ...gun }: CarriedGun): unknown {
    const { context } = this;
    const { t } = context;
    const { sheet, edits } = this.owner;
    const items = tools.items(sheet).sort((a, b) => a.name.localeCompare(b.name));
    if (items.length === 0) return nothing;
    const state = view.states[id];
    const stock = entryOf(context, gun.type)?.stock;
    const words = t("edit.changed", { name: gunName(context, gun) });
    const options = (none: string, some: ItemRef[]) => [
      { value: "", label: none },
      ...some.map((item) => ({ value: item.id, label: itemLabel(item) })),
    ];
    const free = items.filter((item) => item.gun === null || item.gun === id);
    const link = this.#labelled(
      {
        name: "gun-item",
        label: t("gun.item"),
        options: options(
          t("gun.no_item"),
          free.filter(({ quantity }) => quantity !== 0 || stock === "self"),
        ),
        current: state?.item?.id ?? "",
        button: ["link-item", t("gun.link")],
      },
      (item) => edits.make(words, () => tools.link(sheet, id, gun, item || null, stock === "self")),
    );
    if (!stock) return link;
    const counted = free.filter(
      (item) => item.quantity !== null && (!item.gun || stock === "self"),
    );
    const supply = this.#labelled(
      {
        name: "gun-supply",
        label: t(`gun.supply_${stock}`),
        options: options(t("gun.no_item"), counted),
        current: state?.supply?.id ?? "",
        button: ["link-supply", t("gun.link")],
      },
      (item) => edits.make(words, () => tools.setSupply(sheet, id, item || null)),
    );
    return [link, supply];
  }

  #giving(view: SheetView, { id: gun }: CarriedGun): unknown {
    const { context } = this;
    const { t } = context;
    if (!view.token) return html`<p class="sa-hint">${t("gun.no_token")}</p>`;
    const { scene, id: token } = view.token;
    const options = othersByDistance(context, scene, [token]).map(({ id, name }) => ({
      value: id,
      label: name,
    }));
    const off = this.owner.surface.occupied;
    return this.#labelled(
      { name: "receiver", label: t("gun.give_to"), options, button: ["give", t("gun.give")], off },
      (to) => this.owner.send(() => handover(context, { scene, token, gun }, { scene, token: to })),
    );
  }

  #loot(view: SheetView): unknown {
    const { context } = this;
    const { t, sheets } = context;
    if (!view.token) return nothing;
    const { scene, id: by } = view.token;
    const options = othersByDistance(context, scene, [by]).flatMap(({ id: holder, name }) => {
      const guns = sheets.loot(scene, holder);
      const names = numberedNames(guns.map(({ type }) => typeName(context, type)));
      return guns.map(({ id: weapon }, index) => ({
        value: JSON.stringify({ holder, weapon }),
        label: `${name}: ${names[index]}`,
      }));
    });
    const off = this.owner.surface.occupied;
    return this.#labelled(
      { name: "loot", label: t("gun.loot"), options, button: ["take", t("gun.take")], off },
      (chosen) => this.owner.send(() => ({ scene, do: "take", by, options: JSON.parse(chosen) })),
    );
  }

  #adding(catalog: Catalog): unknown {
    const { context } = this;
    const { t } = context;
    const options = armoryOptions(context, catalog.weapons);
    const label = t("settings.armory");
    return chooser(
      { name: "armory", label, options, button: ["add-weapon", t("sheet.add_weapon")] },
      (type) =>
        this.owner.edits.make(
          t("edit.added", { name: typeName(context, type) }),
          this.#saving((guns) => [...guns, newGun(type, guns)]),
        ),
    );
  }

  /** Offers to link the actor's items that are named like a weapon of the armory. */
  #offeredItems(tools: ActorTools, view: SheetView, catalog: Catalog): unknown {
    const { t } = this.context;
    const items = tools.items(this.owner.sheet);
    const weaponOf = namedWeapon(this.context, catalog);
    const supplies = Object.values(view.states).map(({ supply }) => supply?.id);
    // A system may keep an attack beside the weapon, under the same name. Only the weapon is counted.
    const isAttack = ({ name, quantity }: ItemRef) =>
      quantity === null && items.some((other) => other.name === name && other.quantity !== null);
    return items.map((item) => {
      const entry = item.gun === null && !supplies.includes(item.id) && weaponOf(item.name);
      if (!entry || item.quantity === 0 || isAttack(item)) return nothing;
      return html`<div class="sa-note sa-spread" data-item=${item.id}>
        <span>${t("gun.offered", { name: item.name })}</span>
        ${button("use-item", t("gun.use_item"), () => this.#useItem(tools, item, entry))}
      </div>`;
    });
  }

  /** Links an item as a gun: as the sheet's own gun of that type if it has one, or else a new one. */
  #useItem(tools: ActorTools, item: ItemRef, entry: GearEntry): void {
    const { t, say } = this.context;
    const { sheet, edits } = this.owner;
    edits.make(t("edit.linked", { name: item.name }), () => {
      const guns = this.#current();
      const same = guns.find(({ type, item }) => type === entry.id && !item);
      const { id, ...gun } = same ?? newGun(entry.id, guns);
      const name = gun.name ?? (folded(item.name) === folded(say(entry.label)) ? null : item.name);
      return tools.link(sheet, id, { ...gun, name }, item.id, entry.stock === "self");
    });
  }
}
