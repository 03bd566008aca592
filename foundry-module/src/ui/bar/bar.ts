/** The action bar: it stays up for the selected token, or for a GM's mob. */

import { html, noChange, nothing } from "lit-html";
import type { Change } from "../../contracts/client";
import type { Prospect } from "../../contracts/wire";
import { tokenName, type UiContext } from "../context";
import { button, quietButton } from "../controls/buttons";
import type { FireState, Shooters } from "../fire/state";
import { shootersOf } from "../fire/window";
import { outlineOf } from "../walls/aiming";
import { Docked } from "./docked";
import { MobBar } from "./mob";
import { ShooterBar } from "./shooter";

/** The preference that holds whether the user has folded the bar away. */
const FOLDED = "barFolded";

export class ActionBar extends Docked {
  #who: { scene: string; shooters: Shooters } | null = null;
  /** Null while nothing can be fired, or the bar is folded. */
  #body: ShooterBar | MobBar | null = null;
  /** What `#body` was made for. */
  #subject = "";
  /** Whether the list of other actions is open. It stays so from token to token. */
  more = false;

  constructor(context: UiContext, element: HTMLElement) {
    super(context, element, "sa-action-bar", context.t("bar.name"));
    const { client, host, lastShots } = context;
    const repeat = (fired: FireState) => this.#adopt(fired);
    lastShots.listeners.add(repeat);
    this.onClose(() => lastShots.listeners.delete(repeat));
    this.onClose(host.onChange(() => this.#heard("map")));
    this.onClose(client.subscribe(({ kind }) => this.#heard(kind)));
    this.begin();
    this.#follow();
  }

  override close(): void {
    this.#shooter?.stop();
    super.close();
  }

  /** Brings the keyboard to the last shot's button. */
  async enter(): Promise<void> {
    this.#fold(false);
    await this.#shooter?.refresh();
    this.byPointer = false;
    this.focus();
  }

  /** Draws a shot's area and wall on the map, unless the fire window is drawing its own. */
  showArea(scene: string, prospect?: Prospect, wall: string | null = null): void {
    if (this.context.panels.has("fire") && (prospect || wall) && !this.picking) return;
    const outline = outlineOf(this.context, scene, wall);
    if (prospect?.area) this.paint(scene, [prospect.area, ...outline], prospect.targets);
    else this.paint(scene, outline, []);
  }

  get #shooter(): ShooterBar | null {
    return this.#body instanceof ShooterBar ? this.#body : null;
  }

  /** Follows the table. One shooter's bar also listens for itself, but a mob's does not. */
  #heard(kind: Change["kind"] | "map"): void {
    const outdated = this.#body instanceof MobBar && (kind === "map" || kind === "prompts");
    if (outdated && this.#body?.actions.clearErrors()) this.draw();
    if (kind === "map" || kind === "status" || kind === "world") this.#follow();
  }

  #follow(): void {
    const { client, host, lastShots } = this.context;
    const [scene, shooters, { state }] = [host.scene(), shootersOf(this.context), client.status()];
    const playing = client.world().settings && state !== "unpaired" && state !== "paused";
    this.#who = playing && scene && shooters ? { scene, shooters } : null;
    const who = state === "ready" && !host.recall(FOLDED) ? this.#who : null;
    const subject = JSON.stringify(who);
    if (subject !== this.#subject) {
      this.#subject = subject;
      if (who) this.failure = null;
      this.#use(who && lastShots.begin(who.scene, who.shooters));
    }
    // One shooter's bar draws itself when its preview comes.
    if (!this.#shooter) this.draw();
  }

  #use(state: FireState | null): void {
    this.#shooter?.stop();
    if (!state) this.#body = null;
    else this.#body = state.mob ? new MobBar(this, state) : new ShooterBar(this, state);
    this.draw();
  }

  /** Makes a shot from the fire window or the hotbar the one that a click repeats. */
  #adopt(fired: FireState): void {
    const { scene, shooters } = fired;
    if (JSON.stringify({ scene, shooters }) === this.#subject) this.#body?.repeat(fired);
  }

  #fold(folded: boolean): void {
    this.context.host.keep(FOLDED, folded);
    this.#follow();
  }

  protected view(): unknown {
    const [who, body] = [this.#who, this.#body];
    // The last token's bar stays for the moment that the next one's takes, so nothing flickers.
    this.root.inert = Boolean(this.#shooter?.loading);
    if (this.root.inert) return noChange;
    this.root.hidden = !who || Boolean(this.#shooter?.empty);
    if (!who || this.root.hidden) return nothing;
    const { client, host, say, t } = this.context;
    if (host.recall(FOLDED)) {
      return button("bar-unfold", t("bar.name"), () => this.#fold(false), { focus: true });
    }
    const name =
      who.shooters.length > 1
        ? t("fire.volley_title", { count: who.shooters.length })
        : tokenName(this.context, who.scene, who.shooters[0]);
    const { advice } = client.status();
    const offline = html`<span class="sa-hint">${advice ? say(advice) : t("status.connecting")}</span>`;
    const fold = quietButton("bar-fold", "–", () => this.#fold(true), { name: t("bar.fold") });
    return html`
      <div class="sa-stack">
        <header><b data-shooter>${name}</b>${body ? body.header() : offline}${fold}</header>
        ${body?.rows()}
      </div>
      <div class="sa-stack sa-bar-notes">${this.alerts()}${body?.notes()}</div>
    `;
  }
}
