/** Chooses where a token stands when it comes onto the map, or the map changes under it. */

import { freeSquares, keptInside } from "../../contracts/free-squares";
import type { Point } from "../../contracts/ui-host";
import type { Token } from "../../contracts/wire";
import { boxOf, type Ground, isOnLevel, type Segment } from "./ground";

/** So many squares are looked at on each side of a door. */
const ROOM = 100;

function floorFor(token: Token, ground: Ground, others: Token[]) {
  const stops = (wall: Segment) => wall[4] !== "curtain" && isOnLevel(wall, token.level);
  const walls = (ground.walls.segments ?? []).filter(stops);
  return { bounds: ground.box, walls, tokens: others.map(boxOf) };
}

/** Gives the nearest free place that `token` could walk to. In a full room it stays where it is. */
export function placeNearby(token: Token, ground: Ground, others: Token[]): Point {
  const [nearest] = freeSquares(boxOf(token), floorFor(token, ground, others));
  return nearest ?? keptInside(boxOf(token), ground.box);
}

/**
 * Gives a free place near `token`, whose own may be in solid rock. A map does not say where its
 * floor is, so the place is one that can be walked to from the nearest door or window.
 */
export function placeOnTheFloor(token: Token, ground: Ground, others: Token[]): Point {
  const [floor, box] = [floorFor(token, ground, others), boxOf(token)];
  const [x, y] = keptInside(box, ground.box);
  const nearer = (a: Point, b: Point) =>
    Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y);
  const isShown = ([x, y]: Point) =>
    String(keptInside({ ...box, x, y }, ground.box)) === String([x, y]);
  const openings = floor.walls
    .filter(([, , , , kind, traits]) => kind === "window" || traits?.door)
    .map(squaresBeside)
    .filter((sides) => sides.some(isShown));
  const [sides = []] = openings.sort(([a], [b]) => nearer(a, b));
  const places = sides
    .filter(isShown)
    .flatMap(([x, y]) => firstOf(freeSquares({ ...box, x, y }, floor)));
  return places.sort(nearer)[0] ?? placeNearby(token, ground, others);
}

function firstOf(squares: Iterable<Point>): Point[] {
  const first: Point[] = [];
  for (const square of squares) if (first.push(square) === ROOM) break;
  return first;
}

/** Gives the square on each side of a wall's middle. */
function squaresBeside([x1, y1, x2, y2]: Segment): [Point, Point] {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const square = (away: number): Point => [
    Math.floor((x1 + x2) / 2 + ((y1 - y2) * away) / length),
    Math.floor((y1 + y2) / 2 + ((x2 - x1) * away) / length),
  ];
  return [square(0.8), square(-0.8)];
}
