/** Finds a place for a window where it covers none of the tokens and areas that it is about. */

import { type Box, overlap } from "../../contracts/geometry";
import type { Shape } from "../../contracts/wire";
import { viewedScene } from "../documents";
import { footprint, SceneScale } from "../read/grid";

/** In the screen's pixels. */
const GAP = 12;

/** Gives a token's box on the canvas, or the one that an area's size spans around its origin. */
function onCanvas(thing: string | Shape): Box[] {
  const scene = viewedScene();
  if (!scene) return [];
  if (typeof thing === "string") {
    const token = scene.tokens.get(thing);
    return token ? [footprint(token)] : [];
  }
  const scale = new SceneScale(scene);
  const [{ x, y }, half] = [scale.pixels(thing.origin), thing.size * scale.size];
  return [{ x: x - half, y: y - half, width: 2 * half, height: 2 * half }];
}

function onScreen({ x, y, width, height }: Box): DOMRect {
  const from = canvas.clientCoordinatesFromCanvas({ x, y });
  const to = canvas.clientCoordinatesFromCanvas({ x: x + width, y: y + height });
  return new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y);
}

/** Finds the nearest place that covers the fewest of `things`. It may be the present one. */
export function clearOf(
  things: Array<string | Shape>,
  frame: DOMRect,
): { left: number; top: number } {
  const { width, height } = frame;
  const boxes = things.flatMap(onCanvas).map(onScreen);
  const covered = (x: number, y: number) =>
    boxes.filter((box) => overlap({ x, y, width, height }, box)).length;
  const within = (most: number) => (edge: number) => Math.max(Math.min(edge, most), 0);
  const lefts = boxes.flatMap((box) => [box.right + GAP, box.left - GAP - width]);
  const tops = boxes.flatMap((box) => [box.bottom + GAP, box.top - GAP - height]);
  let best = { left: frame.left, top: frame.top, count: covered(frame.left, frame.top), far: 0 };
  for (const left of [frame.left, ...lefts].map(within(innerWidth - width))) {
    for (const top of [frame.top, ...tops].map(within(innerHeight - height))) {
      const [count, far] = [covered(left, top), Math.hypot(left - frame.left, top - frame.top)];
      if ((count - best.count || far - best.far) < 0) best = { left, top, count, far };
    }
  }
  return { left: best.left, top: best.top };
}
