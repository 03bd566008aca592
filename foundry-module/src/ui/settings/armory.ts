/** The tab for the table's own weapons and ammunition. An import is stored once the GM has seen it. */

import { html, nothing, type TemplateResult } from "lit-html";
import { SidearmError } from "../../contracts/client";
import type { ArmoryInput, ArmoryReply, GearEntry } from "../../contracts/wire";
import {
  button,
  section as headed,
  quietButton,
  removeButton,
  segments,
} from "../controls/buttons";
import { chooser } from "../controls/chooser";
import { submitted } from "../controls/fields";
import { hint } from "../controls/notes";
import { confirmLoss } from "../dialog";
import { EditLog } from "../edit-log";
import { base64Of } from "../files";
import type { Panel } from "../panel";
import { figuresTable } from "./figures";
import { GearForm } from "./gear-form";
import {
  aboutTable,
  allEntries,
  carriersNote,
  changeArmory,
  ownEntries,
  SECTIONS,
  type Section,
} from "./homebrew";
import { importPreview } from "./import-preview";

const LARGEST_FILE = 1_000_000;
const FILE_TYPES = ".csv,.tsv,.txt,.toml,.md,.xlsx,.ods,.xls";
const MODES = ["add", "replace"] as const;

export class ArmoryTab {
  readonly edits: EditLog;
  #pending: { name: string; reply: ArmoryReply; mode: (typeof MODES)[number] } | null = null;
  /** A file whose code page the bridge cannot tell until the GM chooses its language. */
  #ambiguous: File | null = null;

  constructor(private readonly panel: Panel) {
    this.edits = new EditLog(panel);
  }

  view(): TemplateResult {
    const { t } = this.panel.context;
    // The text is left untrimmed, since a row may begin with an empty cell.
    const paste = submitted((_, form) =>
      this.#read(new File([form.querySelector("textarea")?.value ?? ""], t("armory.pasted"))),
    );
    const open = async ({ target }: { target: HTMLInputElement }) => {
      if (target.files?.[0]) await this.#read(target.files[0]);
      target.value = ""; // The same file, once corrected, can then be chosen again.
    };
    const file = this.#ambiguous;
    const readAs = (language: "pl" | "pt-BR") =>
      file &&
      button(`as-${language}`, t(`armory.read_as_${language}`), () => this.#read(file, language));
    return html`
      ${hint(t("armory.about"))}
      <label class="sa-button sa-file">
        ${t("armory.choose")}
        <input type="file" name="armory-file" accept=${FILE_TYPES} @change=${open} />
      </label>
      ${file && html`<div class="sa-inline">${readAs("pl")}${readAs("pt-BR")}</div>`}
      <form class="sa-actions" @submit=${paste}>
        <textarea class="sa-paste" name="armory-cells" rows="2" required spellcheck="false"
          aria-label=${t("armory.paste")} placeholder=${t("armory.paste")}></textarea>
        <button class="sa-button" data-do="read-cells">${t("armory.read")}</button>
      </form>
      ${this.#preview() ?? [this.#copying(), this.#stored()]}
    `;
  }

  #read(file: File, language = this.panel.context.language): Promise<void> {
    const { context } = this.panel;
    return this.panel.attempt(async () => {
      this.#pending = this.#ambiguous = null;
      if (file.size > LARGEST_FILE) return this.panel.fail(context.t("armory.too_big"));
      const content = await base64Of(file);
      const about = { ...aboutTable(context), languages: [language, ...navigator.languages] };
      const { name } = file;
      try {
        const reply = await context.client.ask({ type: "read_armory", name, content, ...about });
        this.#pending = { name, reply, mode: "add" };
      } catch (error) {
        if (error instanceof SidearmError && error.text.key === "cli.file.code_page")
          this.#ambiguous = file;
        throw error;
      }
    });
  }

  #preview(): unknown {
    if (!this.#pending) return null;
    const { context } = this.panel;
    const { t, say } = context;
    const { name, reply, mode } = this.#pending;
    const entries = (old: ArmoryInput, section: Section) => ({
      ...(mode === "add" && old[section]),
      ...reply.armory[section],
    });
    const accept = () =>
      this.edits.make(t("armory.imported", { name }), async () => {
        const edit = await changeArmory(context, (old) => ({
          version: 1,
          weapons: entries(old, "weapons"),
          ammo: entries(old, "ammo"),
        }));
        this.#pending = null;
        return edit;
      });
    /** Sets how the file is imported. With no mode, it discards the file. */
    const choose = (mode?: (typeof MODES)[number]) => {
      this.#pending = mode ? { name, reply, mode } : null;
      this.panel.draw();
    };
    const modes = MODES.map((value) => ({ value, label: t(`armory.mode_${value}`) }));
    const label = t(mode === "add" ? "armory.import" : "armory.replace");
    return html`<div class="sa-stack" data-armory="preview">
      <b>${name}</b>
      ${this.#hasOwn() ? segments(t("settings.armory"), modes, mode, choose) : nothing}
      ${importPreview(context, reply, mode === "replace")}
      ${reply.notes.map((note) => html`<p class="sa-note sa-warn">${say(note)}</p>`)}
      <div class="sa-actions">
        <span></span>${button("discard-armory", t("armory.discard"), choose)}
        ${button("import-armory", label, accept, { kind: "primary" })}
      </div>
    </div>`;
  }

  #hasOwn = () => SECTIONS.some((section) => ownEntries(this.panel.context, section).length > 0);

  #form = (section: Section, entry: GearEntry, copy: boolean) =>
    new GearForm(this.panel.context, { section, entry, copy, edits: this.edits }).open();

  #copying(): unknown {
    const { t, say } = this.panel.context;
    const options = SECTIONS.flatMap((section) =>
      allEntries(this.panel.context, section).map((entry) => ({
        value: `${section}:${entry.id}`,
        label: section === "ammo" ? `${t("sheet.ammo")}: ${say(entry.label)}` : say(entry.label),
        copy: () => this.#form(section, entry, true),
      })),
    );
    const label = t("armory.start_from");
    const list = chooser(
      { name: "model", label, options, button: ["copy-gear", t("armory.copy")] },
      (chosen) => options.find(({ value }) => value === chosen)?.copy(),
    );
    return headed(label, list);
  }

  #entryButtons(section: Section, entry: GearEntry): unknown {
    const { context } = this.panel;
    const { t } = context;
    const { id, label: name } = entry;
    const remove = () =>
      this.edits.remove(
        `${t("edit.removed", { name })} ${carriersNote(context, section, id)}`,
        () =>
          changeArmory(context, (armory) => {
            const { [id]: _, ...rest } = armory[section] ?? {};
            return { ...armory, [section]: rest };
          }),
      );
    const edit = () => this.#form(section, entry, false);
    return html`<span>
      ${quietButton("edit-gear", t("armory.edit"), edit, { name: t("armory.edit_entry", { name }) })}
      ${removeButton(context, "remove-gear", context.say(name), remove)}
    </span>`;
  }

  #stored(): unknown {
    if (!this.#hasOwn()) return nothing;
    const { context } = this.panel;
    const { t } = context;
    const table = (section: Section) =>
      figuresTable(context, section, ownEntries(context, section), (entry) =>
        this.#entryButtons(section, entry),
      );
    const words = t("edit.removed", { name: t("armory.stored") });
    const clear = () => this.edits.make(words, () => changeArmory(context, () => ({})));
    const confirm = () =>
      confirmLoss(context, {
        id: "armory",
        title: t("settings.armory"),
        body: html`<p>${t("armory.clear_body")}</p>`,
        yes: [t("armory.clear"), clear],
      });
    const body = html`<div class="sa-stack" data-armory="stored">
      ${SECTIONS.map(table)}
      <div class="sa-actions">
        <span></span>${button("clear-armory", t("armory.clear"), confirm, { kind: "danger" })}
      </div>
    </div>`;
    return headed(t("armory.stored"), body);
  }
}
