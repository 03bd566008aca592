/** How much of the plane the map shows, and where a new token fits. All lengths are in squares. */

import type { Point } from "../../contracts/ui-host";
import type { Token, Walls } from "../../contracts/wire";

export type Segment = NonNullable<Walls["segments"]>[number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const SMALLEST: Box = { x: 0, y: 0, width: 20, height: 12 };

export const boxOf = ({ x, y, width = 1, height = 1 }: Token): Box => ({ x, y, width, height });

export const wallBox = ([x1, y1, x2, y2]: Segment): Box => ({
  x: Math.min(x1, x2),
  y: Math.min(y1, y2),
  width: Math.abs(x2 - x1),
  height: Math.abs(y2 - y1),
});

/** The whole squares that hold all of `boxes`, of which there is at least one. */
export function around(boxes: Box[]): Box {
  const least = (of: (box: Box) => number) =>
    boxes.reduce((found, box) => Math.min(found, Math.floor(of(box))), Number.POSITIVE_INFINITY);
  const [x, y] = [least((box) => box.x), least((box) => box.y)];
  const width = -least((box) => -box.x - box.width) - x;
  return { x, y, width, height: -least((box) => -box.y - box.height) - y };
}

/** The top-left corner nearest to the box's own at which it lies inside `bounds`. */
export function kept({ x, y, width, height }: Box, bounds: Box): Point {
  return [
    Math.max(Math.min(x, bounds.x + bounds.width - width), bounds.x),
    Math.max(Math.min(y, bounds.y + bounds.height - height), bounds.y),
  ];
}

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const FARTHEST = 12;

/** The nearest place on the map where `wanted` covers no token. On a full map, its own. */
export function freePlace(wanted: Box, tokens: Token[], bounds: Box): Point {
  const [x, y] = kept(wanted, bounds);
  const steps = Array.from({ length: 2 * FARTHEST + 1 }, (_, index) => FARTHEST - index);
  const places = steps
    .flatMap((dx) => steps.map((dy): Point => [dx, dy]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .map(([dx, dy]) => kept({ ...wanted, x: x + dx, y: y + dy }, bounds));
  const isFree = ([x, y]: Point) => !tokens.some((t) => overlap({ ...wanted, x, y }, boxOf(t)));
  return places.find(isFree) ?? [x, y];
}
