/** The map's other mode, in which a drag draws a wall and a click selects one. */

import { html, nothing, svg } from "lit-html";
import { distance, nearestIn, type Point } from "../../contracts/geometry";
import { wallAt } from "../../contracts/walls";
import { select } from "../../ui";
import type { RangeContext } from "../context";
import * as building from "../game/building";

/** In squares: how near a click must be to a wall, and how far a press must move to be a drag. */
const REACH = 0.35;

export class WallEditor {
  on = false;
  #kind: building.DrawnKind = "solid";
  #stroke: { from: Point; to: Point } | null = null;

  constructor(private readonly page: RangeContext) {}

  press(at: Point): void {
    this.#stroke = { from: at, to: at };
  }

  slide(to: Point): void {
    if (!this.#stroke) return;
    this.#stroke.to = to;
    this.page.draw();
  }

  release(also: boolean): void {
    const [{ game, ui }, stroke, ends] = [this.page, this.#stroke, this.#ends()];
    this.cancel();
    if (!stroke) return;
    const clicked = wallAt(game.ground.walls.segments ?? [], stroke.from, REACH)?.wall;
    if (ends) building.drawWall(game, ...ends, this.#kind);
    else building.selectWall(game, clicked, also);
    if (ends || clicked) ui.openWalls();
  }

  cancel(): void {
    this.#stroke = null;
  }

  /** Gives the corners of squares that the stroke joins, or null while it is only a click. */
  #ends(): [Point, Point] | null {
    if (!this.#stroke) return null;
    const { from, to } = this.#stroke;
    const { box } = this.page.game.ground;
    const corner = ([x, y]: Point) => nearestIn(box, [Math.round(x), Math.round(y)]);
    const [start, end] = [corner(from), corner(to)];
    return distance(from, to) > REACH && String(start) !== String(end) ? [start, end] : null;
  }

  /** Draws the selection, and the wall that is being drawn. */
  marks() {
    const selected = building.selectedSegments(this.page.game).map((wall) => wall.slice(0, 4));
    const lines = [...selected, this.#ends()?.flat() ?? []].filter((line) => line.length > 0);
    return lines.map((line) => svg`<polyline class="chosen-wall" points=${line.join(" ")} />`);
  }

  button() {
    const { game, ui, words } = this.page;
    const toggle = () => {
      this.on = !this.on;
      building.selectWall(game, undefined);
      if (this.on) ui.openWalls();
      else ui.closeWalls();
    };
    return html`<button name="walls" aria-pressed=${this.on} @click=${toggle}>${words.t("build.edit")}</button>`;
  }

  controls() {
    if (!this.on) return nothing;
    const [game, { t }] = [this.page.game, this.page.words];
    const kinds = building.DRAWN_KINDS.map((value) => ({ value, label: t(`wall.${value}`) }));
    const choose = (kind: string) => {
      this.#kind = kind as building.DrawnKind;
    };
    return html`<li class="building">
      <span>${t("build.hint")}</span>
      ${select({ name: "wall-kind", label: t("build.kind") }, kinds, this.#kind, choose)}
      <button name="remove-walls" ?disabled=${game.selectedWalls.length === 0}
        @click=${() => building.removeSelectedWalls(game)}>${t("build.remove")}</button>
    </li>`;
  }
}
