/** Chooses where a token stands when it comes onto the map, or the map changes under it. */

import { freeSquares } from "../../contracts/free-squares";
import { type Box, distance, keptInside, type Point } from "../../contracts/geometry";
import { isOnLevel, lengthOf, pointOn, type Segment } from "../../contracts/walls";
import type { Token } from "../../contracts/wire";
import { boxOf, type Ground, wallBox } from "./ground";

/** A place is looked for no farther than this, in squares. */
const REACH = 8;

const wallsFor = ({ level }: Token, { walls }: Ground): Segment[] =>
  (walls.segments ?? []).filter((wall) => wall[4] !== "curtain" && isOnLevel(wall, level));

const touch = (a: Box, b: Box): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** Yields the free places that `token` could walk to from `from`, the nearest first. */
function placesFrom(from: Point, token: Token, ground: Ground, others: Token[]) {
  const wanted = { ...boxOf(token), x: from[0], y: from[1] };
  const width = Math.min(wanted.width + 2 * REACH, ground.box.width);
  const height = Math.min(wanted.height + 2 * REACH, ground.box.height);
  const reach = { x: wanted.x - REACH, y: wanted.y - REACH, width, height };
  const [x, y] = keptInside(reach, ground.box);
  const bounds = { ...reach, x, y };
  const walls = wallsFor(token, ground).filter((wall) => touch(wallBox(wall), bounds));
  return freeSquares(wanted, { bounds, walls, tokens: others.map(boxOf) });
}

/** Gives the nearest free place that `token` could walk to. In a full room it stays where it is. */
export function placeNearby(token: Token, ground: Ground, others: Token[]): Point {
  const own = keptInside(boxOf(token), ground.box);
  const [nearest = own] = placesFrom(own, token, ground, others);
  return nearest;
}

/**
 * Gives a free place near `token`, whose own may be in solid rock. A map does not say where its
 * floor is, so the place is one that can be walked to from the nearest door or window.
 */
export function placeOnTheFloor(token: Token, ground: Ground, others: Token[]): Point {
  const own = keptInside(boxOf(token), ground.box);
  const nearer = (a: Point, b: Point) => distance(a, own) - distance(b, own);
  const isShown = ([x, y]: Point) =>
    touch({ x: x + 0.5, y: y + 0.5, width: 0, height: 0 }, ground.box);
  const openings = wallsFor(token, ground)
    .filter(([, , , , kind, traits]) => kind === "window" || traits?.door)
    .map(squaresBeside)
    .filter((sides) => sides.some(isShown));
  const [sides = []] = openings.sort(([a], [b]) => nearer(a, b));
  const places = sides
    .filter(isShown)
    .flatMap((side) => [...placesFrom(side, token, ground, others)]);
  return places.sort(nearer)[0] ?? placeNearby(token, ground, others);
}

/** Gives the square on each side of a wall's middle. */
function squaresBeside(wall: Segment): [Point, Point] {
  const square = (away: number) => pointOn(wall, lengthOf(wall) / 2, away).map(Math.floor) as Point;
  return [square(0.8), square(-0.8)];
}
