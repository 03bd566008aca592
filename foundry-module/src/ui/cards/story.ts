/** A card's heading and body: in the chat, inside a window, or in a fight that is being watched. */

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Card } from "../../contracts/wire";
import type { UiContext } from "../context";
import { quietButton } from "../controls/buttons";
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
  expanded: boolean,
  badge: Badge | null = null,
): TemplateResult {
  return html`<header class="sa-heading">
      <h4>${context.say(card.title)}</h4>
      ${badgeTag(context, card.ruled ? "ruled" : null)}${badgeTag(context, badge)}
    </header>
    ${expanded ? trace(context, card.lines) : compactCard(context, scene, card)}`;
}

export const detailsButton = ({ t }: UiContext, expanded: boolean, toggle: () => void) =>
  quietButton("details", t("card.details"), toggle, { pressed: expanded });

/** Draws a card inside a window. */
export function story(context: UiContext, card: Card, expanded = false): TemplateResult {
  const scene = context.host.scene() ?? "";
  return html`<article class="sa-story">${cardBody(context, scene, card, expanded)}</article>`;
}

/** Makes the card of a step that is being watched. It can be read, but not undone or corrected. */
export function fixedCard(context: UiContext, card: Card): HTMLElement {
  const root = document.createElement("article");
  const draw = (expanded: boolean): void => {
    const body = cardBody(context, context.host.scene() ?? "", card, expanded);
    const details = detailsButton(context, expanded, () => draw(!expanded));
    render(html`${body}<footer>${details}</footer>`, root);
  };
  draw(false);
  return Object.assign(root, { className: "sidearm sa-card", lang: context.language });
}
