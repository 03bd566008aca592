/** Points and directions for effects. Angles are in radians. */

import type { Point } from "../../contracts/ui-host";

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

/** Gives a number from 0 to 1 that looks random, and is the same in every frame. */
export function noise(seed: number): number {
  const wave = Math.sin(seed * 91.7 + 4.3) * 9973;
  return wave - Math.floor(wave);
}
