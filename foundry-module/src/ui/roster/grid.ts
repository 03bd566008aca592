/** The roster's table, which is worked like a spreadsheet. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { asGear } from "../../contracts/gear";
import type { Preparation, Scalar } from "../../contracts/sheets";
import type { Catalog, FormField } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button } from "../controls/buttons";
import { fieldInput, select, textInput } from "../controls/fields";
import { entryOf, gunName } from "../sheet/guns";
import { readGuns, readValue } from "./cells";
import type { Column } from "./paste";
import { gunTextsOf, isUnarmed, lacks, type Row, sidesOf, valuesOf } from "./rows";

export interface Grid {
  context: UiContext;
  catalog: Catalog;
  columns: Column[];
  change(row: Row, what: string, wanted: Preparation): void;
  /** What shows under a row that is open, or null. */
  details(row: Row): unknown;
  toggle(row: Row): void;
}

function heading({ t, say }: UiContext, column: Column): string {
  if (typeof column !== "string") return say(column.label);
  return column === "side" ? t("sheet.side") : t("sheet.weapons");
}

function valueCell({ context, catalog, change }: Grid, row: Row, field: FormField): unknown {
  const { t, number } = context;
  const values = valuesOf(row, field);
  const [value = null] = values.length === 1 ? values : [];
  const label = t("roster.cell", { name: row.name, field: field.label });
  const set = (given: Scalar | null) => change(row, label, { values: { [field.key]: given } });
  const shown = (one: Scalar) => (typeof one === "number" ? number(one) : String(one));
  if (field.kind === "flag" || field.kind === "choice") {
    const cell = { name: row.name, field: field.label };
    const named = { ...field, label: { key: "sidearm.ui.roster.cell", values: cell } };
    const mark = values.length > 1 ? html`<span title=${t("roster.differs")}>≠</span>` : nothing;
    return [fieldInput(context, named, values[0], set), mark];
  }
  const problem = (typed: string) =>
    typed.trim() && readValue(context, catalog, field, typed) === null
      ? t("roster.bad_cell", { name: row.name, field: field.label, value: typed })
      : null;
  const placeholder = values.map((one) => (one === null ? "?" : shown(one))).join("/");
  const traits = {
    name: field.key,
    label,
    problem,
    placeholder: field.optional ? "" : placeholder,
  };
  return textInput(traits, value === null ? "" : shown(value), (typed) =>
    set(typed ? readValue(context, catalog, field, typed) : null),
  );
}

function weaponsCell({ context, catalog, change }: Grid, row: Row): unknown {
  const { t } = context;
  const texts = gunTextsOf(context, row);
  const label = `${row.name}: ${t("sheet.weapons")}`;
  const read = (typed: string) => readGuns(context, catalog, typed, row.guns);
  const problem = (typed: string) => {
    try {
      read(typed);
      return null;
    } catch (error) {
      return explain(context, error);
    }
  };
  const unarmed = t("roster.unarmed");
  const placeholder = texts.map((one) => one || (isUnarmed(row) ? unarmed : "")).join(" / ");
  const linked = row.guns.filter(({ item }) => item);
  const [text = ""] = texts.length === 1 ? texts : [];
  return html`<span class="sa-inline">
    ${textInput({ name: "weapons", label, placeholder, problem }, text, (typed) =>
      change(row, label, asGear(read(typed))),
    )}
    ${linked.map((gun) => html`<span class="sa-chip" title=${t("gun.item")}>${gunName(context, gun)}</span>`)}
  </span>`;
}

function sideCell({ context, change }: Grid, row: Row): unknown {
  const { t, say, sheets } = context;
  const sides = sidesOf(row);
  const options = sheets.sides().map(({ value, label }) => ({ value, label: say(label) }));
  if (sides.length > 1) options.unshift({ value: "", label: t("roster.differs") });
  const label = `${row.name}: ${t("sheet.side")}`;
  return select(
    { name: "side", label },
    options,
    sides.length > 1 ? "" : (sides[0] ?? ""),
    (side) => change(row, label, { side }),
  );
}

function cell(grid: Grid, row: Row, column: Column, index: number): unknown {
  if (column === "side") return html`<td data-column=${index}>${sideCell(grid, row)}</td>`;
  if (typeof column === "string") {
    const unknown = row.guns.some(({ type }) => !entryOf(grid.context, type));
    return html`<td data-column=${index} class="sa-wide" ?data-missing=${isUnarmed(row) || unknown}
      title=${unknown ? grid.context.t("sheet.unknown_weapon") : nothing}>${weaponsCell(grid, row)}</td>`;
  }
  return html`<td data-column=${index} ?data-missing=${lacks(row, column)}
    title=${valuesOf(row, column).length > 1 ? grid.context.t("roster.differs") : nothing}>
    ${valueCell(grid, row, column)}
  </td>`;
}

/** Up, down and Enter move between rows, except in a list, which needs the arrows itself. */
function move(event: KeyboardEvent): void {
  const control = event.target as HTMLElement;
  const from = control.closest<HTMLElement>("td[data-column]");
  const arrows = control.matches("select") ? {} : { ArrowUp: -1, ArrowDown: 1 };
  const steps: Record<string, number | undefined> = { ...arrows, Enter: event.shiftKey ? -1 : 1 };
  const step = steps[event.key];
  if (!from || !step) return;
  const selector = `td[data-column="${from.dataset.column}"]`;
  const cells = [...(from.closest("tbody")?.querySelectorAll<HTMLElement>(selector) ?? [])];
  const next = cells[cells.indexOf(from) + step]?.querySelector<HTMLElement>("input, select");
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (next.matches("input")) (next as HTMLInputElement).select();
}

export function rosterTable(grid: Grid, rows: Row[]): unknown {
  const { context, columns } = grid;
  const { t } = context;
  const line = (row: Row) => {
    const details = grid.details(row);
    const name = t("gun.details", { name: row.name });
    const look = { kind: "quiet", name, pressed: details !== null } as const;
    return html`<tr data-kind=${row.id} data-name=${row.name}>
        <th scope="row"><span class="sa-spread">
          <span>${row.name}${row.tokens.length > 1 ? html` <small>×${row.tokens.length}</small>` : nothing}</span>
          ${button("row-details", "⋯", () => grid.toggle(row), look)}
        </span></th>
        ${columns.map((column, index) => cell(grid, row, column, index))}
      </tr>
      ${details === null ? nothing : html`<tr class="sa-details"><td colspan=${columns.length + 1}>${details}</td></tr>`}`;
  };
  return html`<div class="sa-scroll sa-roster">
    <table @keydown=${move}>
      <thead><tr>
        <th scope="col">${t("roster.name")}</th>
        ${columns.map((column) => html`<th scope="col">${heading(context, column)}</th>`)}
      </tr></thead>
      <tbody>${repeat(rows, ({ id }) => id, line)}</tbody>
    </table>
  </div>`;
}
