/** The status light, with a button for each kind of thing that is waiting. */

import { html, nothing, render } from "lit-html";
import { type Change, SidearmError } from "../contracts/client";
import type { Lingering } from "../contracts/wire";
import { explain, tokenName, type UiContext } from "./context";
import { button } from "./controls/buttons";
import { Latest } from "./latest";
import { holdKeys } from "./panel";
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
  #roots = new Set<HTMLElement>();
  #scene: string | null = null;
  /** Timed effects, such as a fuse, on tokens that are in no combat and so get no turns. */
  #stalled: Lingering[] = [];
  #latest = new Latest(() => this.#look());
  #busy = false;
  readonly close: () => void;

  constructor(
    private readonly context: UiContext,
    private readonly prompts: PromptManager,
    /** Told which areas are on the GM's scene, which the same preview says. */
    private readonly onAreas: (scene: string, areas: string[]) => void,
  ) {
    this.close = context.host.onChange(() => {
      if (context.host.scene() !== this.#scene) this.#latest.refresh();
    });
  }

  mount(element: HTMLElement): () => void {
    const root = document.createElement("div");
    Object.assign(root, { className: "sidearm sa-status", lang: this.context.language });
    root.addEventListener("keydown", holdKeys);
    element.append(root);
    this.#roots.add(root);
    this.#draw();
    if (this.#scene === null) this.#latest.refresh();
    return () => {
      this.#roots.delete(root);
      root.remove();
    };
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
        const { lingering, areas } = await client.preview({ scene, do: "shoot" }, false);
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
    const { client, host, say } = this.context;
    if (this.#busy) return;
    this.#busy = true;
    try {
      const result = await client.act({ scene, do: "advance", options: { token } });
      if (result.state === "refused") host.notify("warn", say(result.text));
    } catch (error) {
      host.notify("error", explain(this.context, error));
    }
    await this.#latest.refresh();
    this.#busy = false;
  }

  #advanceButtons(scene: string): unknown {
    const { t } = this.context;
    return [...new Set(this.#stalled.map(({ token }) => token))].map((token) => {
      const what = this.#stalled.filter((each) => each.token === token).map(({ label }) => label);
      const label = t("status.advance", { name: tokenName(this.context, scene, token), what });
      const hint = t("status.advance_hint");
      return button("advance", label, () => this.#advance(scene, token), { hint });
    });
  }

  #draw(): void {
    const { client, t, say, openSettings } = this.context;
    const { advice } = client.status();
    const { count } = this.prompts;
    const waiting = button(
      "prompts",
      t("status.waiting", { count }),
      () => this.prompts.showAll(),
      {
        kind: "primary",
      },
    );
    const sent = html`<p class="sa-sent" role="status">${t("status.sent")}</p>`;
    const view = html`
      ${this.#scene ? this.#advanceButtons(this.#scene) : nothing}
      ${count > 0 ? waiting : nothing}
      ${this.prompts.awaitsOthers ? sent : nothing}
      ${button("status", lamp(this.context), openSettings, { hint: advice ? say(advice) : t("settings.title") })}
    `;
    for (const root of this.#roots) render(view, root);
  }
}
