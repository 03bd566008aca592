/** The part of the map that is in view, for a map too large to play on whole. */

import { type Box, keptInside } from "../../contracts/free-squares";
import type { Point } from "../../contracts/ui-host";
import { SMALLEST } from "../game/ground";

const STEP = 1.5;

export class Viewport {
  #zoom = 1;
  #center: Point = [0, 0];

  /** Gives the part in view. It has the frame's shape, so a long map has a margin above and below. */
  box(bounds: Box): Box {
    const scale = Math.max(bounds.width / SMALLEST.width, bounds.height / SMALLEST.height);
    const [width, height] = [SMALLEST.width, SMALLEST.height].map(
      (n) => (n * scale) / this.#zoom,
    ) as Point;
    const [cx, cy] = this.#center;
    const [x, y] = keptInside({ x: cx - width / 2, y: cy - height / 2, width, height }, bounds);
    return {
      x: width > bounds.width ? bounds.x + (bounds.width - width) / 2 : x,
      y: height > bounds.height ? bounds.y + (bounds.height - height) / 2 : y,
      width,
      height,
    };
  }

  get isWhole(): boolean {
    return this.#zoom === 1;
  }

  canZoomIn(bounds: Box): boolean {
    return this.box(bounds).width > SMALLEST.width;
  }

  zoom(steps: 1 | -1, on: Point): void {
    this.#zoom = Math.max(this.#zoom * STEP ** steps, 1);
    this.#center = on;
  }

  reset(): void {
    this.#zoom = 1;
  }

  pan(bounds: Box, [dx, dy]: Point): void {
    const { x, y, width, height } = this.box(bounds);
    this.#center = [x + width / 2 + dx, y + height / 2 + dy];
  }

  /** Moves the view to `point`, if it is out of sight. */
  reveal(bounds: Box, point: Point): void {
    const { x, y, width, height } = this.box(bounds);
    const seen = point[0] > x && point[0] < x + width && point[1] > y && point[1] < y + height;
    if (!seen) this.#center = point;
  }
}
