/** Finds room for a new token, in Foundry and on the range. All lengths are in squares. */

import { type Box, keptInside, overlap, type Point } from "./geometry";

/** A wall's two ends. Whatever else it has, such as being an open door, makes no difference. */
type Ends = readonly [number, number, number, number, ...unknown[]];

interface Floor {
  bounds: Box;
  walls: Ends[];
  tokens: Box[];
}

/** A wall may run this far inside a token's edge, since few are drawn exactly on the grid. */
const LEEWAY = 0.25;

/** Gives the sign of the side of `line` that a point is on, and 0 for a point on the line. */
const side = ([x1, y1, x2, y2]: Ends, x: number, y: number): number =>
  Math.sign((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1));

const straddles = (line: Ends, [x1, y1, x2, y2]: Ends): boolean =>
  side(line, x1, y1) !== side(line, x2, y2);

/**
 * Yields each top-left corner at which `wanted` would stand on no wall and no token, and that can
 * be walked to from where it is, the fewest steps first. If `wanted` is on a wall, it may step off
 * to either side.
 */
export function* freeSquares(wanted: Box, { bounds, walls, tokens }: Floor): Generator<Point> {
  const { width, height } = wanted;
  const crosses = (line: Ends) => walls.some((w) => straddles(w, line) && straddles(line, w));
  const onWall = ([x, y]: Point) => {
    const [left, right] = [x + LEEWAY, x + width - LEEWAY];
    const [top, bottom] = [y + LEEWAY, y + height - LEEWAY];
    return crosses([left, top, right, bottom]) || crosses([left, bottom, right, top]);
  };
  const start = keptInside(wanted, bounds);
  // A Map's loop also visits what is added during it, so this is a breadth-first search.
  const reached = new Map([[String(start), start]]);
  for (const from of reached.values()) {
    const [x, y] = from;
    const blocked = onWall(from);
    if (!blocked && !tokens.some((token) => overlap({ x, y, width, height }, token))) yield from;
    if (blocked && from !== start) continue;
    const [middleX, middleY] = [x + width / 2, y + height / 2];
    for (const step of [{ x: x + 1 }, { y: y + 1 }, { x: x - 1 }, { y: y - 1 }]) {
      const to = keptInside({ x, y, width, height, ...step }, bounds);
      if (reached.has(String(to))) continue;
      const path = [middleX, middleY, to[0] + width / 2, to[1] + height / 2] as const;
      if (blocked || !crosses(path)) reached.set(String(to), to);
    }
  }
}

/** Gives a ready foe's token size, in squares. */
export function sizeOf(span: number | [number, number] = 1) {
  const [width, height] = typeof span === "number" ? [span, span] : span;
  return { width, height };
}
