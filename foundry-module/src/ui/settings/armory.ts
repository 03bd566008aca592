/** The table's own weapons and ammunition. An import is stored only once the GM has seen it. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ArmoryReply, GearEntry } from "../../contracts/wire";
import { button, section, segments } from "../controls/buttons";
import { submitted } from "../controls/fields";
import type { Panel } from "../panel";
import { Dialog } from "../prompts/dialogs";
import { chooser } from "../sheet/chooser";
import { EditLog } from "../sheet/edit-log";
import { actorTools } from "../sheet/guns";
import { Figures, KINDS, type Kind } from "./figures";
import { openGearForm } from "./gear-form";
import { changeArmory, storedArmory } from "./homebrew";
import { type ImportMode, imported, importPreview } from "./import-preview";

const LARGEST_FILE = 1_000_000;
const FILE_TYPES = ".csv,.tsv,.txt,.toml,.md,.xlsx,.ods,.xls";

export class ArmoryTab {
  readonly edits: EditLog;
  #read: { name: string; reply: ArmoryReply } | null = null;
  #mode: ImportMode = "add";

  constructor(private readonly panel: Panel) {
    this.edits = new EditLog(panel);
  }

  view(): TemplateResult {
    const { t } = this.panel.context;
    const paste = submitted((_, form) => {
      // Untrimmed, since a row may begin with an empty cell.
      const cells = form.querySelector("textarea")?.value ?? "";
      this.#import(t("armory.pasted"), new Blob([cells]));
    });
    return html`
      <p class="sa-hint">${t("armory.about")}</p>
      <label class="sa-button sa-file">
        ${t("armory.choose")}
        <input type="file" name="armory-file" accept=${FILE_TYPES}
          @change=${({ target }: { target: HTMLInputElement }) => this.#open(target)} />
      </label>
      <form class="sa-actions" @submit=${paste}>
        <textarea class="sa-paste" name="armory-cells" rows="2" required spellcheck="false"
          aria-label=${t("armory.paste")} placeholder=${t("armory.paste")}></textarea>
        <button class="sa-button" data-do="read-cells">${t("armory.read")}</button>
      </form>
      ${this.#read ? this.#preview(this.#read) : [this.#copying(), this.#stored()]}
    `;
  }

  async #open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file) await this.#import(file.name, file);
    // So that the same file, once corrected, can be chosen again.
    input.value = "";
  }

  #import(name: string, content: Blob): Promise<void> {
    const { panel } = this;
    return panel.attempt(async () => {
      this.#read = null;
      this.#mode = "add";
      if (content.size > LARGEST_FILE) return panel.fail(panel.context.t("armory.too_big"));
      const bytes = new Uint8Array(await content.arrayBuffer());
      this.#read = { name, reply: await panel.context.client.readArmory(name, bytes) };
    });
  }

  #preview({ name, reply }: { name: string; reply: ArmoryReply }): unknown {
    const { context } = this.panel;
    const { t, say } = context;
    const mode = this.#mode;
    const accept = () =>
      this.edits.make(t("armory.imported", { name }), async () => {
        const edit = await changeArmory(context, (old) => imported(old, reply, mode));
        this.#read = null;
        return edit;
      });
    const discard = () => {
      this.#read = null;
      this.panel.draw();
    };
    const choose = (chosen: ImportMode) => {
      this.#mode = chosen;
      this.panel.draw();
    };
    const modes = (["add", "replace"] as const).map((value) => ({
      value,
      label: t(`armory.mode_${value}`),
    }));
    const hasOwn = KINDS.some((kind) => this.#entries(kind).length > 0);
    const label = mode === "add" ? t("armory.import") : t("armory.replace");
    return html`<div class="sa-stack" data-armory="preview">
      <b>${name}</b>
      ${hasOwn ? segments(t("settings.armory"), modes, mode, choose) : nothing}
      ${importPreview(context, reply, mode)}
      ${reply.notes.map((note) => html`<p class="sa-note sa-warn">${say(note)}</p>`)}
      <div class="sa-actions">
        <span></span>${button("discard-armory", t("armory.discard"), discard)}
        ${button("import-armory", label, accept, { kind: "primary" })}
      </div>
    </div>`;
  }

  #entries(kind: Kind): GearEntry[] {
    const { context } = this.panel;
    const own = storedArmory(context)[kind] ?? {};
    return context.client.world().catalog?.[kind].filter(({ id }) => Object.hasOwn(own, id)) ?? [];
  }

  #form(kind: Kind, entry: GearEntry, copy: boolean): void {
    const { context } = this.panel;
    openGearForm(context, {
      kind,
      entry,
      copy,
      saved: (name, edit) =>
        this.edits.make(
          context.t(copy ? "edit.added" : "edit.changed", { name }),
          async () => edit,
        ),
    });
  }

  #copying(): unknown {
    const { t, say, client } = this.panel.context;
    const all = KINDS.flatMap((kind) =>
      (client.world().catalog?.[kind] ?? []).map((entry) => ({
        kind,
        entry,
        value: `${kind}:${entry.id}`,
        label: kind === "ammo" ? `${t("sheet.ammo")}: ${say(entry.label)}` : say(entry.label),
      })),
    );
    const label = t("armory.start_from");
    const list = chooser(
      { name: "model", label, options: all, button: ["copy-gear", t("armory.copy")] },
      (chosen) => {
        const model = all.find(({ value }) => value === chosen);
        if (model) this.#form(model.kind, model.entry, true);
      },
    );
    return section(label, list);
  }

  #remove(kind: Kind, { id, label }: GearEntry): void {
    const { context } = this.panel;
    const { t } = context;
    const names = kind === "weapons" && actorTools(context)?.carriers().get(id)?.join(", ");
    const carried = names ? ` ${t("armory.carried_by", { names })}` : "";
    this.edits.remove(t("edit.removed", { name: label }) + carried, () =>
      changeArmory(context, (armory) => {
        const { [id]: _, ...rest } = armory[kind] ?? {};
        return { ...armory, [kind]: rest };
      }),
    );
  }

  #stored(): unknown {
    const { context } = this.panel;
    const { t } = context;
    if (KINDS.every((kind) => this.#entries(kind).length === 0)) return nothing;
    const table = (kind: Kind) =>
      new Figures(context, kind).table(this.#entries(kind), (entry) => {
        const name = entry.label;
        const edit = { kind: "quiet", name: t("armory.edit_entry", { name }) } as const;
        const remove = { kind: "quiet", name: t("common.remove", { name }) } as const;
        return html`<span>
          ${button("edit-gear", t("armory.edit"), () => this.#form(kind, entry, false), edit)}
          ${button("remove-gear", "×", () => this.#remove(kind, entry), remove)}
        </span>`;
      });
    const words = t("edit.removed", { name: t("armory.stored") });
    const clear = () =>
      new Dialog(context, {
        id: "armory",
        title: t("settings.armory"),
        body: html`<p>${t("armory.clear_body")}</p>`,
        yes: [
          t("armory.clear"),
          () => this.edits.make(words, () => changeArmory(context, () => ({}))),
        ],
        no: [t("common.keep")],
        risky: true,
      }).open();
    return section(
      t("armory.stored"),
      html`<div class="sa-stack" data-armory="stored">
        ${KINDS.map(table)}
        <div class="sa-actions">
          <span></span>${button("clear-armory", t("armory.clear"), clear, { kind: "danger" })}
        </div>
      </div>`,
    );
  }
}
