/** Saves a sheet as a preset, and gives a preset to many. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ActorTools, SheetId } from "../../contracts/sheets";
import { button, fold } from "../controls/buttons";
import { checkbox, select, submitted } from "../controls/fields";
import { Dialog } from "../prompts/dialogs";
import type { Surface } from "../surface";
import type { EditLog } from "./edit-log";

/** A world may have thousands of actors; the search box finds the rest. */
const MOST_LISTED = 60;

export class Presets {
  #chosen = "";
  #search = "";
  #takers = new Set<SheetId>();

  constructor(
    private readonly surface: Surface,
    private readonly edits: EditLog,
    private readonly tools: ActorTools,
    private readonly sheet: SheetId,
  ) {}

  view(): TemplateResult {
    const { t } = this.surface.context;
    const names = this.tools.presets();
    const chosen = names.includes(this.#chosen) ? this.#chosen : names[0];
    return fold("presets", t("preset.heading"), [
      html`<form class="sa-inline" @submit=${submitted((typed) => this.#save(typed("preset-name")))}>
        <input type="text" name="preset-name" required pattern=".*\\S.*" maxlength="80"
          autocomplete="off" aria-label=${t("preset.name")} placeholder=${t("preset.name")} />
        <button class="sa-button" data-do="save-preset">${t("preset.save")}</button>
      </form>`,
      chosen === undefined ? nothing : this.#giving(names, chosen),
    ]);
  }

  #save(name: string): void {
    const { context } = this.surface;
    const save = async () => {
      const fields = await this.tools.savePreset(name, this.sheet);
      const leftOut = fields.length > 0 ? ` ${context.t("preset.left_out", { fields })}` : "";
      this.#chosen = name;
      this.edits.report(context.t("preset.saved", { name }) + leftOut);
    };
    if (this.tools.presets().includes(name)) this.#confirm("replace", name, save);
    else this.surface.attempt(save);
  }

  #confirm(what: "replace" | "delete", name: string, work: () => Promise<void>): void {
    const { context } = this.surface;
    new Dialog(context, {
      id: "preset",
      title: context.t("preset.heading"),
      body: html`<p>${context.t(`preset.${what}_body`, { name })}</p>`,
      yes: [context.t(`preset.${what}`), () => this.surface.attempt(work)],
      no: [context.t("common.keep")],
      risky: true,
    }).open();
  }

  #give(name: string, to: SheetId[]): void {
    const { t } = this.surface.context;
    this.edits.make(t("preset.given", { name, count: to.length }), async () => {
      const edit = await this.tools.givePreset(name, to);
      this.#takers.clear();
      return edit;
    });
  }

  #giving(names: string[], chosen: string): TemplateResult {
    const { t } = this.surface.context;
    const options = names.map((name) => ({ value: name, label: name }));
    const choose = (name: string) => {
      this.#chosen = name;
      this.surface.draw();
    };
    const remove = () => this.#confirm("delete", chosen, () => this.tools.deletePreset(chosen));
    const found = this.tools
      .candidates()
      .filter(({ name }) => name.toLowerCase().includes(this.#search));
    // A tick counts only while it is in the list, which follows the selection and the search.
    const ticked = found.map(({ sheet }) => sheet).filter((sheet) => this.#takers.has(sheet));
    const count = ticked.length;
    const give = () => this.#give(chosen, ticked);
    return html`
      <div class="sa-inline">
        ${select({ name: "preset", label: t("preset.heading") }, options, chosen, choose)}
        ${button("use-preset", t("preset.use"), () => this.#give(chosen, [this.sheet]))}
        ${button("delete-preset", t("preset.delete"), remove, { kind: "danger" })}
      </div>
      ${this.#candidates(found)}
      ${button("give-preset", t("preset.give", { count }), give, { off: count === 0 })}
    `;
  }

  #candidates(found: ReturnType<ActorTools["candidates"]>): TemplateResult {
    const { t } = this.surface.context;
    const tick = (some: typeof found, on: boolean) => {
      for (const { sheet } of some) this.#takers[on ? "add" : "delete"](sheet);
      this.surface.draw();
    };
    const search = ({ target }: { target: HTMLInputElement }) => {
      this.#search = target.value.trim().toLowerCase();
      this.surface.draw();
    };
    const group = (kind: "token" | "actor") => {
      const some = found.filter((each) => each.kind === kind);
      const box = (name: string, label: string, these: typeof found) => {
        const on = these.every(({ sheet }) => this.#takers.has(sheet));
        return checkbox({ name, label }, on, (now) => tick(these, now));
      };
      if (some.length === 0) return nothing;
      return html`<b>${box(`all-${kind}s`, t(`preset.${kind}s`, { count: some.length }), some)}</b>
        ${some.filter(({ sheet }, place) => place < MOST_LISTED || this.#takers.has(sheet)).map((each) => box("taker", each.name, [each]))}`;
    };
    return html`
      <input type="search" aria-label=${t("preset.search")} placeholder=${t("preset.search")}
        @input=${search} />
      <div class="sa-candidates">${group("token")}${group("actor")}</div>
    `;
  }
}
