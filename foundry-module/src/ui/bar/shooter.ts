/** The action bar for one token: its weapons, and a button that fires each mode of the chosen one. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { gunsOf } from "../../contracts/gear";
import type { Shortcut } from "../../contracts/ui-host";
import type { FormField, ModePreview, Offer, Prospect, WeaponPreview } from "../../contracts/wire";
import { tokenName } from "../context";
import { button, quietButton, removeButton } from "../controls/buttons";
import { fieldInput } from "../controls/fields";
import { errorNote, hint } from "../controls/notes";
import { mainTarget } from "../fire/aim";
import { LiveShot } from "../fire/live-shot";
import { percent } from "../fire/odds";
import { FireState, weaponOf } from "../fire/state";
import { showShot } from "../fire/window";
import { entryOf, gunName, numberedNames } from "../sheet/guns";
import type { Surface } from "../surface";

/** What the bar itself keeps from token to token. */
interface BarSurface extends Surface {
  more: boolean;
  showArea(scene: string, prospect?: Prospect, wall?: string | null): void;
}

const worksADoor = ({ options }: Offer): boolean => Boolean(options.wall);

export class ShooterBar extends LiveShot {
  /** The mode whose button has the pointer or the focus. Its area shows on the map. */
  #pointedAt: string | undefined;
  /** The targets of the last order if it was a full attack, for an appeal against its refusal. */
  #shots: string[] = [];

  constructor(
    private readonly bar: BarSurface,
    state: FireState,
  ) {
    super(bar, state, () => {
      this.#showArea();
      bar.draw();
    });
  }

  get loading(): boolean {
    return !this.state.preview && !this.unavailable;
  }

  /** Whether there is nothing to show. A GM sees an unarmed token's bar, for the GM's own actions. */
  get empty(): boolean {
    const { preview } = this.state;
    if (!preview || preview.weapons.length > 0 || this.#unknownGuns()) return false;
    return !preview.offers.some(({ offer }) => this.context.client.isGm || worksADoor(offer));
  }

  override stop(): void {
    super.stop();
    this.bar.showArea(this.state.scene);
  }

  /** Forgets what was typed for the last target, such as its cover. */
  protected override retargeted(): void {
    this.state.values = { ammo: this.state.values.ammo ?? null };
  }

  repeat({ preview, current, values, wall, at }: FireState): void {
    if (wall) this.state.aimAt([], wall);
    const weapon = preview?.weapon ?? undefined;
    const kept = at ? { ammo: values.ammo ?? null } : { ...values };
    this.set({ weapon, mode: current?.mode.id, values: kept });
    this.#forgetSquare();
  }

  /** Forgets the square of a throw and what was chosen for it, such as a hatch. */
  #forgetSquare(): void {
    if (!this.state.at) return;
    this.retargeted();
    this.change((state) => state.aimAt(state.targets));
  }

  header(): unknown {
    const { bar, context, state } = this;
    const { t, say } = context;
    const toggle = () => {
      bar.more = !bar.more;
      bar.draw();
    };
    const pick = button("bar-pick", t("point.pick"), this.pickSquare, { off: bar.occupied });
    return html`
      <span class="sa-hint" data-left>${state.preview?.left.map(say).join(" · ")}</span>
      ${state.current ? mainTarget(this, "bar-target") : nothing}
      ${state.current?.mode.aims === "point" ? pick : nothing}
      ${quietButton("bar-more", t("bar.more"), toggle, { pressed: bar.more })}
      ${quietButton("bar-window", t("bar.window"), () => this.#openWindow())}
    `;
  }

  rows(): unknown {
    const { preview, current } = this.state;
    const gun = weaponOf(preview);
    const doors = this.offers("bar", worksADoor);
    if (!preview || !gun) return doors;
    const { t, say } = this.context;
    const verb = current?.mode.button ? say(current.mode.button) : t("fire.fire");
    const point = (event: Event) => this.#pointAt(event);
    const weaponButton = (weapon: WeaponPreview) => this.#weapon(weapon);
    const modeButton = (mode: ModePreview) => this.#mode(gun, mode);
    return html`
      <div class="sa-inline sa-guns" role="group" aria-label=${t("fire.weapon")}>
        ${repeat(preview.weapons, ({ id }) => id, weaponButton)}${doors}
      </div>
      <div class="sa-inline sa-shots" role="group" aria-label=${verb}
        @pointerover=${point} @pointerleave=${point} @focusin=${point} @focusout=${point}>
        <span class="sa-hint">${verb}</span>
        ${repeat(preview.modes, ({ mode }) => `${gun.id} ${mode.id}`, modeButton)}
        ${this.#fullAttack()}${current?.mode.fields.map((field) => this.#field(field))}
      </div>
    `;
  }

  notes(): unknown {
    const { t, say } = this.context;
    const foreseen = this.state.current?.prospect.refusal;
    const names = this.#unknownGuns();
    return [
      errorNote(this.unavailable),
      names && html`<p class="sa-hint" data-unknown>${t("bar.unknown_weapons", { names })}</p>`,
      this.actions.refusal(() => this.appeal(this.#shots)) ?? hint(foreseen && say(foreseen.text)),
      this.bar.more ? this.#more() : nothing,
    ];
  }

  /** Names the carried guns whose type has left the armory. The rules pass them over. */
  #unknownGuns(): string {
    const { context, sheet } = this;
    const guns = gunsOf(context.sheets.read(sheet ?? "")?.data);
    const unknown = guns.filter(({ type }) => !entryOf(context, type));
    return unknown.map((gun) => gunName(context, gun)).join(", ");
  }

  #openWindow(): void {
    const { scene, shooters, weapon, mode, values, at, wall } = this.state;
    const copy = new FireState(scene, shooters, { weapon, mode });
    showShot(this.context, Object.assign(copy, { values: { ...values }, at, wall }));
  }

  #pointAt({ type, target }: Event): void {
    const left = type === "pointerleave" || type === "focusout";
    const mode = (target as Element).closest<HTMLElement>("[data-mode]")?.dataset.mode;
    this.#pointedAt = left ? undefined : mode;
    this.#showArea();
  }

  #showArea(): void {
    const { scene, preview, current, wall } = this.state;
    const pointed = preview?.modes.find(({ mode }) => mode.id === this.#pointedAt);
    this.bar.showArea(scene, (this.bar.picking ? current : pointed)?.prospect, wall);
  }

  #name(gun: WeaponPreview): string {
    const guns = this.state.preview?.weapons ?? [];
    const names = numberedNames(guns.map(({ label }) => this.context.say(label)));
    return names[guns.indexOf(gun)] ?? "";
  }

  #shortcut(gun: WeaponPreview, chosen?: ModePreview): [Shortcut, string] {
    const weapon = this.#name(gun);
    if (!chosen) return [{ weapon: gun.id }, weapon];
    const name = this.context.t("bar.shortcut", { weapon, mode: chosen.mode.label });
    return [{ weapon: gun.id, mode: chosen.mode.id }, name];
  }

  #weapon(gun: WeaponPreview): unknown {
    const { state } = this;
    const { say, host, lastShots } = this.context;
    const choose = () => {
      this.change(() => state.chooseWeapon(gun.id));
      lastShots.keep(state.shooters, { weapon: gun.id, mode: state.mode, ammo: state.values.ammo });
    };
    const badge = gun.badge && html`<small data-badge>${say(gun.badge)}</small>`;
    const look = {
      pressed: gun.id === state.preview?.weapon,
      hint: gun.notes.map(say).join(" · "),
      drag: host.hotbar?.dragData(...this.#shortcut(gun)),
    };
    return html`<span class="sa-gun" data-gun=${gun.id} ?data-unready=${!gun.ready}>
      ${button(`bar-weapon-${gun.id}`, html`${this.#name(gun)} ${badge}`, choose, look)}
      ${this.offers("bar", ({ quick, options }) => quick && options.weapon === gun.id)}
    </span>`;
  }

  #mode(gun: WeaponPreview, chosen: ModePreview): unknown {
    const { t, say, host } = this.context;
    const { odds, refusal, targets, wall } = chosen.prospect;
    // Players are not told the chance to hit where it would give a foe's numbers away.
    const column = wall ? "drop" : typeof odds?.hit === "number" ? "hit" : "check";
    // A power makes no roll, and "100%" would say that no save can help.
    const chance = refusal || odds?.[column] === 1 ? null : (odds?.[column] ?? null);
    const name = targets[0] && tokenName(this.context, this.state.scene, targets[0]);
    const about = [
      chance !== null && t(column === "drop" ? "odds.break_hint" : `odds.${column}_hint`),
      column === "hit" && name && t("odds.against", { name }),
    ];
    const shown = percent(chance ?? 0);
    const label = html`${say(chosen.mode.label)}
      ${chance === null ? nothing : html`<b data-odds=${column}>${wall ? t("odds.breaks", { chance: shown }) : shown}</b>`}`;
    const main = chosen === this.state.current;
    const usual = main ? "primary" : undefined;
    const fire = button(`bar-fire-${chosen.mode.id}`, label, () => this.#fire(chosen, 1), {
      kind: refusal ? "dim" : usual,
      focus: main,
      off: this.blocked,
      hint: refusal ? say(refusal.text) : about.filter(Boolean).join(". "),
      drag: host.hotbar?.dragData(...this.#shortcut(gun, chosen)),
    });
    return html`<span data-mode=${chosen.mode.id}>${fire}</span>`;
  }

  #fullAttack(): unknown {
    const { current, mostShots: count } = this.state;
    if (!current || count < 2) return nothing;
    const { t } = this.context;
    const fire = () => this.#fire(current, count);
    return button("bar-full-attack", t("fire.full_attack", { count }), fire, {
      kind: current.prospect.refusal ? "dim" : undefined,
      hint: t("bar.full_attack_hint", { mode: current.mode.label }),
      off: this.blocked,
    });
  }

  /** Draws the list of ammunition, or a chip for another option that is kept from the last shot. */
  #field(field: FormField): unknown {
    const { context } = this;
    const value = this.state.values[field.key] ?? null;
    const set = (to: typeof value) => this.setValue(field.key, to);
    if (field.key === "ammo") return fieldInput(context, { ...field, key: "bar-ammo" }, value, set);
    if (value === null || value === field.default) return nothing;
    const name = context.say(field.label);
    const choice = field.choices.find((each) => each.value === value)?.label;
    const shown =
      field.kind === "flag" ? (value ? "✓" : "✗") : choice ? context.say(choice) : value;
    const forget = removeButton(context, "bar-forget", name, () => set(null));
    return html`<span class="sa-chip" data-kept=${field.key}>
      <span>${name}</span> <b>${shown}</b>${forget}
    </span>`;
  }

  /** Draws the chosen weapon's other actions, and those that need no weapon. */
  #more(): unknown {
    const chosen = this.state.preview?.weapon;
    const offers = this.offers("bar", ({ quick, options: { weapon, wall } }) =>
      weapon ? weapon === chosen && !quick : !wall,
    );
    // The list is tall, and would cover the square that the user is asked to click.
    return html`<div class="sa-stack sa-more" ?hidden=${this.bar.picking !== null}>
      ${offers}${this.#hotbarButton()}
    </div>`;
  }

  #hotbarButton(): unknown {
    const { host, t } = this.context;
    const gun = weaponOf(this.state.preview);
    if (!host.hotbar || !gun) return nothing;
    const [shortcut, name] = this.#shortcut(gun, this.state.current);
    const add = () => this.bar.attempt(async () => host.hotbar?.add(shortcut, name));
    return quietButton("bar-hotbar", t("bar.to_hotbar", { name }), add, { off: this.bar.occupied });
  }

  async #fire({ mode }: ModePreview, count: number): Promise<void> {
    const { state } = this;
    if (mode.id !== state.current?.mode.id) this.change(() => state.chooseMode(mode.id));
    const unaimed = !state.at && !state.wall && state.targets.length === 0;
    if (mode.aims === "point" && unaimed && !(await this.pickSquare())) return;
    this.#shots = state.shotsFor(count);
    const done = () => {
      this.context.lastShots.remember(state);
      this.#pointedAt = undefined;
      this.#forgetSquare();
      this.#showArea();
    };
    await this.fire(done, { shots: this.#shots });
  }
}
