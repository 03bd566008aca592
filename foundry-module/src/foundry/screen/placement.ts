/** Finds a place for a window where it covers none of the tokens that it is about. */

import { viewedScene } from "../documents";
import { footprint } from "../read/grid";

/** In the screen's pixels. */
const GAP = 12;

function onScreen(id: string): DOMRect[] {
  const token = viewedScene()?.tokens.get(id);
  if (!token) return [];
  const { x, y, width, height } = footprint(token);
  const from = canvas.clientCoordinatesFromCanvas({ x, y });
  const to = canvas.clientCoordinatesFromCanvas({ x: x + width, y: y + height });
  return [new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y)];
}

/** Finds the nearest place that covers the fewest of `tokens`. It may be the present one. */
export function clearOf(tokens: string[], frame: DOMRect): { left: number; top: number } {
  const { width, height } = frame;
  const boxes = tokens.flatMap(onScreen);
  const covered = (left: number, top: number) =>
    boxes.filter(
      (box) =>
        left < box.right && left + width > box.left && top < box.bottom && top + height > box.top,
    ).length;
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
