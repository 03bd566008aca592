/** One version's figures: who drops, who does the damage, and how long it lasts. */

import { html, type TemplateResult } from "lit-html";
import type { Figures, TokenFigures } from "../../contracts/wire";
import { section } from "../controls/buttons";
import { percent } from "../fire/odds";
import { lengthChart, swatch } from "./charts";
import type { Report, Side } from "./report";

const COLUMNS = ["down", "dead", "damage", "ammunition"] as const;

function fighters({ context, sides }: Report, figures: Figures): TemplateResult {
  const { t } = context;
  const tokens = Object.entries(figures.tokens);
  const most = (key: "damage" | "ammunition") => Math.max(1, ...tokens.map(([, one]) => one[key]));
  const scale = { down: 1, dead: 1, damage: most("damage"), ammunition: most("ammunition") };
  const cell = (token: TokenFigures, key: (typeof COLUMNS)[number], color: string) => {
    const isShare = key === "down" || key === "dead";
    // Some rules do not count a weapon's ammunition, and 0 would say that it was never fired.
    if (key === "ammunition" && token[key] === 0) return html`<td data-figure=${key}>–</td>`;
    return html`<td data-figure=${key}>
      ${isShare ? percent(token[key]) : context.tenths(token[key])}
      <i class="sa-share" style="--share: ${token[key] / scale[key]}; --color: ${color}"></i>
    </td>`;
  };
  const rows = ({ id: side, name, color }: Side) => html`<tbody>
    <tr><th scope="rowgroup" colspan="5">${swatch(color)}${name}</th></tr>
    ${tokens
      .filter(([, token]) => token.side === side)
      .map(
        ([id, token]) => html`<tr data-token=${id}>
          <th scope="row">${token.name}</th>${COLUMNS.map((key) => cell(token, key, color))}
        </tr>`,
      )}
  </tbody>`;
  return html`<table class="sa-results sa-fighters">
    <thead><tr><td></td>${COLUMNS.map(
      (key) =>
        html`<th scope="col" title=${t(`rehearsal.hint.${key}`)}>${t(`rehearsal.column.${key}`)}</th>`,
    )}</tr></thead>
    ${sides.map(rows)}
  </table>`;
}

export function details(report: Report, figures: Figures): TemplateResult {
  const { context } = report;
  const length = context.t("rehearsal.length", { rounds: context.tenths(figures.rounds) });
  return html`${fighters(report, figures)}${section(length, lengthChart(context, figures))}`;
}
