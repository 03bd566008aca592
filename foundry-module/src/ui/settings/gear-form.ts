/** A form for one weapon or kind of ammunition, filled in from an entry of the armory. */

import { html, nothing } from "lit-html";
import type { Edit } from "../../contracts/sheets";
import type { FormField, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button, fold } from "../controls/buttons";
import { fields, row, textInput } from "../controls/fields";
import { Panel } from "../panel";
import { folded } from "../sheet/guns";
import { fieldsOf, type Kind } from "./figures";
import { changeArmory } from "./homebrew";

interface Wanted {
  kind: Kind;
  entry: GearEntry;
  /** A copy gets an id of its own. Otherwise the entry itself changes, for all who carry it. */
  copy: boolean;
  saved(name: string, edit: Edit): void;
}

export function openGearForm(context: UiContext, wanted: Wanted): void {
  new GearForm(context, wanted).open();
}

/**
 * The fields that the armory fills in only for other kinds, such as a magazine where `figures` are
 * a grenade's. Which those are is read from the entries, since only the bridge knows the rules.
 * A text is never among them: dice and range bands may well have their default.
 */
function ofOtherKinds(
  described: FormField[],
  entries: GearEntry[],
  figures: GearEntry["figures"],
): FormField[] {
  const all = entries.map((entry) => entry.figures);
  const alike = [figures, ...all.filter(({ kind }) => kind === figures.kind)];
  return described.filter(({ key, kind, default: usual }) => {
    const sets = (one: GearEntry["figures"]) => (one[key] ?? usual) !== usual;
    return key !== "kind" && kind !== "text" && all.some(sets) && !alike.some(sets);
  });
}

let serial = 0;

class GearForm extends Panel {
  readonly #figures: Record<string, unknown>;
  #name: string;

  constructor(
    context: UiContext,
    private readonly wanted: Wanted,
  ) {
    const { label, figures } = wanted.entry;
    const name = context.say(label);
    const title = context.t(wanted.copy ? "armory.copy_of" : "armory.edit_entry", { name });
    super(context, { id: `gear-${++serial}`, title, width: 560 });
    this.#name = wanted.copy ? title : name;
    this.#figures = { ...figures };
  }

  protected view(): unknown {
    const { context } = this;
    const { t, client } = context;
    const [{ catalog }, { kind }] = [client.world(), this.wanted];
    const described = fieldsOf(catalog, kind);
    const rare = ofOtherKinds(described, catalog?.[kind] ?? [], this.#figures);
    const change = (key: string, value: unknown) => {
      if (value === null) delete this.#figures[key];
      else this.#figures[key] = value;
      if (key === "kind") this.draw();
    };
    const inputs = (some: FormField[]) =>
      html`<div class="sa-gear-form">${fields(context, some, this.#figures, change)}</div>`;
    const traits = { name: "name", label: t("gun.name") };
    const rename = (name: string) => {
      this.#name = name;
    };
    const save = () => this.attempt(() => this.#save());
    return html`
      <div class="sa-stack">
        ${row(traits.label, textInput(traits, this.#name, rename))}
        ${inputs(described.filter((field) => !rare.includes(field)))}
        ${rare.length > 0 ? fold("other-kinds", t("armory.other_kinds"), inputs(rare)) : nothing}
      </div>
      <footer class="sa-stack">
        ${this.alerts()}
        <div class="sa-actions">
          <span></span>${button("discard", t("armory.discard"), () => this.close())}
          ${button("save-gear", t("prompt.save"), save, { kind: "primary" })}
        </div>
      </footer>
    `;
  }

  async #save(): Promise<void> {
    const { t, say, client } = this.context;
    const { kind, entry, copy, saved } = this.wanted;
    const name = this.#name;
    const others = client.world().catalog?.[kind].filter(({ id }) => copy || id !== entry.id) ?? [];
    if (!folded(name)) return this.fail(t("roster.needs_name"));
    if (others.some(({ label }) => folded(say(label)) === folded(name))) {
      return this.fail(t("armory.name_taken", { name }));
    }
    const stem = [...folded(name).replaceAll(" ", "_")].slice(0, 28).join("");
    let id = copy ? stem : entry.id;
    for (let number = 2; others.some((other) => other.id === id); number++)
      id = `${stem}_${number}`;
    const edit = await changeArmory(this.context, (armory) => ({
      ...armory,
      version: 1,
      [kind]: { ...armory[kind], [id]: { ...this.#figures, name } },
    }));
    saved(name, edit);
    this.close();
  }
}
