/** A card's heading and body, in the chat or inside a window. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Card } from "../../contracts/wire";
import type { UiContext } from "../context";
import { compactCard } from "./attacks";
import type { Badge } from "./posted";
import { trace } from "./trace";

export function badgeTag({ t }: UiContext, badge: Badge | "ruled" | null): unknown {
  if (!badge) return nothing;
  const hint = badge === "void" || badge === "changed" ? t(`card.${badge}_hint`) : nothing;
  return html`<span class="sa-badge" data-badge=${badge} title=${hint}>${t(`card.${badge}`)}</span>`;
}

export function cardBody(
  context: UiContext,
  scene: string,
  card: Card,
  { expanded = false, badge = null }: { expanded?: boolean; badge?: Badge | null },
): TemplateResult {
  return html`<header class="sa-heading">
      <h4>${context.say(card.title)}</h4>
      ${badgeTag(context, card.ruled ? "ruled" : null)}${badgeTag(context, badge)}
    </header>
    ${expanded ? trace(context, card.lines) : compactCard(context, scene, card)}`;
}

/** Draws a card inside a window. */
export function story(context: UiContext, card: Card, expanded = false): TemplateResult {
  const scene = context.host.scene() ?? "";
  return html`<article class="sa-story">${cardBody(context, scene, card, { expanded })}</article>`;
}
