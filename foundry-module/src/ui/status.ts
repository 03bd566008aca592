/** The status light, with a button for each kind of thing that is waiting. */

import { html, nothing, render } from "lit-html";
import { type Change, SidearmError } from "../contracts/client";
import type { Lingering } from "../contracts/wire";
import { glance, sendOrNotify, tokenName, type UiContext } from "./context";
import { button } from "./controls/buttons";
import { Latest } from "./latest";
import { createRoot } from "./panel";
import type { PromptManager } from "./prompts/manager";

export function lamp({ client, t }: UiContext): unknown {
  const { state: linked, advice } = client.status();
  // A link without a ruleset is a setup that stopped halfway.
  const state = linked === "ready" && !client.world().settings ? "unpaired" : linked;
  const held = state === "ready" && advice !== null;
  const words = held ? t("status.held") : t(`status.${state}`);
  return html`<span class="sa-lamp" data-state=${state} ?data-held=${held}></span>${words}`;
}

export function advice({ client, say }: UiContext): unknown {
  const text = client.status().advice;
  return text ? html`<p class="sa-note sa-warn" role="status">${say(text)}</p>` : nothing;
}

export class StatusLight {
  readonly close: () => void;
  readonly #root: HTMLElement;
  #scene: string | null = null;
  /** Timed effects, such as a fuse, on tokens that are in no combat and so get no turns. */
  #stalled: Lingering[] = [];
  #latest = new Latest(() => this.#look());
  #busy = false;

  constructor(
    private readonly context: UiContext,
    private readonly prompts: PromptManager,
    /** Is told which areas are on the GM's scene, since the same preview lists them. */
    private readonly onAreas: (scene: string, areas: string[]) => void,
  ) {
    const { host } = context;
    this.#root = createRoot(context, "div", "sa-status");
    this.close = host.onChange(() => host.scene() !== this.#scene && this.#latest.refresh());
  }

  mount(element: HTMLElement): void {
    element.append(this.#root);
    this.#draw();
    if (this.#scene === null) this.#latest.refresh();
  }

  heard({ kind }: Change): void {
    if (kind === "applied" || kind === "status" || kind === "combat-ended") this.#latest.refresh();
    this.#draw();
  }

  async #look(): Promise<void> {
    const { client, host } = this.context;
    const scene = host.scene();
    this.#scene = scene;
    let stalled: Lingering[] = [];
    try {
      if (scene && client.isGm && client.status().state === "ready") {
        const { lingering, areas } = await glance(client, scene);
        stalled = lingering.filter((entry) => entry.stalled);
        this.onAreas(scene, areas);
      }
    } catch (error) {
      // The light already shows that the link is down.
      if (!(error instanceof SidearmError)) throw error;
    }
    this.#stalled = stalled;
    this.#draw();
  }

  async #advance(scene: string, token: string): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    const request = { scene, do: "advance", options: { token } };
    await sendOrNotify(this.context, () => this.context.client.act(request));
    await this.#latest.refresh();
    this.#busy = false;
  }

  #advanceButtons(scene: string): unknown {
    const { t } = this.context;
    const look = { hint: t("status.advance_hint") };
    return [...new Set(this.#stalled.map(({ token }) => token))].map((token) => {
      const what = this.#stalled.filter((each) => each.token === token).map(({ label }) => label);
      const label = t("status.advance", { name: tokenName(this.context, scene, token), what });
      return button("advance", label, () => this.#advance(scene, token), look);
    });
  }

  #draw(): void {
    const { client, t, say, openSettings } = this.context;
    const { advice } = client.status();
    const { count, awaitsOthers } = this.prompts;
    const showAll = () => this.prompts.showAll();
    const waiting = button("prompts", t("status.waiting", { count }), showAll, { kind: "primary" });
    const hint = advice ? say(advice) : t("settings.title");
    const view = html`
      ${this.#scene ? this.#advanceButtons(this.#scene) : nothing}
      ${count > 0 ? waiting : nothing}
      ${awaitsOthers ? html`<p class="sa-sent" role="status">${t("status.sent")}</p>` : nothing}
      ${button("status", lamp(this.context), openSettings, { hint })}
    `;
    render(view, this.#root);
  }
}
