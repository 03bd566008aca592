/** The action bar for several selected tokens. It needs no preview: the rules pick guns and targets. */

import { html, nothing } from "lit-html";
import type { ActionRequest } from "../../contracts/client";
import { ActionButtons } from "../action-buttons";
import { tokenName } from "../context";
import { button, quietButton } from "../controls/buttons";
import { type FireState, type TargetPick, weaponOf } from "../fire/state";
import type { Surface } from "../surface";

export class MobBar {
  readonly actions: ActionButtons;
  /** The volley that the fire window last sent for these shooters, unless it was at a square. */
  #last: FireState | null = null;

  constructor(
    private readonly bar: Surface,
    private readonly state: FireState,
  ) {
    this.actions = new ActionButtons(bar);
  }

  repeat(fired: FireState): void {
    this.#last = fired.at ? null : fired;
    this.bar.draw();
  }

  header(): unknown {
    const { t, openFire } = this.bar.context;
    return html`<span></span>${quietButton("bar-window", t("bar.choose"), () => openFire())}`;
  }

  rows(): unknown {
    const { t, host, say } = this.bar.context;
    const { scene, shooters } = this.state;
    const targets = host.targeted().filter((id) => !shooters.includes(id));
    const volley = (pick: TargetPick, among: string[]): ActionRequest => ({
      scene,
      do: "volley",
      options: { shots: shooters.map((by) => ({ by })), pick, targets: among },
    });
    const [first, count] = [targets[0], targets.length];
    const spread =
      first && count === 1
        ? t("bar.all_at", { name: tokenName(this.bar.context, scene, first) })
        : t(first ? "bar.spread_targets" : "bar.spread_foes", { count });
    const [again, gun] = [this.#last?.request(), weaponOf(this.#last?.preview)];
    const repeated = gun && t("bar.again", { weapon: say(gun.label) });
    return html`<div class="sa-inline sa-shots">
      <span class="sa-hint">${t("fire.fire")}</span>
      ${this.#button("nearest", t("bar.nearest"), volley("nearest", []), !first && !again)}
      ${this.#button("spread", spread, volley("spread", targets), Boolean(first) && !again)}
      ${again && repeated ? this.#button("again", repeated, again, true) : nothing}
    </div>`;
  }

  notes(): unknown {
    return this.actions.refusal();
  }

  #button(id: string, label: string, request: ActionRequest, main: boolean): unknown {
    const fire = () => this.bar.attempt(() => this.actions.send(request));
    const kind = main ? "primary" : undefined;
    return button(`bar-${id}`, label, fire, { kind, focus: main, off: this.bar.occupied });
  }
}
