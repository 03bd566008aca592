/** Puts armory entries' figures into words, with the labels and units that the ruleset gives. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { FormField, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import type { Section } from "./homebrew";

export const fieldsOf = ({ client }: UiContext, section: Section): FormField[] =>
  client.world().catalog?.[section === "weapons" ? "weapon_fields" : "ammo_fields"] ?? [];

function shown({ t, say, number }: UiContext, field: FormField, { figures }: GearEntry): string {
  const value = figures[field.key] ?? "–";
  const choice = field.choices.find((one) => one.value === value);
  if (choice) return say(choice.label);
  if (typeof value === "boolean") return t(value ? "prompt.yes" : "prompt.no");
  if (typeof value === "number") return number(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Lists a line such as "Damage: 2d6 → 2d8" for the name and each figure that differs. */
export function differences(context: UiContext, section: Section, ...pair: GearEntry[]): string[] {
  const { t, say } = context;
  const rows = fieldsOf(context, section).map((field) => [
    say(field.label),
    ...pair.map((entry) => shown(context, field, entry)),
  ]);
  return [[t("gun.name"), ...pair.map(({ label }) => say(label))], ...rows]
    .filter(([, old, now]) => old !== now)
    .map(([label, old, now]) => `${label}: ${old} → ${now}`);
}

/** Draws entries as a table, without the columns in which every entry has the default. */
export function figuresTable(
  context: UiContext,
  section: Section,
  entries: GearEntry[],
  beside?: (entry: GearEntry) => unknown,
): unknown {
  if (entries.length === 0) return nothing;
  const { t, say } = context;
  const columns = fieldsOf(context, section).filter(({ key, default: usual }) =>
    entries.some(({ figures }) => (figures[key] ?? usual) !== usual),
  );
  const line = (entry: GearEntry) => html`<tr data-gear=${entry.id}>
    <th scope="row"><span class="sa-spread">${say(entry.label)}${beside?.(entry)}</span></th>
    ${columns.map((field) => html`<td>${shown(context, field, entry)}</td>`)}
  </tr>`;
  return html`<div class="sa-scroll" tabindex="0">
    <table class="sa-figures">
      <thead><tr>
        <th>${t(`sheet.${section}`)}</th>${columns.map(({ label }) => html`<th>${say(label)}</th>`)}
      </tr></thead>
      <tbody>${repeat(entries, ({ id }) => id, line)}</tbody>
    </table>
  </div>`;
}
