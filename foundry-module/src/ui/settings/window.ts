/** Sidearm's own window: the first-run steps, then the table's settings. */

import { html, nothing } from "lit-html";
import type { Settings } from "../../contracts/wire";
import type { Kit } from "../context";
import { segments } from "../controls/buttons";
import { checkbox } from "../controls/fields";
import { Panel } from "../panel";
import { advice, lamp } from "../status";
import { ArmoryTab } from "./armory";
import { firstShot, pairingForm, progress, rulesetChoice, type Step } from "./setup";
import { bridgeTab, habitsSection, rulesTab, tableTab } from "./tabs";

const TABS = ["table", "rules", "armory", "bridge"] as const;
type Tab = (typeof TABS)[number];

export function openSettings(kit: Kit): void {
  new SettingsWindow(kit).open();
}

class SettingsWindow extends Panel {
  #firstRun: boolean;
  #tab: Tab;
  #armory = new ArmoryTab(this);

  constructor(kit: Kit) {
    const firstRun = kit.client.isGm && kit.client.world().settings === null;
    const title = kit.t(firstRun ? "setup.title" : "settings.title");
    super(kit, { id: "settings", title, width: 480, aside: firstRun });
    this.#firstRun = firstRun;
    this.#tab = kit.client.status().state === "unpaired" ? "bridge" : "table";
  }

  protected override opened(): void {
    this.onClose(this.kit.client.subscribe(() => this.draw()));
    if (this.#firstRun) this.onClose(this.kit.stage.onChange(() => this.draw()));
  }

  protected view(): unknown {
    const { client } = this.kit;
    const { settings } = client.world();
    let body = this.#forPlayer;
    if (client.isGm) body = settings && !this.#firstRun ? () => this.#forGm(settings) : this.#steps;
    return html`
      <div class="sa-stack sa-roomy">${body()}</div>
      <footer class="sa-stack">${this.alerts()}</footer>
    `;
  }

  #forPlayer = (): unknown =>
    html`<b class="sa-state">${lamp(this.kit)}</b>${advice(this.kit)}${habitsSection(this)}`;

  #steps = (): unknown => {
    const { kit } = this;
    const page = (step: Step, body: unknown) => html`${progress(kit, step)}${body}`;
    if (kit.client.world().settings) {
      return page("shot", [advice(kit), firstShot(kit, () => this.close())]);
    }
    if (kit.client.rulesets().length > 0 && kit.client.address() !== null) {
      return page("ruleset", rulesetChoice(this));
    }
    return page("pair", [kit.client.address() ? advice(kit) : nothing, pairingForm(this)]);
  };

  #forGm(settings: Settings): unknown {
    const { t, client } = this.kit;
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
      armory: () => this.#armory.view(settings),
      bridge: () => bridgeTab(this),
    };
    return html`
      <div class="sa-spread">
        <b class="sa-state">${lamp(this.kit)}</b>
        ${checkbox({ name: "paused", label: t("settings.pause") }, client.world().paused, pause)}
      </div>
      ${advice(this.kit)}
      <nav class="sa-tabs">${segments(t("settings.title"), tabs, this.#tab, show)}</nav>
      ${pages[this.#tab]()}
    `;
  }
}
