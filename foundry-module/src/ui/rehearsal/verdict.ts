/** The top of the window: is this fight fair, each side's chance to win, and who is left out. */

import { html, nothing, type TemplateResult } from "lit-html";
import { percent } from "../fire/odds";
import { chance, outcomeBar, swatch } from "./charts";
import { DRAW_COLOR, type Report } from "./report";

export function verdict({ context, run, sides, versions }: Report): TemplateResult {
  const { t } = context;
  const figures = versions[0]?.figures ?? null;
  const share = (side: string) => figures?.wins[side] ?? 0;
  const [leader] = [...sides].sort((a, b) => share(b.id) - share(a.id));
  const { verdict: found = "early", idle = {} } = run.progress?.columns[0]?.figures ?? {};
  const leftOut = (["unarmed", "cut_off"] as const).map((why) => {
    const names = Object.values(idle).flatMap((one) => (one.why === why ? [one.name] : []));
    const words = t(`rehearsal.idle.${why}`, { names: names.join(", ") });
    return names.length > 0
      ? html`<div class="sa-note sa-warn" data-idle=${why}>${words}</div>`
      : nothing;
  });
  const difficulty = found !== "early" && figures?.difficulty;
  const entries = sides.map(
    ({ id, name, color }) => html`<li data-side=${id}>
      <span>${swatch(color)}${name}</span><span>${figures ? chance(figures, id) : html`<b>–</b>`}</span>
    </li>`,
  );
  const draws = html`<li data-draws>
    <span>${swatch(DRAW_COLOR)}${t("rehearsal.draw")}</span>
    <span><b>${figures ? percent(figures.rounded.draws) : "–"}</b></span>
  </li>`;
  const chances = html`${outcomeBar(figures, sides)}
    <ul aria-label=${t("rehearsal.chance")}>${entries[0]}${draws}${entries.slice(1)}</ul>`;
  return html`<section class="sa-stack sa-verdict" data-verdict=${found}>
    <h3>${t("rehearsal.question")}</h3>
    <p role="status" aria-busy=${run.running}>
      ${t(`rehearsal.verdict.${found}`, { side: leader?.name ?? "" })}
    </p>
    ${difficulty ? html`<div data-difficulty=${difficulty}>${t(`rehearsal.difficulty.${difficulty}`)}</div>` : nothing}
    ${found === "over" ? nothing : chances}${leftOut}
    ${found === "stalemate" ? html`<small class="sa-hint" data-why-draws>${t("rehearsal.draws_hint")}</small>` : nothing}
  </section>`;
}
