/** The fire window: one token's shot or full attack, or a mob's volley. */

import { html, nothing } from "lit-html";
import type { ModePreview, Offer, Preview, Prospect } from "../../contracts/wire";
import { refusalNote, type Waivers } from "../action-buttons";
import { trace } from "../cards/trace";
import { type FireRequest, tokenName, type UiContext } from "../context";
import { button, fold, quietButton, segments } from "../controls/buttons";
import { fields, select } from "../controls/fields";
import { errorNote, hint, note } from "../controls/notes";
import { Panel } from "../panel";
import { numberedNames } from "../sheet/guns";
import { outlineOf } from "../walls/aiming";
import { aimRows } from "./aim";
import { LiveShot } from "./live-shot";
import { CoverLines, heightRow, insideRow } from "./map-rows";
import { foreseenTargets, mobAim, mobRows } from "./mob";
import { damageChart, modeTable } from "./odds";
import { ownModifiers } from "./own-modifiers";
import { type FireState, type Shooters, weaponOf } from "./state";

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

export function showShot(context: UiContext, state: FireState): void {
  const open = context.panels.get("fire");
  if (open instanceof FireWindow) open.show(state).focus();
  else new FireWindow(context, state).open();
}

function titleOf(context: UiContext, { mob, scene, shooters }: FireState): string {
  if (mob) return context.t("fire.volley_title", { count: shooters.length });
  return context.t("fire.title", { name: tokenName(context, scene, shooters[0]) });
}

class FireWindow extends Panel {
  #shot: LiveShot;
  /** The selection when last seen. A new one replaces the shooter. */
  #selected = this.context.host.selected().join();
  #lines = new CoverLines(this);

  constructor(context: UiContext, state: FireState) {
    super(context, { id: "fire", title: titleOf(context, state), width: 460, aside: true });
    this.onClose(context.host.onChange(() => this.#followSelection()));
    this.#shot = new LiveShot(this, state, () => this.#redraw());
    this.onClose(() => this.#shot.stop());
    this.onClose(() => this.#lines.view(""));
  }

  show(state: FireState): this {
    this.#shot.stop();
    this.#shot = new LiveShot(this, state, () => this.#redraw());
    this.failure = null;
    this.setTitle(titleOf(this.context, state));
    this.#redraw();
    return this;
  }

  get #state(): FireState {
    return this.#shot.state;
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
    const wall = outlineOf(this.context, state.scene, state.wall);
    this.paint(state.scene, [...shapes, ...wall], shapes.length > 0 ? inside : unmarked);
    this.keepClearOf(state.scene, [...state.shooters, ...state.targets, ...unmarked]);
    this.draw();
  }

  #fire(calls?: Waivers): Promise<void> {
    const shot = this.#shot;
    const done = () => {
      this.context.lastShots.fired(shot.state);
      if (shot === this.#shot) this.close();
    };
    return shot.fire(done, { calls });
  }

  protected view(): unknown {
    const { scene, preview, current, mob } = this.#state;
    const lines = this.#lines.view(scene, mob ? [] : current?.prospect.lines);
    const waiting = this.#shot.unavailable ? nothing : hint(this.context.t("fire.loading"));
    return html`
      <div class="sa-stack">${preview ? this.#body(preview, current, lines) : waiting}</div>
      ${this.footer(this.#buttons(), this.#obstacle())}
    `;
  }

  #body(preview: Preview, current: ModePreview | undefined, lines: unknown): unknown {
    const shot = this.#shot;
    const { context, state } = shot;
    const [usual, rare] = this.#offers(preview);
    if (!current) return html`${note(context.t("fire.no_weapons"))}${usual}${rare}`;
    const { mode, prospect } = current;
    const inputs = fields(context, mode.fields, state.values, (key, to) => shot.setValue(key, to));
    return html`
      ${this.#weapons(preview)}
      ${state.mob ? mobAim(shot) : aimRows(shot)}
      ${heightRow(shot, current)}
      ${modeTable(shot, preview)}
      ${this.#whoseOdds(current)}
      ${state.mob ? mobRows(shot) : damageChart(context, prospect.odds)}
      ${insideRow(shot, prospect)}
      ${inputs.length > 0 ? html`<div class="sa-fields">${inputs}</div>` : nothing}
      ${state.mob ? nothing : this.#trace(prospect)}${lines}
      ${prospect.missing.map(({ text }) => note(context.t("fire.missing", { question: text })))}
      ${usual}${ownModifiers(shot)}${rare}
    `;
  }

  /** Draws the choice of weapon. A mob's are listed by type, since each shooter has its own. */
  #weapons(preview: Preview): unknown {
    const [{ t, say }, state] = [this.context, this.#state];
    const key = state.mob ? "type" : "id";
    const all = state.previews.flatMap(({ weapons }) => weapons);
    const labels = new Map(all.map((gun) => [gun[key], say(gun.label)]));
    const names = numberedNames([...labels.values()]);
    const options = [...labels.keys()].map((value, i) => ({ value, label: names[i] ?? "" }));
    const [wanted, gun] = [state.weapon ?? "", weaponOf(preview)];
    const current = labels.has(wanted) ? wanted : (gun?.[key] ?? "");
    const choose = (id: string) => this.#shot.change(() => state.chooseWeapon(id));
    const label = t("fire.weapon");
    const choice =
      options.length > FEW_WEAPONS
        ? select({ name: "weapon", label }, options, current, choose)
        : segments(label, options, current, choose);
    const notes = state.mob ? null : gun?.notes.map(say).join(" · ");
    return html`<div class="sa-weapons">${choice}${hint(notes)}</div>`;
  }

  /** Says whom the odds are against, where several may be hit. */
  #whoseOdds({ mode, prospect: { odds, targets, wall } }: ModePreview): unknown {
    const [{ context }, { scene, mob, shots }] = [this, this.#state];
    const plain = mode.aims === "token" && !mob && shots.length === 0;
    if (plain || wall || !targets[0] || typeof odds?.hit !== "number") return nothing;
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

  /** Draws the offers for the chosen weapon and for none: the usual ones, and the folded rest. */
  #offers({ offers, weapon }: Preview): unknown[] {
    if (this.#state.mob) return [];
    const crowded = offers.filter(({ offer }) => !offer.options.weapon).length > FEW_OFFERS;
    const fits = (offer: Offer) => (offer.options.weapon ?? weapon) === weapon;
    const isRare = (offer: Offer) =>
      offer.gm_only || offer.fields.length > 0 || (crowded && !offer.options.weapon);
    const usual = this.#shot.offers("offer", (offer) => fits(offer) && !isRare(offer));
    const rare = this.#shot.offers("offer", (offer) => fits(offer) && isRare(offer));
    return [usual, rare === nothing ? rare : fold("more", this.context.t("fire.more"), rare)];
  }

  /** Gives the refusal that the preview foresees. A mob's are in its shooters' rows. */
  get #foreseen(): Prospect["refusal"] | undefined {
    return this.#state.mob ? null : this.#state.current?.prospect.refusal;
  }

  #obstacle(): unknown {
    const shot = this.#shot;
    if (shot.unavailable) return errorNote(shot.unavailable);
    const waive = (calls: Waivers) => this.#fire(calls);
    // An appeal closes the window, so that the shot is not also fired from here.
    const appeal = () => shot.appeal(shot.state.shots, () => this.close());
    const foreseen = this.#foreseen && refusalNote(this.context, this.#foreseen, waive, appeal);
    return shot.actions.refusal(appeal) ?? foreseen;
  }

  #buttons(): unknown {
    const { t, say, openSheet } = this.context;
    const { state, sheet, blocked } = this.#shot;
    const unaimed = state.request() === null;
    const off = blocked || unaimed || Boolean(this.#foreseen);
    const count = state.shots.length;
    const own = state.current?.mode.button;
    const usual = count > 0 ? t("fire.fire_shots", { count }) : t("fire.fire");
    const one = own ? say(own) + (count > 0 ? ` ×${count}` : "") : usual;
    const look = { kind: "primary", focus: true, off } as const;
    return html`
      ${sheet && quietButton("sheet", t("sheet.open"), () => openSheet(sheet))}
      <span class="sa-hint">${unaimed && state.current ? t("fire.needs_target") : nothing}</span>
      ${button("fire", state.mob ? t("fire.volley") : one, () => this.#fire(), look)}
    `;
  }
}
