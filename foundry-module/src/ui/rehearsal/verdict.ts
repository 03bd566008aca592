/** The top of the window: is this fight fair, and each side's chance to win. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Figures } from "../../contracts/wire";
import { percent } from "../fire/odds";
import { chance, outcomeBar, swatch } from "./charts";
import { DRAW_COLOR, type Report } from "./report";

/** With fewer fights than this, the figures are shown but not summed up. */
const ENOUGH_FIGHTS = 20;
/** The leader's chance less the next side's: 60 to 40 is still even, and 85 to 15 is one-sided. */
const [EVEN, ONE_SIDED] = [0.2, 0.7];

function verdictOn({ fights, draws, wins }: Figures) {
  if (fights < ENOUGH_FIGHTS) return "early";
  if (draws > 0.5) return "stalemate";
  const [best = 0, next = 0] = Object.values(wins).sort((a, b) => b - a);
  const lead = Math.round(((best - next) / (1 - draws)) * 100) / 100;
  if (lead <= EVEN) return "even";
  return lead < ONE_SIDED ? "leaning" : "one_sided";
}

export function verdict({ context, run, sides, versions }: Report): TemplateResult {
  const { t } = context;
  const figures = versions[0]?.figures ?? null;
  const share = (side: string) => figures?.wins[side] ?? 0;
  const [leader] = [...sides].sort((a, b) => share(b.id) - share(a.id));
  const found = figures ? verdictOn(figures) : "early";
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
