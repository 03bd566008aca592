/** "Make it fair": the form that starts the search, and the counts that it has tried. */

import { html, nothing, type TemplateResult } from "lit-html";
import { button } from "../controls/buttons";
import { row } from "../controls/fields";
import { percent } from "../fire/odds";
import { chance, outcomeBar } from "./charts";
import type { WhatIf } from "./plan";
import { kindNow, type Report } from "./report";
import { kindForm } from "./what-ifs";

/** A result further than this from the chance that was asked for is pointed out. */
const NEAR = 0.15;

export function fairForm(report: Report): TemplateResult {
  const { t } = report.context;
  const [{ id: side = "", name = "" } = {}] = report.sides;
  const box = html`<input type="number" name="chance" value="50" min="1" max="99" required />`;
  const inputs = row(t("rehearsal.wanted", { side: name }), box);
  const form = { id: "fair", inputs, button: "find-fair", label: t("rehearsal.find") };
  return kindForm(report, form, (kind, typed) => {
    report.run.plan.fair = { kind, side, chance: Number(typed("chance")) / 100 };
    report.restart();
  });
}

export function fairResult(report: Report, compare: (whatIf: WhatIf) => void): unknown {
  const { context, sides, versions } = report;
  const [{ t }, { plan, progress, kinds }] = [context, report.run];
  if (!plan.fair) return nothing;
  const { kind, side, chance: wanted } = plan.fair;
  const now = kindNow(kinds, kind);
  if (now.tokens.length === 0) return nothing;
  // The scene as it stands is the first count tried. The others follow the what-ifs' columns.
  const tried = (progress?.columns ?? [])
    .map(({ what_if, figures }, column) => {
      const [count = now.tokens.length] = Object.values(what_if.counts);
      return { column, count, figures };
    })
    .filter(({ column, figures }) => figures.fights && (column === 0 || column >= versions.length))
    .sort((a, b) => a.count - b.count);
  const best = tried.find(({ column }) => column === progress?.fair);
  const rows = tried.map(
    (one) => html`<tr ?data-best=${one === best}>
      <th scope="row">${kind.name} ×${one.count}</th>
      <td>${outcomeBar(one.figures, sides)}</td>
      <td>${chance(one.figures, side)}</td>
    </tr>`,
  );
  const answer = ({ count, column, figures }: (typeof tried)[number]) => {
    const found = figures.wins[side] ?? 0;
    const who = `${kind.name} ×${count}`;
    const values = { who, wanted: percent(wanted), found: percent(found) };
    const add = () => compare({ kind, count, weapon: null });
    return html`<p class="sa-note sa-warn sa-actions" role="status" data-fair=${count}>
      <span>
        ${t("rehearsal.nearest", values)} ${Math.abs(found - wanted) > NEAR ? t("rehearsal.far") : ""}
      </span>
      ${column > 0 ? button("compare-fair", t("rehearsal.compare"), add) : nothing}
    </p>`;
  };
  return html`<table class="sa-results sa-tried"><tbody>${rows}</tbody></table>
    ${best ? answer(best) : nothing}`;
}
