/** The controls that choose a square on the map. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Point } from "../../contracts/geometry";
import type { UiContext } from "../context";
import { button } from "./buttons";

const STEPS = [
  ["point.left", "←", -1, 0],
  ["point.up", "↑", 0, -1],
  ["point.down", "↓", 0, 1],
  ["point.right", "→", 1, 0],
] as const;

/** Draws a button to pick a square on the map, and arrows that step from `current` by keyboard too. */
export function pointControls(
  { t, host }: UiContext,
  scene: string,
  current: Point | null,
  pick: () => unknown,
  move: (to: Point) => unknown,
): TemplateResult {
  const steps = ([x, y]: Point) =>
    STEPS.map(([key, arrow, dx, dy]) =>
      button(key.replace(".", "-"), arrow, () => move([x + dx, y + dy]), {
        name: t(key),
        repeats: true,
        off: !host.isOnMap(scene, [x + dx, y + dy]),
      }),
    );
  return html`<div class="sa-inline">
    ${button("pick", t("point.pick"), pick)}
    ${current ? html`<div class="sa-segments">${steps(current)}</div>` : nothing}
  </div>`;
}
