/** Draws the roster's table, which is worked like a spreadsheet. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { gunsOf } from "../../contracts/gear";
import type { Scalar, SheetView } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { explain } from "../context";
import { quietButton } from "../controls/buttons";
import { fieldInput, optionsOf, select, textInput } from "../controls/fields";
import { entryOf, gunName } from "../sheet/guns";
import {
  checkStatLine,
  hasStatLine,
  problemIn,
  STAT_LINE,
  statLineField,
} from "../sheet/stat-line";
import { isStatLine, readGuns, readValue } from "./cells";
import { conductNote } from "./conduct";
import type { RowDetails } from "./details";
import { changeRow, distinct, isUnarmed, lacks, type Roster, type Row, valuesOf } from "./rows";

/** Makes a box's check from the function that reads the box, which throws if it cannot. */
const problemOf = (roster: Roster, read: (typed: string) => unknown) => (typed: string) => {
  try {
    read(typed);
    return null;
  } catch (error) {
    return explain(roster, error);
  }
};

function valueInput(roster: Roster, row: Row, field: FormField): unknown {
  const { t, number } = roster;
  const values = valuesOf(row, field);
  const cell = { name: row.name, field: field.label };
  const label = t("roster.cell", cell);
  const set = (to: Scalar | null) => changeRow(roster, row, label, { values: { [field.key]: to } });
  if (field.kind === "flag" || field.kind === "choice") {
    const named = { ...field, label: { key: "sidearm.ui.roster.cell", values: cell } };
    const mark = values.length > 1 ? html`<span title=${t("roster.differs")}>≠</span>` : nothing;
    return [fieldInput(roster, named, values[0], set), mark];
  }
  const read = (typed: string) => (typed.trim() ? readValue(roster, row.name, field, typed) : null);
  const all = values.map((one) => (typeof one === "number" ? number(one) : (one ?? "?"))).join("/");
  const placeholder = field.optional ? "" : all;
  const traits = { name: field.key, label, placeholder, problem: problemOf(roster, read) };
  const text = values.length > 1 || values[0] === null ? "" : all;
  return textInput(traits, text, (typed) => set(read(typed)));
}

function valueCell(roster: Roster, row: Row, field: FormField, index: number): unknown {
  return html`<td data-column=${index} ?data-missing=${lacks(row, field)}
    title=${valuesOf(row, field).length > 1 ? roster.t("roster.differs") : nothing}>
    ${valueInput(roster, row, field)}
  </td>`;
}

function weaponsCell(roster: Roster, row: Row, index: number): unknown {
  const { t } = roster;
  const unlinked = ({ data }: SheetView) =>
    gunsOf(data).flatMap((gun) => (gun.item ? [] : gunName(roster, gun)));
  const texts = distinct(row, (view) => unlinked(view).join(", "));
  const label = `${row.name}: ${t("sheet.weapons")}`;
  const read = (typed: string) => readGuns(roster, typed, row.guns);
  const asLine = (typed: string) =>
    isStatLine(roster, typed, row.guns) ? { [STAT_LINE]: typed.trim() } : null;
  const set = (typed: string) => {
    const values = asLine(typed);
    return changeRow(roster, row, label, values ? { values } : read(typed));
  };
  const problem = (typed: string) => {
    const line = asLine(typed);
    return line
      ? problemIn(roster, () => checkStatLine(roster, line))
      : problemOf(roster, read)(typed);
  };
  const none = isUnarmed(roster, row) ? t("roster.unarmed") : "";
  const placeholder = texts.map((one) => one || none).join(" / ");
  const traits = { name: "weapons", label, placeholder, problem };
  const linked = row.guns.filter(({ item }) => item);
  const unknown = row.guns.some(({ type }) => !entryOf(roster, type));
  return html`<td data-column=${index} class="sa-wide" ?data-missing=${isUnarmed(roster, row) || unknown}
    title=${unknown ? t("sheet.unknown_weapon") : nothing}><span class="sa-inline">
    ${textInput(traits, shared(texts), set)}
    ${linked.map((gun) => html`<span class="sa-chip" title=${t("gun.item")}>${gunName(roster, gun)}</span>`)}
  </span></td>`;
}

/** Draws the stat line under a row that has one, or whose details are open. */
function statLineRow(roster: Roster, row: Row, open: boolean): unknown {
  if (!statLineField(roster.catalog) || !(open || row.views.some(hasStatLine))) return nothing;
  const set = (line: string | null) =>
    changeRow(roster, row, row.name, { values: { [STAT_LINE]: line } });
  return html`<tr class="sa-continued" data-line-of=${row.name}>
    <td colspan=${roster.columns.length + 1}>${roster.statLines.view(roster, row.views, set)}</td>
  </tr>`;
}

function sideCell(roster: Roster, row: Row, index: number): unknown {
  const sides = distinct(row, ({ token }) => token?.side ?? "");
  const options = optionsOf(roster, roster.sheets.sides());
  if (sides.length > 1) options.unshift({ value: "", label: roster.t("roster.differs") });
  const label = `${row.name}: ${roster.t("sheet.side")}`;
  const set = (side: string) => changeRow(roster, row, label, { side });
  return html`<td data-column=${index}>${select({ name: "side", label }, options, shared(sides), set)}</td>`;
}

/** Gives the one text that all of a row's tokens have, or a blank if they differ. */
const shared = ([first = "", ...others]: string[]): string => (others.length > 0 ? "" : first);

/** Moves between rows on Up, Down and Enter. A list keeps the arrows for itself. */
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

export function rosterTable(
  roster: Roster,
  details: RowDetails | null,
  toggle: (row: Row) => void,
) {
  const { t, say, rows, columns } = roster;
  const line = (row: Row) => {
    const open = details?.kind === row.id;
    const name = t("gun.details", { name: row.name });
    const cells = columns.map((column, index) => {
      if (column === "side") return sideCell(roster, row, index);
      if (column === "weapons") return weaponsCell(roster, row, index);
      return valueCell(roster, row, column, index);
    });
    return html`<tr data-kind=${row.id} data-name=${row.name}>
        <th scope="row"><span class="sa-spread">
          <span>${row.name}${row.tokens.length > 1 ? html` <small>×${row.tokens.length}</small>` : nothing}${conductNote(roster, row)}</span>
          ${quietButton("row-details", "⋯", () => toggle(row), { name, pressed: open })}
        </span></th>
        ${cells}
      </tr>
      ${statLineRow(roster, row, open)}
      ${open ? html`<tr class="sa-details"><td colspan=${cells.length + 1}>${details.view(roster, row)}</td></tr>` : nothing}`;
  };
  const names = columns.map((one) =>
    typeof one === "string" ? t(`sheet.${one}`) : say(one.label),
  );
  const headings = [t("roster.name"), ...names].map((name) => html`<th scope="col">${name}</th>`);
  return html`<div class="sa-scroll sa-roster">
    <table @keydown=${move}>
      <thead><tr>${headings}</tr></thead>
      <tbody>${repeat(rows, ({ id }) => id, line)}</tbody>
    </table>
  </div>`;
}
