/** The status light, with a button for each kind of thing that is waiting. */

import { html, nothing, render } from "lit-html";
import { type Change, Trouble } from "../contracts/client";
import type { Lingering } from "../contracts/wire";
import { explain, type Kit, tokenName } from "./context";
import { button } from "./controls/buttons";
import { Latest } from "./latest";
import { holdKeys } from "./panel";
import type { Prompts } from "./prompts/manager";

export function lamp({ client, t }: Kit): unknown {
  const { state, advice } = client.status();
  const held = state === "ready" && advice !== null;
  const words = held ? t("status.held") : t(`status.${state}`);
  return html`<span class="sa-lamp" data-state=${state} ?data-held=${held}></span>${words}`;
}

export function advice({ client, say }: Kit): unknown {
  const text = client.status().advice;
  return text ? html`<p class="sa-note sa-warn" role="status">${say(text)}</p>` : nothing;
}

export class StatusLight {
  #roots = new Set<HTMLElement>();
  #scene: string | null = null;
  /** What waits for a turn that no combat will bring. */
  #stalled: Lingering[] = [];
  #latest = new Latest(() => this.#look());
  #busy = false;
  readonly close: () => void;

  constructor(
    private readonly kit: Kit,
    private readonly prompts: Prompts,
  ) {
    this.close = kit.stage.onChange(() => {
      if (kit.stage.scene() !== this.#scene) this.#latest.refresh();
    });
  }

  mount(element: HTMLElement): () => void {
    const root = document.createElement("div");
    Object.assign(root, { className: "sidearm sa-status", lang: this.kit.language });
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
    const { client, stage } = this.kit;
    const scene = stage.scene();
    this.#scene = scene;
    let stalled: Lingering[] = [];
    try {
      if (scene && client.isGm && client.status().state === "ready") {
        const { lingering } = await client.preview({ scene, do: "shoot" }, false);
        stalled = lingering.filter((entry) => entry.stalled);
      }
    } catch (error) {
      // The light itself tells of a link that is down.
      if (!(error instanceof Trouble)) throw error;
    }
    this.#stalled = stalled;
    this.#draw();
  }

  async #advance(scene: string, token: string): Promise<void> {
    const { client, stage, say } = this.kit;
    if (this.#busy) return;
    this.#busy = true;
    try {
      const sent = await client.act({ scene, do: "advance", options: { token } });
      if (sent.state === "refused") stage.notify("warn", say(sent.text));
    } catch (error) {
      stage.notify("error", explain(this.kit, error));
    }
    await this.#latest.refresh();
    this.#busy = false;
  }

  #advanceButtons(scene: string): unknown {
    const { t } = this.kit;
    return [...new Set(this.#stalled.map(({ token }) => token))].map((token) => {
      const what = this.#stalled.filter((each) => each.token === token).map(({ label }) => label);
      const label = t("status.advance", { name: tokenName(this.kit, scene, token), what });
      const hint = t("status.advance_hint");
      return button("advance", label, () => this.#advance(scene, token), { hint });
    });
  }

  #draw(): void {
    const { client, t, say, openSettings } = this.kit;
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
    const view = html`
      ${this.#scene ? this.#advanceButtons(this.#scene) : nothing}
      ${count > 0 ? waiting : nothing}
      ${button("status", lamp(this.kit), openSettings, { hint: advice ? say(advice) : t("settings.title") })}
    `;
    for (const root of this.#roots) render(view, root);
  }
}
