/** The fire window's rows about the map: how high an area lies, and why there is cover. */

import { html, nothing } from "lit-html";
import type { Prospect, SightLine } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { numberInput } from "../controls/fields";

const OBSTACLES = ["wall", "cover", "concealment"] as const;
const HIGHEST = 1_000_000;

/** Draws the box for an area's height. A `chosen` of null leaves the height to the map. */
export function heightRow(
  { t }: UiContext,
  { height }: Prospect,
  chosen: number | null,
  change: (height: number | null) => unknown,
): unknown {
  if (!height && chosen === null) return nothing;
  const label = t("map.height");
  const box = { name: "height", label, whole: false, minimum: -HIGHEST, maximum: HIGHEST };
  const reset = { kind: "quiet", name: t("map.reset_height") } as const;
  const own = height && height.own !== height.value;
  return html`<div class="sa-aim" data-height>
    <span>${label}</span>
    <div class="sa-inline">
      ${numberInput(box, chosen ?? height?.value ?? null, change)}<span>${height?.unit}</span>
      ${chosen === null ? nothing : button("reset-height", "↺", () => change(null), reset)}
      <small class="sa-hint">${own ? t("map.own_height", { height: height.own, unit: height.unit }) : nothing}</small>
    </div>
  </div>`;
}

/** Says how many lines of sight are stopped and, if this user likes, draws them on the map. */
export class CoverLines {
  #shown: boolean;
  #drawn = "[]";

  constructor(
    private readonly context: UiContext,
    private readonly redraw: () => void,
  ) {
    this.#shown = context.host.recall("coverLines") === true;
  }

  /** Draws the row, and the lines on the map. With no prospect, it clears them. */
  view(scene: string, prospect?: Prospect): unknown {
    const [{ t }, lines] = [this.context, prospect?.lines ?? []];
    this.#draw(scene, this.#shown ? lines : []);
    if (lines.length === 0) return nothing;
    const counts = OBSTACLES.flatMap((kind) => {
      const count = lines.filter(({ obstacle }) => obstacle === kind).length;
      return count > 0 ? [t(`map.lines.${kind}`, { count })] : [];
    });
    return html`<div class="sa-inline" data-lines>
      <span class="sa-hint">${counts.join(" ")}</span>
      ${button("show-lines", t("map.show_lines"), this.#toggle, { pressed: this.#shown })}
    </div>`;
  }

  /** Takes the lines off the map. */
  clear(): void {
    this.#draw("", []);
  }

  #toggle = (): void => {
    this.#shown = !this.#shown;
    this.context.host.keep("coverLines", this.#shown);
    this.redraw();
  };

  #draw(scene: string, lines: SightLine[]): void {
    if (JSON.stringify(lines) === this.#drawn) return;
    this.#drawn = JSON.stringify(lines);
    this.context.host.showLines(scene, lines);
  }
}
