/** Ties a row of a card to its token: the token's picture, and a ring on the map. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { UiContext } from "../context";

const WATCH_MS = 250;
let watch: ReturnType<typeof setInterval> | undefined;

/** Draws a token's picture. It is looked up each time: a stored path could give away a name. */
export function portrait(
  { host: { map } }: UiContext,
  scene: string,
  token: string,
  name: string,
): TemplateResult {
  const source = map.portrait(scene, token);
  const hide = ({ target }: Event) => (target as HTMLElement).remove();
  const number = /#(\d+)$/.exec(name)?.[1];
  return html`<span class="sa-portrait" aria-hidden="true" data-initial=${number ?? [...name][0] ?? "?"}>
    ${source ? html`<img src=${source} alt="" loading="lazy" @error=${hide} />` : nothing}
  </span>`;
}

/** Makes the handlers that ring a row's token while the row is pointed at or has the focus. */
export function marking({ host: { map } }: UiContext, scene: string, token: string) {
  const off = () => {
    clearInterval(watch);
    map.mark(scene, null);
  };
  const on = ({ currentTarget }: Event) => {
    clearInterval(watch);
    map.mark(scene, token);
    // A row that is removed from under the pointer sends no event.
    watch = setInterval(() => (currentTarget as Element).isConnected || off(), WATCH_MS);
  };
  return { on, off };
}
