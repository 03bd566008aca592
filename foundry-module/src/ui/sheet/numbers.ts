/** Draws a sheet's numbers, where each came from, and the paths that they are read from. */

import { html, nothing } from "lit-html";
import type { ActorTools, Scalar } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { fold, quietButton } from "../controls/buttons";
import { fieldInput, row, textInput } from "../controls/fields";
import { hint } from "../controls/notes";
import type { OpenSheet } from "./open-sheet";
import { STAT_LINE } from "./stat-line";

function sourceOf({ values }: OpenSheet, { key, optional }: FormField) {
  const from = values[key]?.from ?? "missing";
  return from === "missing" && optional ? "empty" : from;
}

function numberRow(sheet: OpenSheet, field: FormField): unknown {
  const { t, say, client, sheets, edits } = sheet;
  const { value, path } = sheet.values[field.key] ?? {};
  const name = say(field.label);
  const from = sourceOf(sheet, field);
  const set = (given: Scalar | null) =>
    edits.change(name, () => sheets.setValue(sheet.id, field.key, given));
  const editable = sheet.editable && (client.isGm || !field.gm_only);
  const look = { name: t("sheet.reset", { name }) };
  const resets = editable && (from === "typed" || from === "preset");
  return html`<label class="sa-number" data-field=${field.key} data-from=${from}>
    <span>
      ${name} <small title=${path ?? nothing}>${t(`source.${from}`, { path: path ?? "" })}</small>
    </span>
    ${fieldInput(sheet, field, value, set, !editable)}
    <span class="sa-reset">${resets ? quietButton("reset", "↺", () => set(null), look) : nothing}</span>
  </label>`;
}

export function numbers(sheet: OpenSheet): unknown {
  const fields = sheet.catalog.sheet.filter(({ key }) => key !== STAT_LINE);
  const missing = fields.some((field) => sourceOf(sheet, field) === "missing");
  const grid = (some: FormField[]) =>
    html`<div class="sa-numbers">${some.map((field) => numberRow(sheet, field))}</div>`;
  return html`
    ${grid(fields.filter(({ kind }) => kind !== "flag"))}
    ${grid(fields.filter(({ kind }) => kind === "flag"))}
    ${missing ? hint(sheet.t("sheet.missing_hint")) : nothing}
  `;
}

export function paths({ t, say, surface, catalog, values }: OpenSheet, tools: ActorTools): unknown {
  const rows = catalog.sheet.map(({ key, label }) => {
    const traits = { name: `path-${key}`, label: say(label), placeholder: t("sheet.unmapped") };
    const map = (path: string) => surface.save(() => tools.mapField(key, path || null));
    return row(traits.label, textInput(traits, values[key]?.path ?? "", map));
  });
  return fold("paths", t("sheet.paths"), [hint(t("sheet.paths_hint")), rows]);
}
