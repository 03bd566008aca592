/** The fire window: one token's shot, or a mob's volley. */

import { html, nothing } from "lit-html";
import type { Appeal } from "../../contracts/client";
import type { Point } from "../../contracts/ui-host";
import type { ModePreview, Modifier, OfferPreview, Preview } from "../../contracts/wire";
import { Orders, refusalNote } from "../action-buttons";
import { trace } from "../cards/lines";
import { explain, type FireRequest, type Kit, tokenName } from "../context";
import { button, fold, segments } from "../controls/buttons";
import { fields, select } from "../controls/fields";
import { modifierChips, modifierForm } from "../controls/modifiers";
import { Latest } from "../latest";
import { Panel } from "../panel";
import { aimRow } from "./aim";
import { damageChart, modeRows, oddsTable } from "./odds";
import { Choice } from "./state";

/** With more weapons than this, they go in a list. */
const FEW_WEAPONS = 4;
/** With more actions than this that need no weapon, those are folded away. */
const FEW_OFFERS = 2;
const PAUSED = { key: "sidearm.link.paused", values: {} };

export function openFire(kit: Kit, request: FireRequest = {}): void {
  const scene = request.scene ?? kit.stage.scene();
  const [first, ...rest] = request.tokens ?? kit.stage.selected();
  if (!scene || !first) {
    kit.stage.notify("warn", kit.t("fire.select_first"));
    return;
  }
  show(kit, new Choice(kit, scene, [first, ...(kit.client.isGm ? rest : [])], request));
}

export function openAppeal(kit: Kit, appeal: Appeal): void {
  show(kit, Choice.of(kit, appeal));
}

function show(kit: Kit, choice: Choice): void {
  const open = kit.panels.get("fire");
  if (open instanceof FireWindow) open.show(choice);
  else new FireWindow(kit, choice).open();
}

function titleOf(kit: Kit, { mob, scene, shooters }: Choice): string {
  if (mob) return kit.t("fire.volley_title", { count: shooters.length });
  return kit.t("fire.title", { name: tokenName(kit, scene, shooters[0]) });
}

class FireWindow extends Panel {
  #orders = new Orders(this);
  #latest = new Latest(() => this.#load());
  /** Why there is no preview. */
  #unavailable: string | null = null;
  /** The host's targets when last seen. A change there replaces those chosen here. */
  #targeted: string | null = null;

  constructor(
    kit: Kit,
    private choice: Choice,
  ) {
    super(kit, { id: "fire", title: titleOf(kit, choice), width: 460, aside: true });
  }

  show(choice: Choice): void {
    this.choice = choice;
    this.#targeted = null;
    this.setTitle(titleOf(this.kit, choice));
    this.#change(() => this.#follow());
    this.focus();
  }

  protected override opened(): void {
    this.onClose(this.kit.stage.onChange(() => this.#follow()));
    this.onClose(
      this.kit.client.subscribe(({ kind }) => {
        if (kind === "status" || kind === "world" || kind === "applied") this.#latest.refresh();
      }),
    );
    this.#follow();
  }

  #follow(): void {
    const { stage } = this.kit;
    const targeted = stage.scene() === this.choice.scene ? stage.targeted() : [];
    if (targeted.join() !== this.#targeted) {
      const cameAimed = this.#targeted === null && (this.choice.at || this.choice.targets[0]);
      this.#targeted = targeted.join();
      this.#orders.forget();
      if (!cameAimed) Object.assign(this.choice, { targets: targeted, at: null });
    }
    this.#latest.refresh();
  }

  async #load(): Promise<void> {
    const { choice } = this;
    if (this.closed) return;
    try {
      await choice.load(!this.picking);
      const { client, say } = this.kit;
      this.#unavailable = client.world().paused ? say(PAUSED) : null;
    } catch (error) {
      this.#unavailable = explain(this.kit, error);
    }
    this.#redraw();
  }

  #redraw(): void {
    if (this.closed) return;
    const { choice } = this;
    const aimed = choice.previews.flatMap((preview) => choice.modeOf(preview)?.prospect ?? []);
    const shapes = aimed.flatMap(({ area }) => area ?? []);
    const inside = aimed.flatMap(({ area, targets }) => (area ? targets : []));
    // The host marks its own targets, but not one chosen from the list here.
    const unmarked = choice.targets.filter((id) => !this.kit.stage.targeted().includes(id));
    this.paint(choice.scene, shapes, shapes.length > 0 ? inside : unmarked);
    this.draw();
  }

  #change(edit: (choice: Choice) => unknown): void {
    edit(this.choice);
    this.failure = null;
    this.#orders.forget();
    this.#latest.refresh();
    this.#redraw();
  }

  #place(at: Point | null): void {
    this.#change((choice) => Object.assign(choice, { at }));
  }

  async #pickSquare(): Promise<void> {
    const before = this.choice.at;
    // Half squares are fine enough for any grid, and spare a preview for every pixel.
    const cell = (point: Point | null) => point?.map((n) => Math.floor(n * 2)).join();
    const picked = await this.pick(this.choice.scene, (point) => {
      if (cell(point) !== cell(this.choice.at)) this.#place(point);
    });
    this.#place(picked ?? before);
  }

  #fire(calls?: Record<string, true>): Promise<void> {
    return this.attempt(async () => {
      await this.#latest.settled();
      const { choice } = this;
      const order = choice.order();
      if (!order || this.#unavailable || this.closed) return;
      await this.#orders.send({ ...order, calls }, () => {
        choice.remember();
        if (choice === this.choice) this.close();
      });
    });
  }

  /** The window closes, so that the shot is not also fired from here. */
  #appeal = (): Promise<void> =>
    this.attempt(async () => {
      const { client, stage, t } = this.kit;
      await client.appeal(this.choice.appeal);
      stage.notify("info", t("appeal.sent"));
      this.choice.remember();
      this.close();
    });

  protected view(): unknown {
    const { preview, current } = this.choice;
    return html`
      <div class="sa-stack">${preview ? this.#body(preview, current) : this.#waiting()}</div>
      <footer class="sa-stack">${this.alerts()}${this.#obstacle()}${this.#buttons()}</footer>
    `;
  }

  #waiting(): unknown {
    return this.#unavailable ? nothing : html`<p class="sa-hint">${this.kit.t("fire.loading")}</p>`;
  }

  #body(preview: Preview, current: ModePreview | undefined): unknown {
    const { kit, choice } = this;
    if (!current) {
      return html`<p class="sa-note">${kit.t("fire.no_weapons")}</p>${this.#offers(preview, false)}`;
    }
    const { mode, prospect } = current;
    const choose = (id: string) => {
      choice.mode = id;
      this.#orders.forget();
      this.#redraw();
    };
    const inputs = fields(kit, mode.fields, choice.values, (key, value) =>
      this.#change(({ values }) => Object.assign(values, { [key]: value })),
    );
    return html`
      ${this.#weapons(preview)}
      ${aimRow(kit, choice, {
        target: (targets) => this.#change(() => Object.assign(choice, { targets, at: null })),
        place: (at) => this.#place(at),
        pick: () => this.#pickSquare(),
      })}
      ${oddsTable(kit, kit.t("fire.mode"), modeRows(kit, preview.modes, current, choose))}
      ${choice.mob ? this.#mob() : damageChart(kit, prospect.odds)}
      ${this.#inside(current)}
      ${inputs.length > 0 ? html`<div class="sa-fields">${inputs}</div>` : nothing}
      ${prospect.trace.length > 0 && !choice.mob ? trace(kit, prospect.trace) : nothing}
      ${prospect.missing.map(
        ({ text }) => html`<p class="sa-note">${kit.t("fire.missing", { question: text })}</p>`,
      )}
      ${this.#offers(preview, false)}${this.#modifiers()}${this.#offers(preview, true)}
    `;
  }

  #weapons({ weapons, weapon }: Preview): unknown {
    const { t, say } = this.kit;
    const all = this.choice.previews.flatMap((preview) => preview.weapons);
    const labels = new Map(all.map(({ id, label }) => [id, say(label)]));
    const options = [...labels].map(([value, label]) => ({ value, label }));
    const wanted = this.choice.weapon ?? "";
    const current = labels.has(wanted) ? wanted : (weapon ?? "");
    const choose = (id: string) => this.#change((choice) => choice.chooseWeapon(id));
    const notes = this.choice.mob ? [] : (weapons.find(({ id }) => id === weapon)?.notes ?? []);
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
    const { kit, choice } = this;
    const rows = choice.shooters.map((id, index) => {
      const preview = choice.previews[index];
      const weapon = preview?.weapons.find(({ id }) => id === preview.weapon);
      const head = html`${tokenName(kit, choice.scene, id)}
        <small class="sa-hint">${weapon ? kit.say(weapon.label) : nothing}</small>`;
      return { id, head, prospect: choice.modeOf(preview)?.prospect };
    });
    return oddsTable(kit, kit.t("fire.shooter"), rows);
  }

  #inside({ prospect }: ModePreview): unknown {
    if (!prospect.area) return nothing;
    const { t, stage } = this.kit;
    const known = stage.tokens(this.choice.scene);
    const names = known.filter(({ id }) => prospect.targets.includes(id)).map(({ name }) => name);
    return html`<div class="sa-inline" data-inside>
      <span class="sa-hint">${t(names.length > 0 ? "fire.inside" : "fire.nobody_inside")}</span>
      ${names.map((name) => html`<span class="sa-chip">${name}</span>`)}
    </div>`;
  }

  #sheet() {
    const { scene, shooters, mob } = this.choice;
    return mob ? null : this.kit.sheets.ofToken(scene, shooters[0]);
  }

  #modifiers(): unknown {
    const { kit, choice } = this;
    const sheet = this.#sheet();
    const view = sheet === null ? null : kit.sheets.read(sheet);
    const standing = view?.data.modifiers ?? [];
    const setOnce = (once: Modifier[]) => this.#change(() => Object.assign(choice, { once }));
    const setStanding = async (modifiers: Modifier[]) => {
      if (sheet !== null) await this.save(() => kit.sheets.save(sheet, { modifiers }));
      this.#latest.refresh();
    };
    const way = (id: "once" | "standing", list: Modifier[], set: typeof setOnce) => ({
      id: `add-${id}`,
      label: kit.t(`modifier.${id}`),
      add: (modifier: Modifier) => set([...list, modifier]),
    });
    const ways = [way("once", choice.once, setOnce)];
    if (view?.editable) ways.push(way("standing", standing, setStanding));
    const chips = [
      ...modifierChips(kit, standing, view?.editable ? setStanding : null),
      ...modifierChips(kit, choice.once, setOnce),
    ];
    return fold("modifiers", kit.t("modifier.heading"), [
      chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing,
      modifierForm(kit, ways),
    ]);
  }

  /** Those of the chosen weapon, and those of none. What takes more than a click is folded. */
  #offers({ offers, weapon }: Preview, folded: boolean): unknown {
    const { scene, shooters, mob } = this.choice;
    const crowded = offers.filter(({ offer }) => !offer.options.weapon).length > FEW_OFFERS;
    const rare = ({ offer }: OfferPreview) =>
      offer.gm_only || offer.fields.length > 0 || (crowded && !offer.options.weapon);
    const some = offers
      .filter(({ offer }) => (offer.options.weapon ?? weapon) === weapon)
      .filter((each) => folded === rare(each));
    if (mob || some.length === 0) return nothing;
    const list = this.#orders.offers(scene, shooters[0], some, () => this.#latest.refresh());
    return folded ? fold("more", this.kit.t("fire.more"), list) : list;
  }

  #obstacle(): unknown {
    if (this.#unavailable) {
      return html`<p class="sa-note sa-bad" role="alert">${this.#unavailable}</p>`;
    }
    const foreseen = this.choice.mob ? null : this.choice.current?.prospect.refusal;
    const waive = (calls: Record<string, true>) => this.#fire(calls);
    const note = foreseen ? refusalNote(this.kit, foreseen, waive, this.#appeal) : nothing;
    return this.#orders.refusal(this.#appeal) ?? note;
  }

  #buttons(): unknown {
    const { kit, choice } = this;
    const prospect = choice.current?.prospect;
    const refused = !choice.mob && Boolean(prospect?.refusal);
    const occupied = this.busy || this.picking;
    const off = occupied || refused || !choice.order() || this.#unavailable !== null;
    const sheet = this.#sheet();
    const toSheet = (id: string) =>
      button("sheet", kit.t("sheet.open"), () => kit.openSheet(id), { kind: "quiet" });
    return html`<div class="sa-actions">
      ${sheet === null ? nothing : toSheet(sheet)}
      <span class="sa-hint">${prospect?.unaimed ? kit.t("fire.needs_target") : nothing}</span>
      ${button("fire", kit.t(choice.mob ? "fire.volley" : "fire.fire"), () => this.#fire(), {
        kind: "primary",
        focus: true,
        off,
      })}
    </div>`;
  }
}
