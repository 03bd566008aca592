/** Drawings on this user's map only. */

import { cornersOf, type Point } from "../../contracts/geometry";
import type { PlanDrawing } from "../../contracts/ui-host";
import type { Shape, SightLine } from "../../contracts/wire";
import { viewedScene } from "../documents";
import { footprint, SceneScale } from "../read/grid";

const AREA = 0xf5a524;
const INSIDE = 0xe5484d;
const WALK = 0x3e9bff;
const CURSOR = 0xffffff;
/** Each line's color and width. A stopped line is thicker, so that color is not the only sign. */
const LINES = {
  none: [0x46a758, 2],
  wall: [0xe5484d, 6],
  cover: [0xf5a524, 4],
  concealment: [0xa78bfa, 4],
} as const;

/** A drawing surface that is made on demand, and goes when another scene is viewed. */
export class Layer {
  #graphics: PIXI.Graphics | null = null;

  /** Clears the surface, and draws if that scene is the viewed one. */
  redraw(id: unknown, draw: (graphics: PIXI.Graphics, scale: SceneScale) => void): void {
    const scene = viewedScene();
    if (!scene) return;
    if (!this.#graphics || this.#graphics.destroyed) {
      const graphics = new PIXI.Graphics();
      graphics.eventMode = "none";
      canvas.controls?.addChild(graphics);
      Hooks.once("canvasTearDown", () => void (graphics.destroyed || graphics.destroy()));
      this.#graphics = graphics;
    }
    this.#graphics.clear();
    if (scene.id === id) draw(this.#graphics, new SceneScale(scene));
  }
}

const areas = new Layer();
const cursor = new Layer();
const sightLines = new Layer();
const plan = new Layer();

/** Draws a line through points that are given in squares. */
export function drawLine(graphics: PIXI.Graphics, scale: SceneScale, points: Point[]): void {
  for (const [place, { x, y }] of points.map((point) => scale.pixels(point)).entries()) {
    graphics[place ? "lineTo" : "moveTo"](x, y);
  }
}

function drawArea(graphics: PIXI.Graphics, scale: SceneScale, shape: Shape): void {
  const corners = cornersOf(shape).map((point) => scale.pixels(point));
  graphics.lineStyle(3, AREA, 0.9).beginFill(AREA, 0.2).drawPolygon(corners).endFill();
}

export function showAreas(sceneId: string, shapes: Shape[], inside: string[]): void {
  areas.redraw(sceneId, (graphics, scale) => {
    for (const shape of shapes) drawArea(graphics, scale, shape);
    for (const token of inside.map((id) => canvas.tokens?.get(id))) {
      if (!token?.visible) continue;
      const { x, y, width, height } = footprint(token.document);
      graphics.lineStyle(4, INSIDE, 1).drawRect(x, y, width, height);
    }
  });
}

export function showLines(sceneId: string, lines: SightLine[]): void {
  sightLines.redraw(sceneId, (graphics, scale) => {
    for (const { start, end, obstacle } of lines) {
      const [color, width] = LINES[obstacle];
      drawLine(graphics.lineStyle(width, color, 0.9), scale, [start, end]);
    }
  });
}

export function showPlan(sceneId: string, drawing: PlanDrawing | null): void {
  plan.redraw(sceneId, (graphics, scale) => {
    /** Draws a line through the points, with a ring where it ends. */
    const trace = (points: Point[], width: number, color: number) => {
      const end = points.slice(1).at(-1);
      if (!end) return;
      const { x, y } = scale.pixels(end);
      drawLine(graphics.lineStyle(width, color, 0.9), scale, points);
      graphics.drawCircle(x, y, scale.size * 0.45);
    };
    const { path = [], shot } = drawing ?? {};
    if (shot?.area) drawArea(graphics, scale, shot.area);
    trace(path, 8, WALK);
    if (shot) trace([shot.origin, shot.at], 3, INSIDE);
  });
}

export function showCursor(point: Point | null): void {
  cursor.redraw(viewedScene()?.id, (graphics, scale) => {
    const at = point && scale.pixels(point);
    if (at) graphics.lineStyle(3, CURSOR, 0.9).drawCircle(at.x, at.y, scale.size / 4);
  });
}
