/** Imports a table's own weapons from a file. Nothing is stored until the GM has seen them. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ArmoryInput, ArmoryReply, GearEntry, Settings } from "../../contracts/wire";
import { button, section } from "../controls/buttons";
import type { Panel } from "../panel";
import { Dialog } from "../prompts/dialogs";

const LARGEST_FILE = 1_000_000;
const KINDS = ["weapons", "ammo"] as const;
type Kind = (typeof KINDS)[number];

export class ArmoryTab {
  #read: { name: string; reply: ArmoryReply } | null = null;

  constructor(private readonly panel: Panel) {}

  view(settings: Settings): TemplateResult {
    const { t } = this.panel.context;
    return html`
      <p class="sa-hint">${t("armory.about")}</p>
      <label class="sa-button sa-file">
        ${t("armory.choose")}
        <input type="file" name="armory-file" accept=".csv,.tsv,.txt,.toml"
          @change=${({ target }: { target: HTMLInputElement }) => this.#open(target)} />
      </label>
      ${this.#read ? this.#preview(settings, this.#read) : this.#stored(settings)}
    `;
  }

  #open(input: HTMLInputElement): void {
    const { panel } = this;
    const file = input.files?.[0];
    if (!file) return;
    this.#read = null;
    panel.attempt(async () => {
      try {
        if (file.size > LARGEST_FILE) return panel.fail(panel.context.t("armory.too_big"));
        const content = new Uint8Array(await file.arrayBuffer());
        this.#read = {
          name: file.name,
          reply: await panel.context.client.readArmory(file.name, content),
        };
      } finally {
        // So that the same file, once corrected, can be chosen again.
        input.value = "";
      }
    });
  }

  #store(settings: Settings, armory: ArmoryInput): Promise<void> {
    return this.panel.attempt(async () => {
      await this.panel.context.client.configure({ settings: { ...settings, armory } });
      this.#read = null;
    });
  }

  #figure(value: unknown): string {
    const { t, number } = this.panel.context;
    if (typeof value === "boolean") return t(value ? "prompt.yes" : "prompt.no");
    if (typeof value === "number") return number(value);
    if (Array.isArray(value)) return value.map((part) => this.#figure(part)).join(" / ");
    if (value === null || value === undefined) return "–";
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  /** The columns are named as in the file. */
  #table(kind: Kind, entries: GearEntry[], last: (entry: GearEntry) => unknown): unknown {
    if (entries.length === 0) return nothing;
    const { t, say } = this.panel.context;
    const keys = new Set(entries.flatMap(({ figures }) => Object.keys(figures)));
    const columns = [...keys].filter((key) => key !== "name");
    const line = (entry: GearEntry) => html`<tr data-gear=${entry.id}>
      <th scope="row"><span class="sa-spread">${say(entry.label)}${last(entry)}</span></th>
      ${columns.map((key) => html`<td>${this.#figure(entry.figures[key])}</td>`)}
    </tr>`;
    return html`<div class="sa-scroll" tabindex="0">
      <table class="sa-figures">
        <thead>
          <tr><th>${t(`sheet.${kind}`)}</th>${columns.map((key) => html`<th>${key}</th>`)}</tr>
        </thead>
        <tbody>${entries.map(line)}</tbody>
      </table>
    </div>`;
  }

  #preview(settings: Settings, { name, reply }: { name: string; reply: ArmoryReply }): unknown {
    const { t, say, client } = this.panel.context;
    const { catalog } = client.world();
    const merged = (kind: Kind) => ({ ...settings.armory?.[kind], ...reply.armory[kind] });
    const add = () =>
      this.#store(settings, { version: 1, weapons: merged("weapons"), ammo: merged("ammo") });
    const discard = () => {
      this.#read = null;
      this.panel.draw();
    };
    const table = (kind: Kind) => {
      const entries = reply[kind].filter(({ id }) => id in reply.armory[kind]);
      const badge = html`<span class="sa-badge">${t("armory.replaces")}</span>`;
      const known = ({ id }: GearEntry) => catalog?.[kind].some((old) => old.id === id);
      return this.#table(kind, entries, (entry) => (known(entry) ? badge : nothing));
    };
    return html`<div class="sa-stack" data-armory="preview">
      <b>${name}</b>${KINDS.map(table)}
      ${reply.notes.map((note) => html`<p class="sa-note sa-warn">${say(note)}</p>`)}
      <div class="sa-actions">
        <span></span>${button("discard-armory", t("armory.discard"), discard)}
        ${button("import-armory", t("armory.import"), add, { kind: "primary" })}
      </div>
    </div>`;
  }

  #stored(settings: Settings): unknown {
    const { context } = this.panel;
    const { t, say } = context;
    const { armory = {} } = settings;
    const entries = (kind: Kind) =>
      context.client.world().catalog?.[kind].filter(({ id }) => id in (armory[kind] ?? {})) ?? [];
    if (KINDS.every((kind) => entries(kind).length === 0)) return nothing;
    const table = (kind: Kind) =>
      this.#table(kind, entries(kind), ({ id, label }) => {
        const { [id]: _, ...rest } = armory[kind] ?? {};
        const name = t("common.remove", { name: say(label) });
        const remove = () => this.#store(settings, { ...armory, [kind]: rest });
        return button("remove-gear", "×", remove, { kind: "quiet", name });
      });
    const clear = () =>
      new Dialog(context, {
        id: "armory",
        title: t("settings.armory"),
        body: html`<p>${t("armory.clear_body")}</p>`,
        yes: [t("armory.clear"), () => this.#store(settings, {})],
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
