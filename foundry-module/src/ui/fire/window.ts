/** The fire window: one token's shot or full attack, or a mob's volley. */

import { html, nothing } from "lit-html";
import type { Appeal } from "../../contracts/client";
import type { Scalar } from "../../contracts/ui-host";
import type { ModePreview, OfferPreview, Preview, Prospect } from "../../contracts/wire";
import { refusalNote } from "../action-buttons";
import { trace } from "../cards/trace";
import { type FireRequest, tokenName, type UiContext } from "../context";
import { button, fold, segments } from "../controls/buttons";
import { fields, select } from "../controls/fields";
import { Panel } from "../panel";
import { numberedNames } from "../sheet/guns";
import { aimRows } from "./aim";
import { LiveShot } from "./live-shot";
import { CoverLines, heightRow } from "./map-rows";
import { foreseenTargets, mobAim, mobRows } from "./mob";
import { damageChart, modeRows, oddsTable } from "./odds";
import { ownModifiers } from "./own-modifiers";
import { FireState, type Shooters, weaponOf } from "./state";

/** With more weapons than this, they go in a list. */
const FEW_WEAPONS = 4;
/** With more actions than this that need no weapon, those are folded away. */
const FEW_OFFERS = 2;

/** Gives these tokens, or else the selected ones. Only a GM fires several at once. */
export function shootersOf({ client, host }: UiContext, tokens?: string[]): Shooters | null {
  const [first, ...rest] = tokens ?? host.selected();
  return first ? [first, ...(client.isGm ? rest : [])] : null;
}

/** Starts a shot from the shooter's last choice. With no shooter, it says so and gives null. */
export function beginShot(context: UiContext, request: FireRequest): FireState | null {
  const scene = request.scene ?? context.host.scene();
  const shooters = shootersOf(context, request.tokens);
  if (scene && shooters) return context.lastShots.begin(scene, shooters, request);
  context.host.notify("warn", context.t("fire.select_first"));
  return null;
}

export function openFire(context: UiContext, request: FireRequest = {}): void {
  const state = beginShot(context, request);
  if (state) showShot(context, state);
}

export function openAppeal(context: UiContext, appeal: Appeal): void {
  showShot(context, FireState.of(appeal));
}

export function showShot(context: UiContext, state: FireState): void {
  const open = context.panels.get("fire");
  if (!(open instanceof FireWindow)) {
    new FireWindow(context, state).open();
    return;
  }
  open.show(state);
  open.focus();
}

function titleOf(context: UiContext, { mob, scene, shooters }: FireState): string {
  if (mob) return context.t("fire.volley_title", { count: shooters.length });
  return context.t("fire.title", { name: tokenName(context, scene, shooters[0]) });
}

class FireWindow extends Panel {
  #shot: LiveShot;
  /** The selection when last seen. A new one replaces the shooter. */
  #selected = "";
  #lines = new CoverLines(this.context, () => this.draw());

  constructor(context: UiContext, state: FireState) {
    super(context, { id: "fire", title: titleOf(context, state), width: 460, aside: true });
    this.#selected = context.host.selected().join();
    this.onClose(context.host.onChange(() => this.#followSelection()));
    this.#shot = this.#watch(state);
    this.onClose(() => this.#shot.stop());
    this.onClose(() => this.#lines.clear());
  }

  show(state: FireState): void {
    this.#shot.stop();
    this.#shot = this.#watch(state);
    this.failure = null;
    this.setTitle(titleOf(this.context, state));
    this.#redraw();
  }

  get #state(): FireState {
    return this.#shot.state;
  }

  #watch(state: FireState): LiveShot {
    return new LiveShot(this, state, { changed: () => this.#redraw() });
  }

  #followSelection(): void {
    const { host, lastShots } = this.context;
    const [scene, shooters, before] = [host.scene(), shootersOf(this.context), this.#selected];
    this.#selected = host.selected().join();
    if (!scene || !shooters || this.#selected === before) return;
    const same = scene === this.#state.scene && shooters.join() === this.#state.shooters.join();
    if (!same) this.show(lastShots.begin(scene, shooters));
  }

  #redraw(): void {
    if (this.closed) return;
    const state = this.#state;
    const aimed = state.previews.flatMap((preview) => state.modeOf(preview)?.prospect ?? []);
    const shapes = aimed.flatMap(({ area }) => area ?? []);
    const inside = aimed.flatMap(({ area, targets }) => (area ? targets : []));
    // The host marks the user's targets, but not those that the rules pick for a mob.
    const picked = state.mob ? Object.values(foreseenTargets(state)) : [];
    const unmarked = picked.filter((id) => !state.targets.includes(id));
    this.paint(state.scene, shapes, shapes.length > 0 ? inside : unmarked);
    this.keepClearOf(state.scene, [...state.shooters, ...state.targets, ...unmarked]);
    this.draw();
  }

  #fire(calls?: Record<string, true>): Promise<void> {
    const shot = this.#shot;
    const done = () => {
      this.context.lastShots.fired(shot.state);
      if (shot === this.#shot) this.close();
    };
    return shot.fire(done, { calls });
  }

  protected view(): unknown {
    const { scene, preview, current, mob } = this.#state;
    const lines = this.#lines.view(scene, mob ? undefined : current?.prospect);
    return html`
      <div class="sa-stack">${preview ? this.#body(preview, current, lines) : this.#waiting()}</div>
      <footer class="sa-stack">${this.alerts()}${this.#obstacle()}${this.#buttons()}</footer>
    `;
  }

  #waiting(): unknown {
    if (this.#shot.unavailable) return nothing;
    return html`<p class="sa-hint">${this.context.t("fire.loading")}</p>`;
  }

  #body(preview: Preview, current: ModePreview | undefined, lines: unknown): unknown {
    const [{ context }, shot, state] = [this, this.#shot, this.#state];
    if (!current) {
      return html`<p class="sa-note">${context.t("fire.no_weapons")}</p>
        ${this.#offers(preview, false)}${this.#offers(preview, true)}`;
    }
    const { mode, prospect } = current;
    const choose = (id: string) => shot.change(() => state.chooseMode(id));
    const set = (key: string, value: Scalar | null) =>
      shot.change(({ values }) => Object.assign(values, { [key]: value }));
    const inputs = fields(context, mode.fields, state.values, set);
    const { height } = state.values;
    const chosenHeight = mode.aims === "point" && typeof height === "number" ? height : null;
    return html`
      ${this.#weapons(preview)}
      ${(state.mob ? mobAim : aimRows)(context, shot)}
      ${heightRow(context, prospect, chosenHeight, (to) => set("height", to))}
      ${oddsTable(context, context.t("fire.mode"), modeRows(context, preview.modes, current, choose))}
      ${this.#whoseOdds(current)}
      ${state.mob ? mobRows(context, shot) : damageChart(context, prospect.odds)}
      ${this.#inside(prospect)}
      ${inputs.length > 0 ? html`<div class="sa-fields">${inputs}</div>` : nothing}
      ${state.mob ? nothing : this.#trace(prospect)}${lines}
      ${prospect.missing.map(
        ({ text }) => html`<p class="sa-note">${context.t("fire.missing", { question: text })}</p>`,
      )}
      ${this.#offers(preview, false)}${ownModifiers(this, shot, this.#sheet())}
      ${this.#offers(preview, true)}
    `;
  }

  /** Draws the choice of weapon. A mob's are listed by type, since each shooter has its own. */
  #weapons(preview: Preview): unknown {
    const [{ t, say }, state] = [this.context, this.#state];
    const key = state.mob ? "type" : "id";
    const all = state.previews.flatMap(({ weapons }) => weapons);
    const labels = new Map(all.map((gun) => [gun[key], say(gun.label)]));
    const names = numberedNames([...labels.values()]);
    const options = [...labels.keys()].map((value, index) => ({
      value,
      label: names[index] ?? "",
    }));
    const [wanted, gun] = [state.weapon ?? "", weaponOf(preview)];
    const current = labels.has(wanted) ? wanted : (gun?.[key] ?? "");
    const choose = (id: string) => this.#shot.change(() => state.chooseWeapon(id));
    const label = t("fire.weapon");
    return html`<div class="sa-weapons">
      ${
        options.length > FEW_WEAPONS
          ? select({ name: "weapon", label }, options, current, choose)
          : segments(label, options, current, choose)
      }
      <p class="sa-hint">${state.mob ? "" : gun?.notes.map(say).join(" · ")}</p>
    </div>`;
  }

  /** Says whom the odds are against, where several may be hit. */
  #whoseOdds({ mode, prospect: { odds, targets } }: ModePreview): unknown {
    const [{ context }, { scene, mob, shots }] = [this, this.#state];
    const plain = mode.aims === "token" && !mob && shots.length === 0;
    if (plain || !targets[0] || typeof odds?.hit !== "number") return nothing;
    const name = tokenName(context, scene, targets[0]);
    const words = context.t(shots.length > 0 ? "odds.first_shot" : "odds.against", { name });
    return html`<p class="sa-hint" data-against>${words}</p>`;
  }

  #trace({ trace: lines, total }: Prospect): unknown {
    if (lines.length === 0) return nothing;
    const { t, number } = this.context;
    const summed = total !== null && lines.some(({ kind }) => kind === "modifier");
    const sum = (value: number) => html`<p class="sa-spread sa-sum" data-total>
      <span>${t("fire.total")}</span> <b>${number(value, true)}</b>
    </p>`;
    return html`<div>${trace(this.context, lines)}${summed ? sum(total) : nothing}</div>`;
  }

  #inside({ area, targets }: Prospect): unknown {
    if (!area) return nothing;
    const { t, host } = this.context;
    const known = host.tokens(this.#state.scene);
    const names = known.filter(({ id }) => targets.includes(id)).map(({ name }) => name);
    return html`<div class="sa-inline" data-inside>
      <span class="sa-hint">${t(names.length > 0 ? "fire.inside" : "fire.nobody_inside")}</span>
      ${names.map((name) => html`<span class="sa-chip">${name}</span>`)}
    </div>`;
  }

  #sheet() {
    const { scene, shooters, mob } = this.#state;
    return mob ? null : this.context.sheets.ofToken(scene, shooters[0]);
  }

  /** Draws the offers for the chosen weapon and for none: the plain ones, or the folded rest. */
  #offers({ offers, weapon }: Preview, folded: boolean): unknown {
    const [shot, { scene, shooters, mob }] = [this.#shot, this.#state];
    const crowded = offers.filter(({ offer }) => !offer.options.weapon).length > FEW_OFFERS;
    const rare = ({ offer }: OfferPreview) =>
      offer.gm_only || offer.fields.length > 0 || (crowded && !offer.options.weapon);
    const some = offers
      .filter(({ offer }) => (offer.options.weapon ?? weapon) === weapon)
      .filter((each) => folded === rare(each));
    if (mob || some.length === 0) return nothing;
    const list = shot.actions.offers(scene, shooters[0], some, () => shot.refresh());
    return folded ? fold("more", this.context.t("fire.more"), list) : list;
  }

  #obstacle(): unknown {
    const shot = this.#shot;
    if (shot.unavailable) return shot.unavailableNote();
    const foreseen = shot.state.mob ? null : shot.state.current?.prospect.refusal;
    const waive = (calls: Record<string, true>) => this.#fire(calls);
    // An appeal closes the window, so that the shot is not also fired from here.
    const appeal = () => shot.appeal(() => this.close());
    const note = foreseen ? refusalNote(this.context, foreseen, waive, appeal) : nothing;
    return shot.actions.refusal(appeal) ?? note;
  }

  #buttons(): unknown {
    const [{ t, openSheet }, state] = [this.context, this.#state];
    const refused = !state.mob && Boolean(state.current?.prospect.refusal);
    const unaimed = state.request() === null;
    const off = this.occupied || refused || unaimed || this.#shot.unavailable !== null;
    const sheet = this.#sheet();
    const toSheet = (id: string) =>
      button("sheet", t("sheet.open"), () => openSheet(id), { kind: "quiet" });
    const count = state.shots.length;
    const one = count > 0 ? t("fire.fire_shots", { count }) : t("fire.fire");
    const look = { kind: "primary", focus: true, off } as const;
    return html`<div class="sa-actions">
      ${sheet === null ? nothing : toSheet(sheet)}
      <span class="sa-hint">${unaimed && state.current ? t("fire.needs_target") : nothing}</span>
      ${button("fire", state.mob ? t("fire.volley") : one, () => this.#fire(), look)}
    </div>`;
  }
}
