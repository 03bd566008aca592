/** The card of a step that is only being watched: it can be read, but not undone or corrected. */

import { html, render } from "lit-html";
import type { Card } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { cardBody } from "./story";

export function fixedCard(context: UiContext, card: Card): HTMLElement {
  const root = document.createElement("article");
  Object.assign(root, { className: "sidearm sa-card", lang: context.language });
  const draw = (expanded: boolean): void => {
    const look = { kind: "quiet", pressed: expanded } as const;
    const details = button("details", context.t("card.details"), () => draw(!expanded), look);
    const body = cardBody(context, context.host.scene() ?? "", card, { expanded });
    render(html`${body}<footer>${details}</footer>`, root);
  };
  draw(false);
  return root;
}
