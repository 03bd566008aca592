/** The modes side by side with their odds, and the chosen one's damage as a chart. */

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Odds, Preview, Prospect } from "../../contracts/wire";
import { ruleTag } from "../cards/trace";
import type { UiContext } from "../context";
import type { LiveShot } from "./live-shot";

const MOST_BARS = 32;

/** Shows 100% and 0% only for what is certain or impossible. */
export function percent(chance: number): string {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  if (chance < 1 - 1e-12 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

const COLUMNS = ["hit", "check", "mean", "healing", "drop", "jam", "rounds"] as const;
type OddsColumn = (typeof COLUMNS)[number];

function figureOf(odds: Odds, column: OddsColumn): number | null {
  if (column !== "healing") return odds[column];
  return odds.healing?.reduce((mean, [amount, chance]) => mean + amount * chance, 0) ?? null;
}

/** Lists the columns that have a value. `check` is shown only where `hit` is hidden. */
function columnsOf(prospects: Array<Prospect | undefined>): OddsColumn[] {
  const known = (column: OddsColumn) =>
    prospects.some((prospect) => {
      const value = prospect?.odds && figureOf(prospect.odds, column);
      return column === "jam" || column === "rounds" ? value : typeof value === "number";
    });
  return COLUMNS.filter((column) => known(column) && !(column === "check" && known("hit")));
}

function cell(context: UiContext, odds: Odds, column: OddsColumn): TemplateResult {
  const value = figureOf(odds, column);
  if (value === null) return html`<td>–</td>`;
  if (column === "mean" || column === "healing" || column === "rounds") {
    return html`<td data-odds=${column}>${context.tenths(value)}</td>`;
  }
  const meter = html`<span class="sa-meter" style="--share: ${value}"></span>`;
  const main = column === "hit" || column === "check";
  return html`<td data-odds=${column}>${percent(value)}${main ? meter : nothing}</td>`;
}

function cells(context: UiContext, prospect: Prospect | undefined, columns: OddsColumn[]): unknown {
  const across = (words: unknown) =>
    html`<td class="sa-why" colspan=${Math.max(columns.length, 1)}>${words}</td>`;
  if (!prospect) return across(context.t("fire.unarmed"));
  const { refusal, odds } = prospect;
  if (refusal) return across(html`${context.say(refusal.text)} ${ruleTag(refusal.rule)}`);
  return odds ? columns.map((column) => cell(context, odds, column)) : across(nothing);
}

interface OddsRow {
  id: string;
  head: unknown;
  prospect: Prospect | undefined;
  choose?: () => void;
}

export function oddsTable(context: UiContext, corner: string, rows: OddsRow[]): TemplateResult {
  const columns = columnsOf(rows.map(({ prospect }) => prospect));
  const atAWall = rows.some(({ prospect }) => prospect?.wall);
  const head = (column: OddsColumn) => {
    const key = column === "drop" && atAWall ? "break" : column;
    return html`<th scope="col" title=${context.t(`odds.${key}_hint`)}>${context.t(`odds.${key}`)}</th>`;
  };
  const row = ({ id, head, prospect, choose }: OddsRow) => html`<tr data-row=${id} @click=${choose}>
    <th scope="row">${head}</th>${cells(context, prospect, columns)}
  </tr>`;
  return html`<table class="sa-odds">
    <thead>
      <tr><th scope="col">${corner}</th>${columns.length ? columns.map(head) : html`<td></td>`}</tr>
    </thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}

export function modeTable(shot: LiveShot, { modes }: Preview): TemplateResult {
  const { context, state } = shot;
  const rows = modes.map(({ mode, prospect }) => {
    const choose = () => shot.change(() => state.chooseMode(mode.id));
    const head = html`<label class="sa-check">
      <input type="radio" name="sidearm-mode" value=${mode.id}
        .checked=${live(mode === state.current?.mode)} @change=${choose} />
      <span>${context.say(mode.label)}</span>
    </label>`;
    return { id: mode.id, head, prospect, choose };
  });
  return oddsTable(context, context.t("fire.mode"), rows);
}

/** Groups damage into equal ranges from 1 up. Very unlikely high amounts join the last range. */
function bins(damage: Array<[number, number]>): Array<{ label: string; chance: number }> {
  const dealt = damage.filter(([amount]) => amount > 0);
  const tallest = Math.max(...dealt.map(([, chance]) => chance));
  const top = dealt.findLast(([, chance]) => chance >= tallest / 50)?.[0] ?? 0;
  const width = Math.ceil(top / MOST_BARS);
  const count = top && Math.ceil(top / width);
  return Array.from({ length: count }, (_, index) => {
    const [from, to] = [index * width + 1, (index + 1) * width];
    const open = index === count - 1 && dealt.some(([amount]) => amount > to);
    const within = dealt.filter(([amount]) => amount >= from && (open || amount <= to));
    const range = width > 1 ? `${from}–${to}` : `${from}`;
    const chance = within.reduce((sum, [, each]) => sum + each, 0);
    return { label: open ? `${from}+` : range, chance };
  });
}

export function damageChart({ t }: UiContext, odds: Odds | null): unknown {
  const amounts = odds?.damage ?? odds?.healing ?? [];
  const bars = bins(amounts);
  if (bars.length === 0) return nothing;
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  const none = amounts.find(([amount]) => amount === 0)?.[1] ?? 0;
  const every = Math.ceil(bars.length / 8);
  const described = bars.map(({ label, chance }) => `${label}: ${percent(chance)}`);
  return html`<figure class="sa-chart">
    <figcaption class="sa-spread">
      <span>${t(odds?.healing ? "odds.healing_chart" : "odds.chart")}</span><span>${t("odds.none", { chance: percent(none) })}</span>
    </figcaption>
    <div role="img" aria-label=${described.join(", ")}>
      ${bars.map(
        ({ label, chance }, index) => html`<span class="sa-bar" title=${described[index] ?? ""}>
          <i style="--share: ${chance / tallest}"></i>
          <small>${index % every === 0 ? label : nothing}</small>
        </span>`,
      )}
    </div>
  </figure>`;
}
