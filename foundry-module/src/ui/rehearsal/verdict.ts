/** The top of the window: is this fight fair, and each side's chance to win. */

import { html, nothing, type TemplateResult } from "lit-html";
import { percent } from "../fire/odds";
import { chance, outcomeBar, swatch } from "./charts";
import { DRAW_COLOR, type Report } from "./report";

export function verdict({ context, run, sides, versions }: Report): TemplateResult {
  const { t } = context;
  const figures = versions[0]?.figures ?? null;
  const share = (side: string) => figures?.wins[side] ?? 0;
  const [leader] = [...sides].sort((a, b) => share(b.id) - share(a.id));
  const found = figures?.verdict ?? "early";
  const entries = sides.map(
    ({ id, name, color }) => html`<li data-side=${id}>
      <span>${swatch(color)}${name}</span><span>${figures ? chance(figures, id) : html`<b>–</b>`}</span>
    </li>`,
  );
  const draws = html`<li data-draws>
    <span>${swatch(DRAW_COLOR)}${t("rehearsal.draw")}</span>
    <span><b>${figures ? percent(figures.rounded.draws) : "–"}</b></span>
  </li>`;
  return html`<section class="sa-stack sa-verdict" data-verdict=${found}>
    <h3>${t("rehearsal.question")}</h3>
    <p role="status" aria-busy=${run.running}>
      ${t(`rehearsal.verdict.${found}`, { side: leader?.name ?? "" })}
    </p>
    ${outcomeBar(figures, sides)}
    <ul aria-label=${t("rehearsal.chance")}>${entries[0]}${draws}${entries.slice(1)}</ul>
    ${found === "stalemate" ? html`<small class="sa-hint" data-why-draws>${t("rehearsal.why_draws")}</small>` : nothing}
  </section>`;
}
