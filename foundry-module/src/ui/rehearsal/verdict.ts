/** The top of the window: how hard the fight is, each side's chance to win, and who is left out. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Figures } from "../../contracts/wire";
import type { UiContext } from "../context";
import { percent } from "../fire/odds";
import { chance, outcomeBar, swatch } from "./charts";
import { leftOut } from "./idle";
import { DRAW_COLOR, type Report } from "./report";

/** The figures by which the difficulty is judged. All are about the players' side. */
export const RISKS = ["difficulty", "loses", "any_down"] as const;
type Risk = (typeof RISKS)[number];

export function risk({ t }: UiContext, figures: Figures, key: Risk): string {
  if (key === "difficulty") return t(`rehearsal.band.${figures.verdict}`);
  return figures.fights > 0 ? percent(figures.rounded[key]) : "–";
}

type RiskRow = { id: string; label: string; figures: Figures; hint?: string; best?: boolean };

export function risks(context: UiContext, name: string, rows: RiskRow[]): TemplateResult {
  const heading = (key: Risk | "fights") =>
    html`<th scope="col">${context.t(`rehearsal.column.${key}`)}</th>`;
  return html`<table class="sa-results sa-risks" data-risks=${name}>
    <thead><tr><td></td>${[...RISKS, "fights" as const].map(heading)}</tr></thead>
    <tbody>${rows.map(
      ({ id, label, figures, hint, best }) => html`<tr data-version=${id} ?data-best=${best}>
        <th scope="row" title=${hint ?? nothing}>${label}</th>
        ${RISKS.map((key) => html`<td data-figure=${key}>${risk(context, figures, key)}</td>`)}
        <td>${figures.fights}</td>
      </tr>`,
    )}</tbody>
  </table>`;
}

function chances({ context: { t }, sides }: Report, figures: Figures | null): TemplateResult {
  const entries = sides.map(
    ({ id, name, color }) => html`<li data-side=${id}>
      <span>${swatch(color)}${name}</span><span>${figures ? chance(figures, id) : html`<b>–</b>`}</span>
    </li>`,
  );
  const draws = html`<li data-draws>
    <span>${swatch(DRAW_COLOR)}${t("rehearsal.draw")}</span>
    <span><b>${figures ? percent(figures.rounded.draws) : "–"}</b></span>
  </li>`;
  return html`${outcomeBar(figures, sides)}
    <ul aria-label=${t("rehearsal.chance")}>${entries[0]}${draws}${entries.slice(1)}</ul>`;
}

export function verdict(report: Report): TemplateResult {
  const { context, run, sides, versions } = report;
  const [{ t }, figures, careless] = [context, versions[0]?.figures, run.progress?.careless];
  const found = run.progress?.columns[0]?.figures.verdict ?? "early";
  const rows: RiskRow[] = figures
    ? [{ id: "scene", label: t("rehearsal.as_it_stands"), figures }]
    : [];
  if (figures && careless) {
    const [label, hint] = [t("rehearsal.careless"), t("rehearsal.hint.careless")];
    rows.push({ id: "careless", label, hint, figures: careless });
  }
  const rated = found === figures?.difficulty && t(`rehearsal.difficulty.${found}`);
  const meaning = found === "stalemate" ? t("rehearsal.draws_hint") : rated;
  return html`<section class="sa-stack sa-verdict" data-verdict=${found}>
    <h3>${t("rehearsal.question")}</h3>
    <p role="status" aria-busy=${run.running}>
      ${t(`rehearsal.verdict.${found}`, { side: sides[0]?.name ?? "" })}
    </p>
    ${meaning ? html`<small class="sa-hint">${meaning}</small>` : nothing}
    ${(["unarmed", "cut_off", "missing"] as const).map((why) => leftOut(context, run, why))}
    ${figures ? risks(context, "care", rows) : nothing}
    ${found === "over" ? nothing : chances(report, figures ?? null)}
  </section>`;
}
