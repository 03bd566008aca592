/** The small charts of the rehearsal window. Each has its figures in words beside it. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Figures } from "../../contracts/wire";
import type { UiContext } from "../context";
import { percent } from "../fire/odds";
import { DRAW_COLOR, type Side } from "./report";

/** With more bars than this, only every fifth is numbered. */
const NUMBERED_BARS = 14;

export function chance({ rounded, margins }: Figures, side: string): TemplateResult {
  const margin = Math.ceil((margins[side] ?? 0) * 100);
  return html`<b>${percent(rounded.wins[side] ?? 0)}</b> <small class="sa-margin">±${margin}</small>`;
}

export function swatch(color: string): TemplateResult {
  return html`<i class="sa-swatch" style="--color: ${color}"></i>`;
}

/** Draws the first side's wins from the left, then the draws, then the other sides'. */
export function outcomeBar(figures: Figures | null, [first, ...rest]: Side[]): TemplateResult {
  const part = (share: number, color: string) =>
    html`<i style="width: ${share * 100}%; background: ${color}"></i>`;
  const won = ({ id, color }: Side) => part(figures?.wins[id] ?? 0, color);
  return html`<span class="sa-outcomes" aria-hidden="true">
    ${first ? won(first) : nothing}${part(figures?.draws ?? 0, DRAW_COLOR)}${rest.map(won)}
  </span>`;
}

/** Charts how many fights lasted 1 round, 2, and so on. */
export function lengthChart({ t }: UiContext, { rounded }: Figures): TemplateResult {
  const { lengths } = rounded;
  const most = Math.max(...lengths);
  const said = (share: number, index: number) =>
    `${t("rehearsal.rounds", { count: index + 1 })}: ${percent(share)}`;
  const few = lengths.length <= NUMBERED_BARS;
  const label = lengths.flatMap((share, index) => (share > 0 ? said(share, index) : []));
  return html`<div class="sa-lengths" role="img" aria-label=${label.join(", ")}>
    ${lengths.map(
      (share, index) => html`<span title=${said(share, index)}>
        <small>${share > 0 && (few || index === lengths.indexOf(most)) ? percent(share) : ""}</small>
        <i style="--share: ${share / most}"></i>
        <small>${few || index === 0 || index % 5 === 4 ? index + 1 : ""}</small>
      </span>`,
    )}
  </div>`;
}
