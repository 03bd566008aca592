/** The fire window: one token's shot, or a mob's volley. */

import { html, nothing } from "lit-html";
import type { Appeal } from "../../contracts/client";
import type { Point } from "../../contracts/ui-host";
import type { ModePreview, Modifier, OfferPreview, Preview } from "../../contracts/wire";
import { ActionButtons, refusalNote } from "../action-buttons";
import { trace } from "../cards/lines";
import { explain, type FireRequest, tokenName, type UiContext } from "../context";
import { button, fold, segments } from "../controls/buttons";
import { fields, select } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import { Latest } from "../latest";
import { Panel } from "../panel";
import { aimRow } from "./aim";
import { damageChart, modeRows, oddsTable } from "./odds";
import { FireState } from "./state";

/** With more weapons than this, they go in a list. */
const FEW_WEAPONS = 4;
/** With more actions than this that need no weapon, those are folded away. */
const FEW_OFFERS = 2;
const PAUSED = { key: "sidearm.link.paused", values: {} };

export function openFire(context: UiContext, request: FireRequest = {}): void {
  const scene = request.scene ?? context.host.scene();
  const [first, ...rest] = request.tokens ?? context.host.selected();
  if (!scene || !first) {
    context.host.notify("warn", context.t("fire.select_first"));
    return;
  }
  show(
    context,
    new FireState(context, scene, [first, ...(context.client.isGm ? rest : [])], request),
  );
}

export function openAppeal(context: UiContext, appeal: Appeal): void {
  show(context, FireState.of(context, appeal));
}

function show(context: UiContext, state: FireState): void {
  const open = context.panels.get("fire");
  if (open instanceof FireWindow) open.show(state);
  else new FireWindow(context, state).open();
}

function titleOf(context: UiContext, { mob, scene, shooters }: FireState): string {
  if (mob) return context.t("fire.volley_title", { count: shooters.length });
  return context.t("fire.title", { name: tokenName(context, scene, shooters[0]) });
}

class FireWindow extends Panel {
  #actionButtons = new ActionButtons(this);
  #latest = new Latest(() => this.#load());
  /** Why there is no preview. */
  #unavailable: string | null = null;
  /** The host's targets when last seen. A change there replaces those chosen here. */
  #targeted: string | null = null;

  constructor(
    context: UiContext,
    private state: FireState,
  ) {
    super(context, { id: "fire", title: titleOf(context, state), width: 460, aside: true });
  }

  show(state: FireState): void {
    this.state = state;
    this.#targeted = null;
    this.setTitle(titleOf(this.context, state));
    this.#change(() => this.#follow());
    this.focus();
  }

  protected override opened(): void {
    this.onClose(this.context.host.onChange(() => this.#follow()));
    this.onClose(
      this.context.client.subscribe(({ kind }) => {
        if (kind === "status" || kind === "world" || kind === "applied") this.#latest.refresh();
      }),
    );
    this.#follow();
  }

  #follow(): void {
    const { host } = this.context;
    const targeted = host.scene() === this.state.scene ? host.targeted() : [];
    if (targeted.join() !== this.#targeted) {
      const cameAimed = this.#targeted === null && (this.state.at || this.state.targets[0]);
      this.#targeted = targeted.join();
      this.#actionButtons.forget();
      if (!cameAimed) Object.assign(this.state, { targets: targeted, at: null });
    }
    this.#latest.refresh();
  }

  async #load(): Promise<void> {
    const { state } = this;
    if (this.closed) return;
    try {
      await state.load(!this.picking);
      const { client, say } = this.context;
      this.#unavailable = client.world().paused ? say(PAUSED) : null;
    } catch (error) {
      this.#unavailable = explain(this.context, error);
    }
    this.#redraw();
  }

  #redraw(): void {
    if (this.closed) return;
    const { state } = this;
    const aimed = state.previews.flatMap((preview) => state.modeOf(preview)?.prospect ?? []);
    const shapes = aimed.flatMap(({ area }) => area ?? []);
    const inside = aimed.flatMap(({ area, targets }) => (area ? targets : []));
    // The host marks its own targets, but not one chosen from the list here.
    const unmarked = state.targets.filter((id) => !this.context.host.targeted().includes(id));
    this.paint(state.scene, shapes, shapes.length > 0 ? inside : unmarked);
    this.draw();
  }

  #change(edit: (state: FireState) => unknown): void {
    edit(this.state);
    this.failure = null;
    this.#actionButtons.forget();
    this.#latest.refresh();
    this.#redraw();
  }

  #place(at: Point | null): void {
    this.#change((state) => Object.assign(state, { at }));
  }

  async #pickSquare(): Promise<void> {
    const before = this.state.at;
    // Half squares are fine enough for any grid, and spare a preview for every pixel.
    const cell = (point: Point | null) => point?.map((n) => Math.floor(n * 2)).join();
    const picked = await this.pick(this.state.scene, (point) => {
      if (cell(point) !== cell(this.state.at)) this.#place(point);
    });
    this.#place(picked ?? before);
  }

  #fire(calls?: Record<string, true>): Promise<void> {
    return this.attempt(async () => {
      await this.#latest.settled();
      const { state } = this;
      const request = state.request();
      if (!request || this.#unavailable || this.closed) return;
      await this.#actionButtons.send({ ...request, calls }, () => {
        state.remember();
        if (state === this.state) this.close();
      });
    });
  }

  /** The window closes, so that the shot is not also fired from here. */
  #appeal = (): Promise<void> =>
    this.attempt(async () => {
      const { client, host, t } = this.context;
      await client.appeal(this.state.appeal);
      host.notify("info", t("appeal.sent"));
      this.state.remember();
      this.close();
    });

  protected view(): unknown {
    const { preview, current } = this.state;
    return html`
      <div class="sa-stack">${preview ? this.#body(preview, current) : this.#waiting()}</div>
      <footer class="sa-stack">${this.alerts()}${this.#obstacle()}${this.#buttons()}</footer>
    `;
  }

  #waiting(): unknown {
    return this.#unavailable
      ? nothing
      : html`<p class="sa-hint">${this.context.t("fire.loading")}</p>`;
  }

  #body(preview: Preview, current: ModePreview | undefined): unknown {
    const { context, state } = this;
    if (!current) {
      return html`<p class="sa-note">${context.t("fire.no_weapons")}</p>${this.#offers(preview, false)}`;
    }
    const { mode, prospect } = current;
    const choose = (id: string) => {
      state.mode = id;
      this.#actionButtons.forget();
      this.#redraw();
    };
    const inputs = fields(context, mode.fields, state.values, (key, value) =>
      this.#change(({ values }) => Object.assign(values, { [key]: value })),
    );
    return html`
      ${this.#weapons(preview)}
      ${aimRow(context, state, {
        target: (targets) => this.#change(() => Object.assign(state, { targets, at: null })),
        place: (at) => this.#place(at),
        pick: () => this.#pickSquare(),
      })}
      ${oddsTable(context, context.t("fire.mode"), modeRows(context, preview.modes, current, choose))}
      ${state.mob ? this.#mob() : damageChart(context, prospect.odds)}
      ${this.#inside(current)}
      ${inputs.length > 0 ? html`<div class="sa-fields">${inputs}</div>` : nothing}
      ${prospect.trace.length > 0 && !state.mob ? trace(context, prospect.trace) : nothing}
      ${prospect.missing.map(
        ({ text }) => html`<p class="sa-note">${context.t("fire.missing", { question: text })}</p>`,
      )}
      ${this.#offers(preview, false)}${this.#modifiers()}${this.#offers(preview, true)}
    `;
  }

  #weapons({ weapons, weapon }: Preview): unknown {
    const { t, say } = this.context;
    const all = this.state.previews.flatMap((preview) => preview.weapons);
    const labels = new Map(all.map(({ id, label }) => [id, say(label)]));
    const options = [...labels].map(([value, label]) => ({ value, label }));
    const wanted = this.state.weapon ?? "";
    const current = labels.has(wanted) ? wanted : (weapon ?? "");
    const choose = (id: string) => this.#change((state) => state.chooseWeapon(id));
    const notes = this.state.mob ? [] : (weapons.find(({ id }) => id === weapon)?.notes ?? []);
    const label = t("fire.weapon");
    return html`<div class="sa-weapons">
      ${
        options.length > FEW_WEAPONS
          ? select({ name: "weapon", label }, options, current, choose)
          : segments(label, options, current, choose)
      }
      <p class="sa-hint">${notes.map(say).join(" · ")}</p>
    </div>`;
  }

  #mob(): unknown {
    const { context, state } = this;
    const rows = state.shooters.map((id, index) => {
      const preview = state.previews[index];
      const weapon = preview?.weapons.find(({ id }) => id === preview.weapon);
      const head = html`${tokenName(context, state.scene, id)}
        <small class="sa-hint">${weapon ? context.say(weapon.label) : nothing}</small>`;
      return { id, head, prospect: state.modeOf(preview)?.prospect };
    });
    return oddsTable(context, context.t("fire.shooter"), rows);
  }

  #inside({ prospect }: ModePreview): unknown {
    if (!prospect.area) return nothing;
    const { t, host } = this.context;
    const known = host.tokens(this.state.scene);
    const names = known.filter(({ id }) => prospect.targets.includes(id)).map(({ name }) => name);
    return html`<div class="sa-inline" data-inside>
      <span class="sa-hint">${t(names.length > 0 ? "fire.inside" : "fire.nobody_inside")}</span>
      ${names.map((name) => html`<span class="sa-chip">${name}</span>`)}
    </div>`;
  }

  #sheet() {
    const { scene, shooters, mob } = this.state;
    return mob ? null : this.context.sheets.ofToken(scene, shooters[0]);
  }

  #modifiers(): unknown {
    const { context, state } = this;
    const sheet = this.#sheet();
    const view = sheet === null ? null : context.sheets.read(sheet);
    const standing = view?.data.modifiers ?? [];
    const setOnce = (once: Modifier[]) => this.#change(() => Object.assign(state, { once }));
    const setStanding = async (modifiers: Modifier[]) => {
      if (sheet !== null) await this.save(() => context.sheets.save(sheet, { modifiers }));
      this.#latest.refresh();
    };
    const way = (id: "once" | "standing", list: Modifier[], set: typeof setOnce) => ({
      id: `add-${id}`,
      label: context.t(`modifier.${id}`),
      add: (modifier: Modifier) => set([...list, modifier]),
    });
    const ways = [way("once", state.once, setOnce)];
    if (view?.editable) ways.push(way("standing", standing, setStanding));
    const chips = [
      ...modifierChips(context, standing, view?.editable ? setStanding : null),
      ...modifierChips(context, state.once, setOnce),
    ];
    return fold("modifiers", context.t("modifier.heading"), [
      chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing,
      modifierForm(context, ways),
    ]);
  }

  /** Those of the chosen weapon, and those of none. What takes more than a click is folded. */
  #offers({ offers, weapon }: Preview, folded: boolean): unknown {
    const { scene, shooters, mob } = this.state;
    const crowded = offers.filter(({ offer }) => !offer.options.weapon).length > FEW_OFFERS;
    const rare = ({ offer }: OfferPreview) =>
      offer.gm_only || offer.fields.length > 0 || (crowded && !offer.options.weapon);
    const some = offers
      .filter(({ offer }) => (offer.options.weapon ?? weapon) === weapon)
      .filter((each) => folded === rare(each));
    if (mob || some.length === 0) return nothing;
    const list = this.#actionButtons.offers(scene, shooters[0], some, () => this.#latest.refresh());
    return folded ? fold("more", this.context.t("fire.more"), list) : list;
  }

  #obstacle(): unknown {
    if (this.#unavailable) {
      return html`<p class="sa-note sa-bad" role="alert">${this.#unavailable}</p>`;
    }
    const foreseen = this.state.mob ? null : this.state.current?.prospect.refusal;
    const waive = (calls: Record<string, true>) => this.#fire(calls);
    const note = foreseen ? refusalNote(this.context, foreseen, waive, this.#appeal) : nothing;
    return this.#actionButtons.refusal(this.#appeal) ?? note;
  }

  #buttons(): unknown {
    const { context, state } = this;
    const prospect = state.current?.prospect;
    const refused = !state.mob && Boolean(prospect?.refusal);
    const occupied = this.busy || this.picking;
    const off = occupied || refused || !state.request() || this.#unavailable !== null;
    const sheet = this.#sheet();
    const toSheet = (id: string) =>
      button("sheet", context.t("sheet.open"), () => context.openSheet(id), { kind: "quiet" });
    return html`<div class="sa-actions">
      ${sheet === null ? nothing : toSheet(sheet)}
      <span class="sa-hint">${prospect?.unaimed ? context.t("fire.needs_target") : nothing}</span>
      ${button("fire", context.t(state.mob ? "fire.volley" : "fire.fire"), () => this.#fire(), {
        kind: "primary",
        focus: true,
        off,
      })}
    </div>`;
  }
}
