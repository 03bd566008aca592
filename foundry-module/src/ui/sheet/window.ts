/** The gun sheet. All but the weapons' notes and corrections works without the bridge. */

import { html, nothing } from "lit-html";
import { SidearmError } from "../../contracts/client";
import type { ActorTools, SheetData, SheetId, Sheets, SheetView } from "../../contracts/ui-host";
import type { Catalog, GearEntry, Preview } from "../../contracts/wire";
import { ActionButtons } from "../action-buttons";
import type { UiContext } from "../context";
import { button, section, segments } from "../controls/buttons";
import { checkbox, select } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import { Latest } from "../latest";
import { Panel } from "../panel";
import { numbers, paths } from "./numbers";
import { Presets } from "./presets";

/** A sheet's id may hold anything, and a window's must suit an element. */
const serials = new Map<SheetId, number>();

const hasActors = (sheets: Sheets): sheets is Sheets & ActorTools => "presets" in sheets;

export function openSheet(context: UiContext, sheet: SheetId): void {
  const view = context.sheets.read(sheet);
  if (!view) {
    context.host.notify("warn", context.t("sheet.gone"));
    return;
  }
  if (!serials.has(sheet)) serials.set(sheet, serials.size + 1);
  new SheetWindow(context, sheet, view.name).open();
}

class SheetWindow extends Panel {
  #actionButtons = new ActionButtons(this);
  #latest = new Latest(() => this.#load());
  #preview: Preview | null = null;
  #presets: Presets | null = null;
  #adding = "";

  constructor(
    context: UiContext,
    private readonly sheet: SheetId,
    name: string,
  ) {
    const title = context.t("sheet.title", { name });
    super(context, { id: `sheet-${serials.get(sheet)}`, title, width: 520 });
  }

  protected override opened(): void {
    const refresh = () => {
      this.draw();
      this.#latest.refresh();
    };
    this.onClose(this.context.host.onChange(refresh));
    this.onClose(this.context.client.subscribe(refresh));
    this.#latest.refresh();
  }

  async #load(): Promise<void> {
    const { client, sheets } = this.context;
    const token = this.closed ? null : sheets.read(this.sheet)?.token;
    let preview = null;
    try {
      if (token && client.status().state === "ready") {
        preview = await client.preview({ scene: token.scene, do: "shoot", by: token.id }, false);
      }
    } catch (error) {
      // The stored facts are shown instead.
      if (!(error instanceof SidearmError)) throw error;
    }
    this.#preview = preview;
    this.draw();
  }

  async #store(changes: Partial<Omit<SheetData, "values">>): Promise<void> {
    await this.save(() => this.context.sheets.save(this.sheet, changes));
    this.#latest.refresh();
  }

  protected view(): unknown {
    const { t, client, sheets } = this.context;
    const view = sheets.read(this.sheet);
    const { catalog } = client.world();
    if (!view) return html`<p class="sa-note">${t("sheet.gone")}</p>`;
    if (!catalog) {
      return html`<p class="sa-note">${t("sheet.no_ruleset")}</p>
        ${client.isGm ? button("setup", t("setup.title"), this.context.openSettings) : nothing}`;
    }
    return html`
      <div class="sa-stack sa-roomy">
        ${this.#standing(view)}
        ${section(t("sheet.weapons"), this.#weapons(view, catalog))}
        ${catalog.ammo.length > 0 ? this.#ammo(view, catalog.ammo) : nothing}
        ${section(t("sheet.numbers"), numbers(this, this.sheet, view, catalog.sheet))}
        ${section(t("sheet.modifiers"), this.#modifiers(view))}
        ${this.#actorTools(view, catalog)}
      </div>
      <footer class="sa-stack">${this.alerts()}${this.#actionButtons.refusal()}</footer>
    `;
  }

  #actorTools(view: SheetView, catalog: Catalog): unknown {
    const { sheets, client } = this.context;
    if (!client.isGm || !hasActors(sheets)) return nothing;
    this.#presets ??= new Presets(this, sheets, this.sheet);
    return html`<div class="sa-stack">
      ${paths(this, sheets, view, catalog.sheet)}${this.#presets.view()}
    </div>`;
  }

  #standing({ token }: SheetView): unknown {
    if (!token) return nothing;
    const { t, say, sheets, client } = this.context;
    const { scene, id } = token;
    const off = !client.isGm;
    const sides = sheets.sides().map(({ value, label }) => ({ value, label: say(label) }));
    const setSide = (side: string) => this.save(() => sheets.setSide(scene, id, side));
    const setFlat = (on: boolean | null) => this.save(() => sheets.setFlatFooted(scene, id, on));
    const flat = [
      { value: null, label: t("sheet.flat_footed_auto") },
      { value: true, label: t("sheet.flat_footed") },
      { value: false, label: t("sheet.flat_footed_not") },
    ];
    const usesFlat = client.world().catalog?.token_flags?.includes("flat_footed");
    const reset = () =>
      this.save(async () => {
        await sheets.setSide(scene, id, null);
        await sheets.setFlatFooted(scene, id, null);
      });
    const look = { kind: "quiet", name: t("sheet.reset_standing") } as const;
    return html`<div class="sa-inline sa-options">
      ${segments(t("sheet.side"), sides, token.side, setSide, off)}
      ${usesFlat ? segments(t("sheet.flat_footed"), flat, token.flatFooted, setFlat, off) : nothing}
      ${off ? nothing : button("reset-standing", "↺", reset, look)}
    </div>`;
  }

  #weapons(view: SheetView, catalog: Catalog): unknown {
    const { t, say } = this.context;
    const carried = view.data.weapons;
    const item = (id: string) => {
      const entry = catalog.weapons.find((weapon) => weapon.id === id);
      const name = entry ? say(entry.label) : id;
      const notes = this.#preview?.weapons.find((weapon) => weapon.id === id)?.notes ?? [];
      const remove = () => this.#store({ weapons: carried.filter((other) => other !== id) });
      const look = { kind: "quiet", name: t("common.remove", { name }) } as const;
      return html`<li data-weapon=${id}>
        <b>${name}</b>
        <span class="sa-hint">${entry ? notes.map(say).join(" · ") : t("sheet.unknown_weapon")}</span>
        ${this.#corrections(view, id)}
        ${view.editable ? button("remove-weapon", "×", remove, look) : nothing}
      </li>`;
    };
    const facts = view.facts.map(
      (fact) => html`<span class="sa-chip" data-fact>${say(fact)}</span>`,
    );
    return html`
      ${carried.length > 0 ? html`<ul class="sa-gear">${carried.map(item)}</ul>` : nothing}
      ${facts.length > 0 ? html`<div class="sa-inline">${facts}</div>` : nothing}
      ${view.editable ? this.#addWeapon(carried, catalog.weapons) : nothing}
      ${this.#corrections(view)}
    `;
  }

  /** A button adds it, since the arrow keys change a list's value on the way to the one wanted. */
  #addWeapon(carried: string[], armory: GearEntry[]): unknown {
    const { t, say } = this.context;
    const options = armory
      .filter(({ id }) => !carried.includes(id))
      .map(({ id, label }) => ({ value: id, label: say(label) }));
    const chosen = (options.find(({ value }) => value === this.#adding) ?? options[0])?.value;
    if (chosen === undefined) return nothing;
    const choose = (id: string) => {
      this.#adding = id;
      this.draw();
    };
    const add = () => this.#store({ weapons: [...carried, chosen] });
    return html`<div class="sa-inline">
      ${select({ name: "armory", label: t("settings.armory") }, options, chosen, choose)}
      ${button("add-weapon", t("sheet.add_weapon"), add)}
    </div>`;
  }

  /** The GM's offers for one weapon, or those that are for none. */
  #corrections({ token }: SheetView, weapon?: string): unknown {
    const all = this.#preview?.offers ?? [];
    const offers = all.filter(({ offer }) => offer.gm_only && offer.options.weapon === weapon);
    if (!token) return nothing;
    return this.#actionButtons.offers(token.scene, token.id, offers, () => this.#latest.refresh());
  }

  #ammo({ data, editable }: SheetView, kinds: GearEntry[]): unknown {
    const { t, say } = this.context;
    const boxes = kinds.map(({ id, label }) => {
      const others = data.ammo.filter((other) => other !== id);
      const traits = { name: `ammo-${id}`, label: say(label), off: !editable };
      return checkbox(traits, data.ammo.includes(id), (on) =>
        this.#store({ ammo: on ? [...others, id] : others }),
      );
    });
    const all = html`<span class="sa-hint">${t("sheet.all_ammo")}</span>`;
    return section(
      t("sheet.ammo"),
      html`<div class="sa-inline sa-options">${boxes}${data.ammo.length === 0 ? all : nothing}</div>`,
    );
  }

  #modifiers({ data, editable }: SheetView): unknown {
    const { context } = this;
    const set = (modifiers: SheetData["modifiers"]) => this.#store({ modifiers });
    const chips = modifierChips(context, data.modifiers, editable ? set : null);
    const form = modifierForm(context, [
      {
        id: "add-standing",
        label: context.t("modifier.add"),
        add: (m) => set([...data.modifiers, m]),
      },
    ]);
    return [
      chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing,
      editable ? form : nothing,
    ];
  }
}
