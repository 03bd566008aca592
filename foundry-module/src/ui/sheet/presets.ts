/** Saves a sheet as a preset, and gives a preset to many. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ActorTools, SheetId } from "../../contracts/ui-host";
import { button, fold } from "../controls/buttons";
import { checkbox, select, submitted } from "../controls/fields";
import type { Panel } from "../panel";
import { Dialog } from "../prompts/dialogs";

/** A world may have thousands of actors; the search box finds the rest. */
const MOST_LISTED = 60;

export class Presets {
  #chosen = "";
  #search = "";
  #takers = new Set<SheetId>();
  #report: string | null = null;

  constructor(
    private readonly panel: Panel,
    private readonly tools: ActorTools,
    private readonly sheet: SheetId,
  ) {}

  view(): TemplateResult {
    const { t } = this.panel.context;
    const names = this.tools.presets();
    const chosen = names.includes(this.#chosen) ? this.#chosen : names[0];
    return fold("presets", t("preset.heading"), [
      html`<form class="sa-inline" @submit=${submitted((typed) => this.#save(typed("preset-name")))}>
        <input type="text" name="preset-name" required pattern=".*\\S.*" maxlength="80"
          autocomplete="off" aria-label=${t("preset.name")} placeholder=${t("preset.name")} />
        <button class="sa-button" data-do="save-preset">${t("preset.save")}</button>
      </form>`,
      chosen === undefined ? nothing : this.#giving(names, chosen),
      html`<p class="sa-hint" role="status">${this.#report}</p>`,
    ]);
  }

  #save(name: string): void {
    const { context } = this.panel;
    const save = async () => {
      await this.tools.savePreset(name, this.sheet);
      this.#chosen = name;
      this.#report = context.t("preset.saved", { name });
    };
    if (this.tools.presets().includes(name)) this.#confirm("replace", name, save);
    else this.panel.attempt(save);
  }

  #confirm(what: "replace" | "delete", name: string, work: () => Promise<void>): void {
    const { context } = this.panel;
    new Dialog(context, {
      id: "preset",
      title: context.t("preset.heading"),
      body: html`<p>${context.t(`preset.${what}_body`, { name })}</p>`,
      yes: [context.t(`preset.${what}`), () => this.panel.attempt(work)],
      no: [context.t("common.keep")],
      risky: true,
    }).open();
  }

  #give(name: string, to: SheetId[]): void {
    const { t } = this.panel.context;
    this.panel.attempt(async () => {
      await this.tools.givePreset(name, to);
      this.#takers.clear();
      this.#report = t("preset.given", { name, count: to.length });
    });
  }

  #giving(names: string[], chosen: string): TemplateResult {
    const { t } = this.panel.context;
    const options = names.map((name) => ({ value: name, label: name }));
    const choose = (name: string) => {
      this.#chosen = name;
      this.panel.draw();
    };
    const remove = () => this.#confirm("delete", chosen, () => this.tools.deletePreset(chosen));
    const count = this.#takers.size;
    const give = () => this.#give(chosen, [...this.#takers]);
    return html`
      <div class="sa-inline">
        ${select({ name: "preset", label: t("preset.heading") }, options, chosen, choose)}
        ${button("use-preset", t("preset.use"), () => this.#give(chosen, [this.sheet]))}
        ${button("delete-preset", t("preset.delete"), remove, { kind: "danger" })}
      </div>
      ${this.#candidates()}
      ${button("give-preset", t("preset.give", { count }), give, { off: count === 0 })}
    `;
  }

  #candidates(): TemplateResult {
    const { t } = this.panel.context;
    const found = this.tools
      .candidates()
      .filter(({ name }) => name.toLowerCase().includes(this.#search));
    const tick = (some: typeof found, on: boolean) => {
      for (const { sheet } of some) this.#takers[on ? "add" : "delete"](sheet);
      this.panel.draw();
    };
    const search = ({ target }: { target: HTMLInputElement }) => {
      this.#search = target.value.trim().toLowerCase();
      this.panel.draw();
    };
    const group = (kind: "token" | "actor") => {
      const some = found.filter((each) => each.kind === kind);
      const box = (name: string, label: string, these: typeof found) => {
        const on = these.every(({ sheet }) => this.#takers.has(sheet));
        return checkbox({ name, label }, on, (now) => tick(these, now));
      };
      if (some.length === 0) return nothing;
      return html`<b>${box(`all-${kind}s`, t(`preset.${kind}s`, { count: some.length }), some)}</b>
        ${some.slice(0, MOST_LISTED).map((each) => box("taker", each.name, [each]))}`;
    };
    return html`
      <input type="search" aria-label=${t("preset.search")} placeholder=${t("preset.search")}
        @input=${search} />
      <div class="sa-candidates">${group("token")}${group("actor")}</div>
    `;
  }
}
