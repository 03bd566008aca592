/** A sheet's numbers, where each came from, and the paths that they are read from. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ActorTools, Scalar, SheetId, SheetValue, SheetView } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button, fold } from "../controls/buttons";
import { fieldInput, row, textInput } from "../controls/fields";
import type { Surface } from "../surface";
import type { EditLog } from "./edit-log";

const UNKNOWN: SheetValue = { value: null, from: "missing", path: null };

function numberRow(
  context: UiContext,
  edits: EditLog,
  sheet: SheetId,
  view: SheetView,
  field: FormField,
): TemplateResult {
  const { value, from, path } = view.values[field.key] ?? UNKNOWN;
  const label = context.say(field.label);
  const set = (given: Scalar | null) =>
    edits.make(context.t("edit.changed", { name: label }), () =>
      context.sheets.setValue(sheet, field.key, given),
    );
  const source = from === "missing" && field.optional ? "empty" : from;
  const editable = view.editable && (context.client.isGm || !field.gm_only);
  const reset = button("reset", "↺", () => set(null), {
    kind: "quiet",
    name: context.t("sheet.reset", { name: label }),
  });
  return html`<label class="sa-number" data-field=${field.key} data-from=${source}>
    <span>
      ${label}
      <small title=${path ?? nothing}>${context.t(`source.${source}`, { path: path ?? "" })}</small>
    </span>
    ${fieldInput(context, field, value, set, !editable)}
    <span class="sa-reset">${editable && (from === "typed" || from === "preset") ? reset : nothing}</span>
  </label>`;
}

export function numbers(
  context: UiContext,
  edits: EditLog,
  sheet: SheetId,
  view: SheetView,
  all: FormField[],
): unknown {
  const missing = all.some(
    ({ key, optional }) => !optional && (view.values[key] ?? UNKNOWN).from === "missing",
  );
  const grid = (some: FormField[]) =>
    html`<div class="sa-numbers">${some.map((field) => numberRow(context, edits, sheet, view, field))}</div>`;
  return html`
    ${grid(all.filter(({ kind }) => kind !== "flag"))}
    ${grid(all.filter(({ kind }) => kind === "flag"))}
    ${missing ? html`<p class="sa-hint">${context.t("sheet.missing_hint")}</p>` : nothing}
  `;
}

export function paths(
  surface: Surface,
  tools: ActorTools,
  view: SheetView,
  all: FormField[],
): TemplateResult {
  const { t, say } = surface.context;
  const rows = all.map(({ key, label }) => {
    const traits = { name: `path-${key}`, label: say(label), placeholder: t("sheet.unmapped") };
    const map = (path: string) => surface.save(() => tools.mapField(key, path || null));
    return row(traits.label, textInput(traits, view.values[key]?.path ?? "", map));
  });
  return fold("paths", t("sheet.paths"), [
    html`<p class="sa-hint">${t("sheet.paths_hint")}</p>`,
    rows,
  ]);
}
