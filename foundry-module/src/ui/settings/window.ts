/** Sidearm's own window: the first-run steps, then the table's settings. */

import { html, nothing } from "lit-html";
import type { Settings } from "../../contracts/wire";
import type { UiContext } from "../context";
import { segments } from "../controls/buttons";
import { checkbox } from "../controls/fields";
import { effectsSection } from "../effects/preferences";
import { Panel } from "../panel";
import { advice, lamp } from "../status";
import { ArmoryTab } from "./armory";
import { firstShot, pairingForm, progress, rulesetChoice, type SetupStep } from "./setup";
import { autoAnswersSection, bridgeTab, rulesTab, tableTab } from "./tabs";

const TABS = ["table", "rules", "armory", "bridge"] as const;
type Tab = (typeof TABS)[number];

export function openSettings(context: UiContext): void {
  new SettingsWindow(context).open();
}

class SettingsWindow extends Panel {
  #firstRun: boolean;
  #tab: Tab;
  #armory = new ArmoryTab(this);

  constructor(context: UiContext) {
    const firstRun = context.client.isGm && context.client.world().settings === null;
    const title = context.t(firstRun ? "setup.title" : "settings.title");
    super(context, { id: "settings", title, width: 480, aside: firstRun });
    this.#firstRun = firstRun;
    this.#tab = context.client.status().state === "unpaired" ? "bridge" : "table";
  }

  protected override opened(): void {
    this.follow(() => this.draw());
  }

  protected view(): unknown {
    const { client } = this.context;
    const { settings } = client.world();
    let body = this.#forPlayer;
    if (client.isGm) body = settings && !this.#firstRun ? () => this.#forGm(settings) : this.#steps;
    return html`
      <div class="sa-stack sa-roomy">${body()}</div>
      <footer class="sa-stack">
        ${this.alerts()}${this.#tab === "armory" ? this.#armory.edits.view() : nothing}
      </footer>
    `;
  }

  #forPlayer = (): unknown =>
    html`<b class="sa-state">${lamp(this.context)}</b>${advice(this.context)}${autoAnswersSection(this)}
      ${effectsSection(this.context, () => this.draw())}`;

  #steps = (): unknown => {
    const { context } = this;
    const page = (step: SetupStep, body: unknown) => html`${progress(context, step)}${body}`;
    if (context.client.world().settings) {
      return page("shot", [advice(context), firstShot(context, () => this.close())]);
    }
    if (context.client.rulesets().length > 0 && context.client.address() !== null) {
      return page("ruleset", rulesetChoice(this));
    }
    return page("pair", [context.client.address() ? advice(context) : nothing, pairingForm(this)]);
  };

  #forGm(settings: Settings): unknown {
    const { t, client } = this.context;
    const pause = (paused: boolean) => this.save(() => client.configure({ paused }));
    const tabs = TABS.map((value) => ({ value, label: t(`settings.${value}`) }));
    const show = (tab: Tab) => {
      this.#tab = tab;
      this.failure = null;
      this.draw();
    };
    const pages = {
      table: () => tableTab(this),
      rules: () => rulesTab(this, settings),
      armory: () => this.#armory.view(),
      bridge: () => bridgeTab(this),
    };
    return html`
      <div class="sa-spread">
        <b class="sa-state">${lamp(this.context)}</b>
        ${checkbox({ name: "paused", label: t("settings.pause") }, client.world().paused, pause)}
      </div>
      ${advice(this.context)}
      <nav class="sa-tabs">${segments(t("settings.title"), tabs, this.#tab, show)}</nav>
      ${pages[this.#tab]()}
    `;
  }
}
