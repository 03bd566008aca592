/** A form for one weapon or kind of ammunition, filled in from an entry of the armory. */

import { html } from "lit-html";
import type { FormField, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { fields, row, textInput } from "../controls/fields";
import type { EditLog } from "../edit-log";
import { Panel } from "../panel";
import { folded, spellings } from "../sheet/spelling";
import { fieldsOf } from "./figures";
import { aboutTable, changeArmory, type Section } from "./homebrew";

let serial = 0;

const NONE = { value: "", label: { key: "sidearm.ui.common.none", values: {} } };

/** Calls a list's empty choice "None": in an armory, nothing fills it in automatically. */
const withNone = (field: FormField): FormField =>
  field.kind === "choice" && field.default === null
    ? { ...field, default: "", choices: [NONE, ...field.choices] }
    : field;

export class GearForm extends Panel {
  readonly #figures: Record<string, unknown> & { name: string };

  /** A `copy` gets an id of its own. Otherwise the entry itself changes, for all who carry it. */
  constructor(
    context: UiContext,
    private readonly wanted: { section: Section; entry: GearEntry; copy: boolean; edits: EditLog },
  ) {
    const name = context.say(wanted.entry.label);
    const title = context.t(wanted.copy ? "armory.copy_of" : "armory.edit_entry", { name });
    super(context, { id: `gear-${++serial}`, title, width: 560 });
    this.#figures = { ...wanted.entry.figures, name: wanted.copy ? title : name };
  }

  /** Whether the chosen kind has no use for a field. One that the entry has filled in stays. */
  #isUnused({ key, kinds, default: usual }: FormField): boolean {
    const [kind, { figures }] = [String(this.#figures.kind), this.wanted.entry];
    const filled = kind === figures.kind && (figures[key] ?? usual) !== usual;
    return Boolean(kinds?.length) && !kinds?.includes(kind) && !filled;
  }

  protected view(): unknown {
    const { t } = this.context;
    const all = fieldsOf(this.context, this.wanted.section);
    const used = all.filter((field) => !this.#isUnused(field)).map(withNone);
    const change = (key: string, value: unknown) => {
      if (value === null) delete this.#figures[key];
      else this.#figures[key] = value;
      if (key === "kind") this.draw();
    };
    const traits = { name: "name", label: t("gun.name") };
    const name = textInput(traits, this.#figures.name, (typed) => change("name", typed));
    const save = () => this.attempt(() => this.#save());
    const buttons = html`<span></span>${button("discard", t("armory.discard"), () => this.close())}
      ${button("save-gear", t("prompt.save"), save, { kind: "primary" })}`;
    return html`
      <div class="sa-stack">
        ${row(traits.label, name)}
        <div class="sa-gear-form">${fields(this.context, used, this.#figures, change)}</div>
      </div>
      ${this.footer(buttons)}
    `;
  }

  async #save(): Promise<void> {
    const { context } = this;
    const { t, say, client } = context;
    const { section, entry, copy, edits } = this.wanted;
    const [{ catalog }, figures, { name }] = [client.world(), { ...this.#figures }, this.#figures];
    for (const field of fieldsOf(context, section))
      if (this.#isUnused(field)) delete figures[field.key];
    if (!catalog || !folded(name)) return this.fail(t("roster.needs_name"));
    const read = await client.ask({ type: "get_armory", section, figures, ...aboutTable(context) });
    const [[made, checked] = [""]] = Object.entries(read.armory[section]);
    const isTwin = ({ id, label }: GearEntry) =>
      id === made || spellings({ ...context, catalog }, id, label).includes(folded(name));
    const others = catalog[section].filter(({ id }) => copy || id !== entry.id);
    if ((copy || name !== say(entry.label)) && others.some(isTwin)) {
      return this.fail(t("armory.name_taken", { name }));
    }
    const edit = await changeArmory(context, (armory) => ({
      ...armory,
      version: 1,
      [section]: { ...armory[section], [copy ? made : entry.id]: checked ?? figures },
    }));
    edits.make(t(copy ? "edit.added" : "edit.changed", { name }), async () => edit);
    this.close();
  }
}
