/** Drawings on this user's map only. */

import type { Point } from "../../contracts/ui-host";
import type { Shape, SightLine } from "../../contracts/wire";
import { footprint, SceneScale } from "../read/grid";

const AREA = 0xf5a524;
const INSIDE = 0xe5484d;
const CURSOR = 0xffffff;
/** Each line's color and width. A stopped line is thicker, so that color is not the only sign. */
const LINES = {
  none: [0x46a758, 2],
  wall: [0xe5484d, 6],
  cover: [0xf5a524, 4],
  concealment: [0xa78bfa, 4],
} as const;

/** Made on demand, and gone when another scene is viewed. */
class Layer {
  #graphics: PIXI.Graphics | null = null;

  cleared(): PIXI.Graphics {
    if (!this.#graphics || this.#graphics.destroyed) {
      const graphics = new PIXI.Graphics();
      graphics.eventMode = "none";
      canvas.controls?.addChild(graphics);
      Hooks.once("canvasTearDown", () => void (graphics.destroyed || graphics.destroy()));
      this.#graphics = graphics;
    }
    return this.#graphics.clear();
  }
}

const areas = new Layer();
const cursor = new Layer();
const sightLines = new Layer();

export const viewedScene = (): Scene | null => (canvas.ready ? canvas.scene : null);

function outline({ kind, origin: [x, y], size, direction, width, angle }: Shape): Point[] {
  const turned = (along: number, across: number, degrees: number): Point => {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    return [x + along * cos - across * sin, y + along * sin + across * cos];
  };
  const arc = (spread: number) =>
    Array.from({ length: 49 }, (_, step) =>
      turned(size, 0, direction + spread * (step / 48 - 0.5)),
    );
  switch (kind) {
    case "circle":
      return arc(360);
    case "cone":
      return [[x, y], ...arc(angle)];
    case "square":
      return [0, 90, 180, 270].map((degrees) => turned(size / 2, size / 2, degrees));
    case "line":
      return [
        turned(0, -width / 2, direction),
        turned(size, -width / 2, direction),
        turned(size, width / 2, direction),
        turned(0, width / 2, direction),
      ];
  }
}

export function showAreas(sceneId: string, shapes: Shape[], inside: string[]): void {
  const scene = viewedScene();
  if (!scene) return;
  const graphics = areas.cleared();
  if (scene.id !== sceneId) return;
  const scale = new SceneScale(scene);
  for (const shape of shapes) {
    const corners = outline(shape).map((point) => scale.pixels(point));
    graphics.lineStyle(3, AREA, 0.9).beginFill(AREA, 0.2).drawPolygon(corners).endFill();
  }
  for (const id of inside) {
    const token = canvas.tokens?.get(id);
    if (!token?.visible) continue;
    const { x, y, width, height } = footprint(token.document);
    graphics.lineStyle(4, INSIDE, 1).drawRect(x, y, width, height);
  }
}

export function showLines(sceneId: string, lines: SightLine[]): void {
  const scene = viewedScene();
  if (!scene) return;
  const graphics = sightLines.cleared();
  const scale = new SceneScale(scene);
  for (const { start, end, obstacle } of scene.id === sceneId ? lines : []) {
    const [from, to, [color, width]] = [scale.pixels(start), scale.pixels(end), LINES[obstacle]];
    graphics.lineStyle(width, color, 0.9).moveTo(from.x, from.y).lineTo(to.x, to.y);
  }
}

export function showCursor(point: Point | null): void {
  const scene = viewedScene();
  if (!scene) return;
  const graphics = cursor.cleared();
  if (!point) return;
  const scale = new SceneScale(scene);
  const { x, y } = scale.pixels(point);
  graphics.lineStyle(3, CURSOR, 0.9).drawCircle(x, y, scale.size / 4);
}
