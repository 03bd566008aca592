/** An armory entry's figures in words, with the labels and units that the ruleset gives them. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Catalog, FormField, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";

export const KINDS = ["weapons", "ammo"] as const;
export type Kind = (typeof KINDS)[number];

export const fieldsOf = (catalog: Catalog | null, kind: Kind): FormField[] =>
  (kind === "weapons" ? catalog?.weapon_fields : catalog?.ammo_fields) ?? [];

export class Figures {
  readonly #fields: FormField[];

  constructor(
    private readonly context: UiContext,
    private readonly kind: Kind,
  ) {
    this.#fields = fieldsOf(context.client.world().catalog, kind);
  }

  #field(key: string): FormField | undefined {
    return this.#fields.find((field) => field.key === key);
  }

  #label(key: string): string {
    const field = this.#field(key);
    return field ? this.context.say(field.label) : key;
  }

  #value(key: string, value: unknown): string {
    const { t, say, number } = this.context;
    const choice = this.#field(key)?.choices.find((one) => one.value === value);
    if (choice) return say(choice.label);
    if (typeof value === "boolean") return t(value ? "prompt.yes" : "prompt.no");
    if (typeof value === "number") return number(value);
    if (Array.isArray(value)) return value.map((part) => this.#value(key, part)).join(" / ");
    if (value === null || value === undefined) return "–";
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  /** Such as "Damage: 2d6 → 2d8", for each figure that differs. */
  differences(old: GearEntry, now: GearEntry): string[] {
    const { t, say } = this.context;
    const renamed =
      say(old.label) === say(now.label)
        ? []
        : [`${t("gun.name")}: ${say(old.label)} → ${say(now.label)}`];
    const changed = Object.keys({ ...old.figures, ...now.figures }).flatMap((key) => {
      const [before, after] = [old, now].map(({ figures }) => this.#value(key, figures[key]));
      return key === "name" || before === after ? [] : `${this.#label(key)}: ${before} → ${after}`;
    });
    return [...renamed, ...changed];
  }

  /** A column in which every entry has the default is left out. */
  table(entries: GearEntry[], beside: (entry: GearEntry) => unknown = () => nothing): unknown {
    if (entries.length === 0) return nothing;
    const { t, say } = this.context;
    const said = ({ figures }: GearEntry) =>
      Object.keys(figures).filter(
        (key) => key !== "name" && figures[key] !== this.#field(key)?.default,
      );
    const columns = [...new Set(entries.flatMap(said))];
    const line = (entry: GearEntry) => html`<tr data-gear=${entry.id}>
      <th scope="row"><span class="sa-spread">${say(entry.label)}${beside(entry)}</span></th>
      ${columns.map((key) => html`<td>${this.#value(key, entry.figures[key])}</td>`)}
    </tr>`;
    return html`<div class="sa-scroll" tabindex="0">
      <table class="sa-figures">
        <thead><tr>
          <th>${t(`sheet.${this.kind}`)}</th>${columns.map((key) => html`<th>${this.#label(key)}</th>`)}
        </tr></thead>
        <tbody>${repeat(entries, ({ id }) => id, line)}</tbody>
      </table>
    </div>`;
  }
}
