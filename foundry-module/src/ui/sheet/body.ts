/** What a gun sheet shows, in a window or inside a game system's own sheet. */

import { html, nothing } from "lit-html";
import type { ActionRequest } from "../../contracts/client";
import type { Gear, SheetId, SheetView } from "../../contracts/sheets";
import type { Catalog, GearEntry, Modifier } from "../../contracts/wire";
import { ActionButtons } from "../action-buttons";
import type { UiContext } from "../context";
import { button, section, segments } from "../controls/buttons";
import { checkbox } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import type { Surface } from "../surface";
import { EditLog } from "./edit-log";
import { GunList } from "./gun-list";
import { actorTools } from "./guns";
import { droppedGun, handover } from "./handover";
import { numbers, paths } from "./numbers";
import { OwnPreview } from "./own-preview";
import { Presets } from "./presets";

export class SheetBody {
  readonly #context: UiContext;
  readonly #actionButtons: ActionButtons;
  readonly #edits: EditLog;
  readonly #guns: GunList;
  readonly #preview: OwnPreview;
  #presets: Presets | null = null;
  #following = false;

  constructor(
    private readonly surface: Surface,
    private readonly sheet: SheetId,
  ) {
    this.#context = surface.context;
    this.#actionButtons = new ActionButtons(surface);
    this.#edits = new EditLog(surface);
    this.#preview = new OwnPreview(surface, () => {
      const view = this.#following ? this.#context.sheets.read(sheet) : null;
      return view?.owned ? view.token : null;
    });
    this.#guns = new GunList({
      surface,
      sheet,
      edits: this.#edits,
      preview: () => this.#preview.value,
      corrections: (view, gun) => this.#corrections(view, gun),
      send: (request) => this.#send(request),
    });
  }

  /** Keeps it up to date. Returns a function that stops that. */
  follow(): () => void {
    const refresh = () => {
      this.surface.draw();
      this.#preview.refresh();
    };
    const stops = [this.#context.host.onChange(refresh), this.#context.client.subscribe(refresh)];
    this.#following = true;
    this.#preview.refresh();
    return () => {
      this.#following = false;
      for (const stop of stops) stop();
    };
  }

  /** Sends an action. It does not wait for the new preview, which can take seconds at a busy table. */
  #send(request: () => ActionRequest): void {
    this.surface.attempt(async () =>
      this.#actionButtons.send(request(), () => void this.#preview.refresh()),
    );
  }

  #change(name: string, change: (now: Gear) => Partial<Gear>, how: "make" | "remove" = "make") {
    const { t, sheets } = this.#context;
    this.#edits[how](t("edit.changed", { name }), () => {
      const now = sheets.read(this.sheet)?.data;
      return sheets.save(this.sheet, now ? change(now) : {});
    });
  }

  /** Draws the sheet, with the surface's `alerts` in its footer. */
  view(alerts: unknown): unknown {
    const { t, client, sheets, openSettings } = this.#context;
    const view = sheets.read(this.sheet);
    const { catalog } = client.world();
    if (!view) return html`<p class="sa-note">${t("sheet.gone")}</p>`;
    if (!catalog) {
      return html`<p class="sa-note">${t("sheet.no_ruleset")}</p>
        ${client.isGm ? button("setup", t("setup.title"), openSettings) : nothing}`;
    }
    const locked = view.owned && !view.editable;
    const weapons = [this.#guns.view(view, catalog), this.#state(view)];
    return html`
      <div class="sa-stack sa-roomy" @dragover=${(event: DragEvent) => event.preventDefault()}
        @drop=${(event: DragEvent) => this.#drop(event, view)}>
        ${locked ? html`<p class="sa-note" data-locked>${t("lock.locked")}</p>` : nothing}
        ${this.#standing(view)}
        ${section(t("sheet.weapons"), weapons)}
        ${catalog.ammo.length > 0 ? this.#ammo(view, catalog.ammo) : nothing}
        ${section(t("sheet.numbers"), numbers(this.#context, this.#edits, this.sheet, view, catalog.sheet))}
        ${section(t("sheet.modifiers"), this.#modifiers(view))}
        ${this.#corrections(view)}
        ${this.#actorTools(view, catalog)}
      </div>
      <footer class="sa-stack">${alerts}${this.#actionButtons.refusal()}${this.#edits.view()}</footer>
    `;
  }

  #drop(event: DragEvent, { token }: SheetView): void {
    const held = droppedGun(event);
    if (!held) return;
    event.preventDefault();
    event.stopPropagation();
    if (held.token === token?.id) return;
    this.#send(() =>
      handover(this.#context, held, token && { scene: token.scene, token: token.id }),
    );
  }

  #actorTools(view: SheetView, catalog: Catalog): unknown {
    const tools = actorTools(this.#context);
    if (!this.#context.client.isGm || !tools) return nothing;
    this.#presets ??= new Presets(this.surface, this.#edits, tools, this.sheet);
    return html`<div class="sa-stack">
      ${paths(this.surface, tools, view, catalog.sheet)}${this.#presets.view()}
    </div>`;
  }

  /** Draws the token's side, and whether it is flat-footed. */
  #standing({ token }: SheetView): unknown {
    if (!token) return nothing;
    const { t, say, sheets, client } = this.#context;
    const { scene, id } = token;
    const off = !client.isGm;
    const changed = (name: string) => t("edit.changed", { name });
    const sides = sheets.sides().map(({ value, label }) => ({ value, label: say(label) }));
    const setSide = (side: string | null) =>
      this.#edits.make(changed(t("sheet.side")), () => sheets.setSide(scene, id, side));
    const setFlat = (on: boolean | null) =>
      this.#edits.make(changed(t("sheet.flat_footed")), () => sheets.setFlatFooted(scene, id, on));
    const flat = [
      { value: null, label: t("sheet.flat_footed_auto") },
      { value: true, label: t("sheet.flat_footed") },
      { value: false, label: t("sheet.flat_footed_not") },
    ];
    const usesFlat = client.world().catalog?.token_flags?.includes("flat_footed");
    const reset = () =>
      this.#edits.make(changed(t("sheet.side")), [
        () => sheets.setSide(scene, id, null),
        () => sheets.setFlatFooted(scene, id, null),
      ]);
    const look = { kind: "quiet", name: t("sheet.reset_standing") } as const;
    return html`<div class="sa-inline sa-options">
      ${segments(t("sheet.side"), sides, token.side, setSide, off)}
      ${usesFlat ? segments(t("sheet.flat_footed"), flat, token.flatFooted, setFlat, off) : nothing}
      ${off ? nothing : button("reset-standing", "↺", reset, look)}
    </div>`;
  }

  /** Draws the facts that are about no gun, and the statuses that the game system refused. */
  #state(view: SheetView): unknown {
    const { t, say, knows } = this.#context;
    const tools = actorTools(this.#context);
    const facts = view.facts
      .filter(knows)
      .map((fact) => html`<span class="sa-chip" data-fact>${say(fact)}</span>`);
    const statuses = (tools?.keptStatuses(this.sheet) ?? []).map(({ id, label }) => {
      const look = { kind: "quiet", name: t("common.remove", { name: say(label) }) } as const;
      const drop = () => this.surface.attempt(async () => tools?.dropKeptStatus(this.sheet, id));
      return html`<span class="sa-chip" data-status=${id}>
        ${say(label)}${view.editable ? button("remove-status", "×", drop, look) : nothing}
      </span>`;
    });
    const chips = [...facts, ...statuses];
    return chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing;
  }

  /** Draws the GM's offers for one gun, or for none, less those that need a target. */
  #corrections({ token }: SheetView, weapon?: string): unknown {
    const all = this.#preview.value?.offers.filter(({ prospect }) => !prospect.unaimed) ?? [];
    const offers = all.filter(({ offer }) => offer.gm_only && offer.options.weapon === weapon);
    if (!token) return nothing;
    return this.#actionButtons.offers(token.scene, token.id, offers, () => this.#preview.refresh());
  }

  #ammo({ data, editable }: SheetView, kinds: GearEntry[]): unknown {
    const { t, say } = this.#context;
    const boxes = kinds.map(({ id, label }) => {
      const traits = { name: `ammo-${id}`, label: say(label), off: !editable };
      return checkbox(traits, data.ammo.includes(id), (on) =>
        this.#change(t("sheet.ammo"), ({ ammo }) => ({
          ammo: [...ammo.filter((other) => other !== id), ...(on ? [id] : [])],
        })),
      );
    });
    const all = html`<span class="sa-hint">${t("sheet.all_ammo")}</span>`;
    return section(
      t("sheet.ammo"),
      html`<div class="sa-inline sa-options">${boxes}${data.ammo.length === 0 ? all : nothing}</div>`,
    );
  }

  #modifiers({ data, editable }: SheetView): unknown {
    const context = this.#context;
    const { t } = context;
    const name = t("sheet.modifiers");
    const add = (one: Modifier) =>
      this.#change(name, (now) => ({ modifiers: [...now.modifiers, one] }));
    const keep = (modifiers: Modifier[]) => this.#change(name, () => ({ modifiers }), "remove");
    const chips = modifierChips(context, data.modifiers, editable ? keep : null);
    const form = modifierForm(context, [{ id: "add-standing", label: t("modifier.add"), add }]);
    return [
      chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing,
      editable ? form : nothing,
    ];
  }
}
