/** The part of the map that is in view, for a map too large to play on whole. */

import { type Box, keptInside, type Point } from "../../contracts/geometry";
import { SMALLEST } from "../game/ground";

const STEP = 1.5;

export class Viewport {
  #zoom = 1;
  #center: Point = [0, 0];

  /** It begins with all of `bounds` in view. */
  constructor(readonly bounds: Box) {}

  /** Gives the part in view. It has the frame's shape, so a long map has a margin above and below. */
  get box(): Box {
    const { bounds } = this;
    const fit = Math.max(bounds.width / SMALLEST.width, bounds.height / SMALLEST.height);
    const width = (SMALLEST.width * fit) / this.#zoom;
    const height = (SMALLEST.height * fit) / this.#zoom;
    const [cx, cy] = this.#center;
    const [x, y] = keptInside({ x: cx - width / 2, y: cy - height / 2, width, height }, bounds);
    const margin = (shown: number, whole: number) => Math.max(shown - whole, 0) / 2;
    const [left, top] = [x - margin(width, bounds.width), y - margin(height, bounds.height)];
    return { x: left, y: top, width, height };
  }

  canZoom(steps: 1 | -1): boolean {
    return steps > 0 ? this.box.width > SMALLEST.width : this.#zoom > 1;
  }

  zoom(steps: 1 | -1, on: Point): void {
    this.#zoom = Math.max(this.#zoom * STEP ** steps, 1);
    this.#center = on;
  }

  pan([dx, dy]: Point): void {
    const { x, y, width, height } = this.box;
    this.#center = [x + width / 2 + dx, y + height / 2 + dy];
  }

  /** Moves the view to `point`, if it is out of sight. */
  reveal(point: Point): void {
    const { x, y, width, height } = this.box;
    const seen = point[0] > x && point[0] < x + width && point[1] > y && point[1] < y + height;
    if (!seen) this.#center = point;
  }
}
