/** The fire window's rows about the map: how high an area lies, who is in it, why there is cover. */

import { html, nothing } from "lit-html";
import type { ModePreview, Prospect, SightLine } from "../../contracts/wire";
import { button, quietButton } from "../controls/buttons";
import { numberInput } from "../controls/fields";
import type { Surface } from "../surface";
import type { LiveShot } from "./live-shot";

const OBSTACLES = ["wall", "cover", "concealment"] as const;
const HIGHEST = 1_000_000;
/** The preference that holds whether the user wants the lines of sight drawn on the map. */
const SHOW_LINES = "coverLines";

/** Draws the box for an area's height. Until the user types one, the map decides it. */
export function heightRow(shot: LiveShot, { mode, prospect: { height } }: ModePreview): unknown {
  const { t } = shot.context;
  const typed = shot.state.values.height;
  const chosen = mode.aims === "point" && typeof typed === "number" ? typed : null;
  if (!height && chosen === null) return nothing;
  const label = t("map.height");
  const box = { name: "height", label, whole: false, minimum: -HIGHEST, maximum: HIGHEST };
  const change = (to: number | null) => shot.setValue("height", to);
  const reset = quietButton("reset-height", "↺", () => change(null), {
    name: t("map.reset_height"),
  });
  const own = height && height.own !== height.value;
  return html`<div class="sa-aim" data-height>
    <span>${label}</span>
    <div class="sa-inline">
      ${numberInput(box, chosen ?? height?.value ?? null, change)}<span>${height?.unit}</span>
      ${chosen === null ? nothing : reset}
      <small class="sa-hint">${own ? t("map.own_height", { height: height.own, unit: height.unit }) : nothing}</small>
    </div>
  </div>`;
}

export function insideRow({ context, state }: LiveShot, { area, targets }: Prospect): unknown {
  if (!area) return nothing;
  const inside = context.host.tokens(state.scene).filter(({ id }) => targets.includes(id));
  return html`<div class="sa-inline" data-inside>
    <span class="sa-hint">${context.t(inside.length > 0 ? "fire.inside" : "fire.nobody_inside")}</span>
    ${inside.map(({ name }) => html`<span class="sa-chip">${name}</span>`)}
  </div>`;
}

/** Says how many lines of sight are stopped and, if this user likes, draws them on the map. */
export class CoverLines {
  #shown: boolean;
  #drawn = "[]";

  constructor(private readonly surface: Surface) {
    this.#shown = surface.context.host.recall(SHOW_LINES) === true;
  }

  /** Draws the row, and the lines on the map. With no lines, it clears the map. */
  view(scene: string, lines: SightLine[] = []): unknown {
    const { t, host } = this.surface.context;
    const onMap = this.#shown ? lines : [];
    if (JSON.stringify(onMap) !== this.#drawn) host.showLines(scene, onMap);
    this.#drawn = JSON.stringify(onMap);
    if (lines.length === 0) return nothing;
    const counts = OBSTACLES.flatMap((kind) => {
      const count = lines.filter(({ obstacle }) => obstacle === kind).length;
      return count > 0 ? [t(`map.lines.${kind}`, { count })] : [];
    });
    const toggle = () => {
      this.#shown = !this.#shown;
      host.keep(SHOW_LINES, this.#shown);
      this.surface.draw();
    };
    return html`<div class="sa-inline" data-lines>
      <span class="sa-hint">${counts.join(" ")}</span>
      ${button("show-lines", t("map.show_lines"), toggle, { pressed: this.#shown })}
    </div>`;
  }
}
