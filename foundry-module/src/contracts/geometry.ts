/** Points, boxes and areas' outlines. Lengths are in squares, and angles in radians. */

import type { Shape } from "./wire";

export type Point = [number, number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The step on the map that each arrow key makes. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const clamp = (value: number, least = 0, most = 1): number =>
  Math.min(Math.max(value, least), most);

export const distance = (a: Point, b: Point): number => Math.hypot(b[0] - a[0], b[1] - a[1]);

export const heading = (a: Point, b: Point): number => Math.atan2(b[1] - a[1], b[0] - a[0]);

export const step = ([x, y]: Point, angle: number, length: number): Point => [
  x + length * Math.cos(angle),
  y + length * Math.sin(angle),
];

/** Gives the point `share` of the way from `a` to `b`. */
export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Gives the top-left corner nearest to the box's own at which the box lies inside `bounds`. */
export function keptInside({ x, y, width, height }: Box, bounds: Box): Point {
  return [
    Math.max(Math.min(x, bounds.x + bounds.width - width), bounds.x),
    Math.max(Math.min(y, bounds.y + bounds.height - height), bounds.y),
  ];
}

/** Gives the point of `box` that is nearest to this one. */
export const nearestIn = (box: Box, [x, y]: Point): Point =>
  keptInside({ x, y, width: 0, height: 0 }, box);

/** Gives the point at which a cone or a line ends. */
export const farEnd = ({ origin, direction, size }: Shape): Point =>
  step(origin, radians(direction), size);

/** The straight pieces in which an arc is drawn. */
const ARC_PIECES = 48;

/** Lists the corners of a polygon that outlines an area. */
export function cornersOf(shape: Shape): Point[] {
  const { kind, origin, size, direction, width, angle } = shape;
  const arc = (spread: number) =>
    Array.from({ length: ARC_PIECES + 1 }, (_, piece) =>
      step(origin, radians(direction + spread * (piece / ARC_PIECES - 0.5)), size),
    );
  const beside = (point: Point, turn: number) => step(point, radians(direction + turn), width / 2);
  const end = farEnd(shape);
  switch (kind) {
    case "circle":
      return arc(360);
    case "cone":
      return [origin, ...arc(angle)];
    case "square":
      return [45, 135, 225, 315].map((corner) => step(origin, radians(corner), size / Math.SQRT2));
    case "line":
      return [beside(origin, -90), beside(end, -90), beside(end, 90), beside(origin, 90)];
  }
}
