/** What the tokens stand on: the walls and doors, the extent of the map, and any picture of it. */

import type { Box, Point } from "../../contracts/geometry";
import type { DoorState, Segment, WallsAndDoors } from "../../contracts/walls";
import type { Snapshot, Token } from "../../contracts/wire";

/** The fields of a snapshot that describe its map. */
type Layout = WallsAndDoors & Pick<Snapshot, "bounds">;

/** It is replaced whole and never changed, so it is shared rather than copied. */
export interface Ground extends Required<Layout> {
  /** The part of the plane that is shown, in squares. */
  box: Box;
  /** A `data:` address. The picture covers `bounds`. */
  picture: string | null;
}

/** A map with no bounds is shown at least this large. */
export const SMALLEST: Box = { x: 0, y: 0, width: 20, height: 12 };

export const centerOf = ({ x, y, width = 1, height = 1 }: Token): Point => [
  x + width / 2,
  y + height / 2,
];

export const boxOf = ({ x, y, width = 1, height = 1 }: Token): Box => ({ x, y, width, height });

/** Shows the map's bounds, or all of its walls if it has none, and every one of `tokens`. */
export function groundOf(layout: Layout, tokens: Token[], picture: string | null = null): Ground {
  const { walls = {}, doors = {}, wear = {}, bounds = null } = layout;
  const map = bounds
    ? [{ x: 0, y: 0, width: bounds[0], height: bounds[1] }]
    : [SMALLEST, ...(walls.segments ?? []).map(wallBox)];
  return { walls, doors, wear, bounds, picture, box: around([...map, ...tokens.map(boxOf)]) };
}

/** Gives the state of every door that is not broken, by its id. */
export function doorsOf({ walls, doors, wear }: Ground): [string, DoorState][] {
  return (walls.segments ?? []).flatMap(([, , , , , traits]): [string, DoorState][] =>
    traits?.door && traits.id && wear[traits.id] !== "broken"
      ? [[traits.id, doors[traits.id] ?? "closed"]]
      : [],
  );
}

/** Gives `states` with these changes, less the entries that are now `usual`. */
export function withStates<State>(
  states: Record<string, State>,
  changes: [string, State][],
  usual: State,
) {
  const all = Object.entries({ ...states, ...Object.fromEntries(changes) });
  return Object.fromEntries(all.filter(([, state]) => state !== usual));
}

export const wallBox = ([x1, y1, x2, y2]: Segment): Box => ({
  x: Math.min(x1, x2),
  y: Math.min(y1, y2),
  width: Math.abs(x2 - x1),
  height: Math.abs(y2 - y1),
});

/** Gives the whole squares that hold all of `boxes`, of which there is at least one. */
function around(boxes: Box[]): Box {
  const least = (of: (box: Box) => number) =>
    boxes.reduce((found, box) => Math.min(found, Math.floor(of(box))), Number.POSITIVE_INFINITY);
  const [x, y] = [least((box) => box.x), least((box) => box.y)];
  const width = -least((box) => -box.x - box.width) - x;
  return { x, y, width, height: -least((box) => -box.y - box.height) - y };
}
