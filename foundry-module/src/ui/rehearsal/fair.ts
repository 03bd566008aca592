/** "Make it fair": the form that starts the search, and the counts that it has tried. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Progress } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";
import { percent } from "../fire/odds";
import { ignoreSecondClick } from "../sheet/chooser";
import { chance, outcomeBar } from "./charts";
import type { FairSearch, WhatIf } from "./plan";
import { kindNow, type Report } from "./report";
import { chosenKind, kindSelect } from "./what-ifs";

/** A result further than this from the chance that was asked for is pointed out. */
const NEAR = 0.15;

export function fairForm(report: Report, search: (fair: FairSearch) => void): TemplateResult {
  const { t } = report.context;
  const [ours] = report.sides;
  const submit = submitted((typed) => {
    const kind = chosenKind(report, typed("kind"));
    if (kind && ours) search({ kind, side: ours.id, chance: Number(typed("chance")) / 100 });
  });
  return html`<form class="sa-inline" data-form="fair" @submit=${submit}>
    ${kindSelect(report)}
    <label class="sa-row">
      <span>${t("rehearsal.wanted", { side: ours?.name ?? "" })}</span>
      <input type="number" name="chance" value="50" min="1" max="99" required />
    </label>
    <button class="sa-button" data-do="find-fair" @click=${ignoreSecondClick}>${t("rehearsal.find")}</button>
  </form>`;
}

export function fairResult(
  report: Report,
  { kind, side, chance: wanted }: FairSearch,
  progress: Progress | null,
  compare: (whatIf: WhatIf) => void,
): unknown {
  const { context, sides, versions, kinds } = report;
  const { t } = context;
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
    const values = {
      who: `${kind.name} ×${count}`,
      wanted: percent(wanted),
      found: percent(found),
    };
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
