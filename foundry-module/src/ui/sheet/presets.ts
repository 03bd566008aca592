/** Saves a sheet as a preset, and gives a preset to many. */

import { html, nothing } from "lit-html";
import type { ActorTools, SheetId } from "../../contracts/sheets";
import { button, fold } from "../controls/buttons";
import { checkbox, select, submitted } from "../controls/fields";
import { confirmLoss } from "../dialog";
import type { OpenSheet } from "./open-sheet";

/** A world may have thousands of actors; the search box finds the rest. */
const MOST_LISTED = 60;

type Work = () => Promise<void>;

function confirm(sheet: OpenSheet, what: "replace" | "delete", name: string, work: Work): void {
  const { t, surface } = sheet;
  confirmLoss(surface.context, {
    id: "preset",
    title: t("preset.heading"),
    body: html`<p>${t(`preset.${what}_body`, { name })}</p>`,
    yes: [t(`preset.${what}`), () => surface.attempt(work)],
  });
}

export class Presets {
  #chosen = "";
  #search = "";
  readonly #takers = new Set<SheetId>();

  view(sheet: OpenSheet, tools: ActorTools): unknown {
    const { t, surface, edits } = sheet;
    const save = submitted((typed) => {
      const name = typed("preset-name");
      const work = async () => {
        const fields = await tools.savePreset(name, sheet.id);
        const leftOut = fields.length > 0 ? ` ${t("preset.left_out", { fields })}` : "";
        this.#chosen = name;
        edits.report(t("preset.saved", { name }) + leftOut);
      };
      if (tools.presets().includes(name)) confirm(sheet, "replace", name, work);
      else surface.attempt(work);
    });
    const form = html`<form class="sa-inline" @submit=${save}>
      <input type="text" name="preset-name" required pattern=".*\\S.*" maxlength="80"
        autocomplete="off" aria-label=${t("preset.name")} placeholder=${t("preset.name")} />
      <button class="sa-button" data-do="save-preset">${t("preset.save")}</button>
    </form>`;
    return fold("presets", t("preset.heading"), [form, this.#giving(sheet, tools)]);
  }

  #giving(sheet: OpenSheet, tools: ActorTools): unknown {
    const { t, surface, edits } = sheet;
    const names = tools.presets();
    const name = names.includes(this.#chosen) ? this.#chosen : names[0];
    if (name === undefined) return nothing;
    const options = names.map((one) => ({ value: one, label: one }));
    const choose = (one: string) => {
      this.#chosen = one;
      surface.draw();
    };
    const search = ({ target }: { target: HTMLInputElement }) => {
      this.#search = target.value.trim().toLowerCase();
      surface.draw();
    };
    const remove = () => confirm(sheet, "delete", name, () => tools.deletePreset(name));
    const give = (to: SheetId[]) =>
      edits.make(t("preset.given", { name, count: to.length }), async () => {
        const edit = await tools.givePreset(name, to);
        this.#takers.clear();
        return edit;
      });
    const found = tools.candidates().filter((one) => one.name.toLowerCase().includes(this.#search));
    // A tick counts only while it is in the list, which follows the selection and the search.
    const ticked = found.map((one) => one.sheet).filter((id) => this.#takers.has(id));
    const count = ticked.length;
    return html`
      <div class="sa-inline">
        ${select({ name: "preset", label: t("preset.heading") }, options, name, choose)}
        ${button("use-preset", t("preset.use"), () => give([sheet.id]))}
        ${button("delete-preset", t("preset.delete"), remove, { kind: "danger" })}
      </div>
      <input type="search" aria-label=${t("preset.search")} placeholder=${t("preset.search")}
        @input=${search} />
      <div class="sa-candidates">${this.#candidates(sheet, found)}</div>
      ${button("give-preset", t("preset.give", { count }), () => give(ticked), { off: count === 0 })}
    `;
  }

  #candidates({ t, surface }: OpenSheet, found: ReturnType<ActorTools["candidates"]>): unknown {
    const isTicked = ({ sheet }: { sheet: SheetId }) => this.#takers.has(sheet);
    const box = (name: string, label: string, some: typeof found) =>
      checkbox({ name, label }, some.every(isTicked), (on) => {
        for (const { sheet } of some) this.#takers[on ? "add" : "delete"](sheet);
        surface.draw();
      });
    return (["token", "actor"] as const).map((kind) => {
      const some = found.filter((one) => one.kind === kind);
      const listed = some.filter((one, place) => place < MOST_LISTED || isTicked(one));
      if (some.length === 0) return nothing;
      return html`<b>${box(`all-${kind}s`, t(`preset.${kind}s`, { count: some.length }), some)}</b>
        ${listed.map((one) => box("taker", one.name, [one]))}`;
    });
  }
}
