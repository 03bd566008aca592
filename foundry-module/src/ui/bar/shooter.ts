/** The action bar for one token: its weapons, and a button that fires each mode of the chosen one. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { gunsOf } from "../../contracts/gear";
import type { Shortcut } from "../../contracts/ui-host";
import type {
  FormField,
  ModePreview,
  Preview,
  Prospect,
  WeaponPreview,
} from "../../contracts/wire";
import { tokenName } from "../context";
import { button } from "../controls/buttons";
import { fieldInput } from "../controls/fields";
import { mainTarget } from "../fire/aim";
import { LiveShot } from "../fire/live-shot";
import { percent } from "../fire/odds";
import { FireState, weaponOf } from "../fire/state";
import { showShot } from "../fire/window";
import { entryOf, gunName, numberedNames } from "../sheet/guns";
import type { Surface } from "../surface";

/** What the bar itself keeps from token to token. */
interface ActionBar extends Surface {
  more: boolean;
  showArea(scene: string, prospect?: Prospect): void;
}

export class ShooterBar {
  readonly shot: LiveShot;
  /** The mode whose button has the pointer or the focus. Its area shows on the map. */
  #pointedAt: string | undefined;
  /** The targets of the last order if it was a full attack, for an appeal against its refusal. */
  #shots: string[] = [];

  constructor(
    private readonly bar: ActionBar,
    private readonly state: FireState,
  ) {
    this.shot = new LiveShot(bar, state, {
      changed: () => {
        this.#showArea();
        bar.draw();
      },
      // What was typed for a shot, such as its cover, was meant for that target.
      retargeted: () => {
        state.values = { ammo: state.values.ammo ?? null };
      },
    });
  }

  get loading(): boolean {
    return !this.state.preview && !this.shot.unavailable;
  }

  /** Whether there is nothing to show. A GM sees an unarmed token's bar, for the GM's own actions. */
  get empty(): boolean {
    const { preview } = this.state;
    if (!preview || preview.weapons.length > 0 || this.#unknownGuns().length > 0) return false;
    return !this.bar.context.client.isGm || preview.offers.length === 0;
  }

  stop(): void {
    this.shot.stop();
    this.bar.showArea(this.state.scene);
  }

  repeat({ preview, current, values }: FireState): void {
    const [weapon, mode] = [preview?.weapon ?? undefined, current?.mode.id];
    this.shot.change((state) => Object.assign(state, { weapon, mode, values: { ...values } }));
    this.#forgetSquare();
  }

  /** Forgets the square of a throw, so that the next throw asks for its own. */
  #forgetSquare(): void {
    if (this.state.at) this.shot.change((state) => state.aimAt(state.targets));
  }

  header(): unknown {
    const [{ bar, shot }, { preview, current }] = [this, this.state];
    const { t, say } = bar.context;
    const toggle = () => {
      bar.more = !bar.more;
      bar.draw();
    };
    const off = bar.occupied;
    const pick = button("bar-pick", t("point.pick"), () => shot.pickSquare(), { off });
    return html`
      <span class="sa-hint" data-left>${preview?.left.map(say).join(" · ")}</span>
      ${current ? mainTarget(bar.context, shot, "bar-target") : nothing}
      ${current?.mode.aims === "point" ? pick : nothing}
      ${button("bar-more", t("bar.more"), toggle, { kind: "quiet", pressed: bar.more })}
      ${button("bar-window", t("bar.window"), () => this.#openWindow(), { kind: "quiet" })}
    `;
  }

  rows(): unknown {
    const { preview } = this.state;
    const gun = weaponOf(preview);
    if (!preview || !gun) return nothing;
    const { t } = this.bar.context;
    const point = (event: Event) => this.#pointAt(event);
    const each = (mode: ModePreview) => this.#mode(gun, mode);
    return html`
      <div class="sa-inline sa-guns" role="group" aria-label=${t("fire.weapon")}>
        ${repeat(
          preview.weapons,
          ({ id }) => id,
          (weapon) => this.#weapon(preview, weapon),
        )}
      </div>
      <div class="sa-inline sa-shots" role="group" aria-label=${t("fire.fire")}
        @pointerover=${point} @pointerleave=${point} @focusin=${point} @focusout=${point}>
        <span class="sa-hint">${t("fire.fire")}</span>
        ${repeat(preview.modes, ({ mode }) => `${gun.id} ${mode.id}`, each)}
        ${this.#fullAttack()}${this.state.current?.mode.fields.map((field) => this.#field(field))}
      </div>
    `;
  }

  notes(): unknown {
    const { shot, state } = this;
    const foreseen = state.current?.prospect.refusal;
    const why = foreseen && html`<p class="sa-hint">${this.bar.context.say(foreseen.text)}</p>`;
    const refusal = shot.actions.refusal(() => shot.appeal(() => {}, this.#shots));
    const names = this.#unknownGuns().join(", ");
    const unknown = html`<p class="sa-hint" data-unknown>${this.bar.context.t("bar.unknown_weapons", { names })}</p>`;
    return [
      shot.unavailableNote(),
      names ? unknown : nothing,
      refusal ?? why,
      this.bar.more ? this.#more() : nothing,
    ];
  }

  /** Names the carried guns whose type has left the armory. The rules pass them over. */
  #unknownGuns(): string[] {
    const [{ context }, { scene, shooters }] = [this.bar, this.state];
    const sheet = context.sheets.ofToken(scene, shooters[0]);
    const guns = gunsOf(context.sheets.read(sheet ?? "")?.data);
    return guns.filter(({ type }) => !entryOf(context, type)).map((gun) => gunName(context, gun));
  }

  #openWindow(): void {
    const { scene, shooters, weapon, mode, values, at } = this.state;
    const copy = new FireState(scene, shooters, { weapon, mode });
    showShot(this.bar.context, Object.assign(copy, { values: { ...values }, at }));
  }

  #pointAt({ type, target }: Event): void {
    const left = type === "pointerleave" || type === "focusout";
    const mode = (target as Element).closest<HTMLElement>("[data-mode]")?.dataset.mode;
    this.#pointedAt = left ? undefined : mode;
    this.#showArea();
  }

  #showArea(): void {
    const { scene, preview, current } = this.state;
    const pointed = preview?.modes.find(({ mode }) => mode.id === this.#pointedAt);
    this.bar.showArea(scene, (this.bar.picking ? current : pointed)?.prospect);
  }

  #name(gun: WeaponPreview): string {
    const guns = this.state.preview?.weapons ?? [];
    return (
      numberedNames(guns.map(({ label }) => this.bar.context.say(label)))[guns.indexOf(gun)] ?? ""
    );
  }

  #shortcut(gun: WeaponPreview, chosen?: ModePreview): [Shortcut, string] {
    const { t } = this.bar.context;
    if (!chosen) return [{ weapon: gun.id }, this.#name(gun)];
    const name = t("bar.shortcut", { weapon: this.#name(gun), mode: chosen.mode.label });
    return [{ weapon: gun.id, mode: chosen.mode.id }, name];
  }

  #weapon(preview: Preview, gun: WeaponPreview): unknown {
    const [{ shot, state }, { say, host, lastShots }] = [this, this.bar.context];
    const choose = () => {
      shot.change(() => state.chooseWeapon(gun.id));
      lastShots.keep(state.shooters, { weapon: gun.id, mode: state.mode, ammo: state.values.ammo });
    };
    const badge = gun.badge && html`<small data-badge>${say(gun.badge)}</small>`;
    const look = {
      pressed: gun.id === preview.weapon,
      hint: gun.notes.map(say).join(" · "),
      drag: host.hotbar?.dragData(...this.#shortcut(gun)),
    };
    const quick = preview.offers.filter(
      ({ offer }) => offer.quick && offer.options.weapon === gun.id,
    );
    return html`<span class="sa-gun" data-gun=${gun.id} ?data-unready=${!gun.ready}>
      ${button(`bar-weapon-${gun.id}`, html`${this.#name(gun)} ${badge}`, choose, look)}
      ${shot.actions.offers(state.scene, state.shooters[0], quick, () => shot.refresh(), "bar")}
    </span>`;
  }

  #mode(gun: WeaponPreview, chosen: ModePreview): unknown {
    const [{ mode, prospect }, { context }] = [chosen, this.bar];
    const { odds, refusal, targets } = prospect;
    // Players are not told the chance to hit where it would give a foe's numbers away.
    const column = typeof odds?.hit === "number" ? "hit" : "check";
    const chance = refusal ? null : (odds?.[column] ?? null);
    const main = chosen === this.state.current;
    const against = targets[0] && tokenName(context, this.state.scene, targets[0]);
    const about = [
      chance !== null && context.t(`odds.${column}_hint`),
      column === "hit" && against && context.t("odds.against", { name: against }),
    ];
    const label = html`${context.say(mode.label)}
      ${chance === null ? nothing : html`<b data-odds=${column}>${percent(chance)}</b>`}`;
    const usual = main ? "primary" : undefined;
    return html`<span data-mode=${mode.id}>${button(
      `bar-fire-${mode.id}`,
      label,
      () => this.#fire(chosen, 1),
      {
        kind: refusal ? "dim" : usual,
        focus: main,
        off: this.#off,
        hint: refusal ? context.say(refusal.text) : about.filter(Boolean).join(". "),
        drag: context.host.hotbar?.dragData(...this.#shortcut(gun, chosen)),
      },
    )}</span>`;
  }

  get #off(): boolean {
    return this.bar.occupied || this.shot.unavailable !== null;
  }

  #fullAttack(): unknown {
    const [{ current, mostShots: count }, { t }] = [this.state, this.bar.context];
    if (!current || count < 2) return nothing;
    const fire = () => this.#fire(current, count);
    return button("bar-full-attack", t("fire.full_attack", { count }), fire, {
      kind: current.prospect.refusal ? "dim" : undefined,
      hint: t("bar.full_attack_hint", { mode: current.mode.label }),
      off: this.#off,
    });
  }

  /** Draws the list of ammunition, or a chip for another option that is kept from the last shot. */
  #field(field: FormField): unknown {
    const [{ context }, { values }] = [this.bar, this.state];
    const value = values[field.key] ?? null;
    const set = (to: typeof value) =>
      this.shot.change((s) => Object.assign(s.values, { [field.key]: to }));
    if (field.key === "ammo") return fieldInput(context, { ...field, key: "bar-ammo" }, value, set);
    if (value === null || value === field.default) return nothing;
    const name = context.say(field.label);
    const choice = field.choices.find((each) => each.value === value)?.label;
    const shown =
      field.kind === "flag" ? (value ? "✓" : "✗") : choice ? context.say(choice) : value;
    const look = { kind: "quiet", name: context.t("common.remove", { name }) } as const;
    return html`<span class="sa-chip" data-kept=${field.key}>
      <span>${name}</span> <b>${shown}</b>${button("bar-forget", "×", () => set(null), look)}
    </span>`;
  }

  /** Draws the chosen weapon's other actions, and those that need none. */
  #more(): unknown {
    const [{ bar, shot }, { scene, shooters, preview, current }] = [this, this.state];
    const { host, t } = bar.context;
    const offers = (preview?.offers ?? []).filter(({ offer: { quick, options } }) =>
      options.weapon ? options.weapon === preview?.weapon && !quick : true,
    );
    const [{ hotbar }, gun] = [host, weaponOf(preview)];
    const shortcut = gun && this.#shortcut(gun, current);
    const toHotbar =
      hotbar &&
      shortcut &&
      button(
        "bar-hotbar",
        t("bar.to_hotbar", { name: shortcut[1] }),
        () => bar.attempt(() => hotbar.add(...shortcut)),
        { kind: "quiet", off: bar.occupied },
      );
    return html`<div class="sa-stack sa-more">
      ${shot.actions.offers(scene, shooters[0], offers, () => shot.refresh(), "bar")}${toHotbar}
    </div>`;
  }

  async #fire({ mode }: ModePreview, count: number): Promise<void> {
    const { shot, state } = this;
    if (mode.id !== state.current?.mode.id) shot.change(() => state.chooseMode(mode.id));
    const unaimed = !state.at && state.targets.length === 0;
    if (mode.aims === "point" && unaimed && !(await shot.pickSquare())) return;
    this.#shots = state.shotsFor(count);
    const done = () => {
      this.bar.context.lastShots.remember(state);
      this.#pointedAt = undefined;
      this.#forgetSquare();
      this.#showArea();
    };
    await shot.fire(done, { shots: this.#shots });
  }
}
