/** What the windows and both maps know of walls: their state, their makeup and their damage. */

import { clamp, distance, type Point } from "./geometry";
import type { Snapshot, Walls, WallTraits } from "./wire";

export type Segment = NonNullable<Walls["segments"]>[number];
export type Wear = NonNullable<Snapshot["wear"]>[string];
export type DoorState = NonNullable<Snapshot["doors"]>[string];
export type WallsAndDoors = Pick<Snapshot, "walls" | "doors" | "wear">;
/** `level` is the one that the user is viewing, where the scene has several. */
export type ViewedWalls = WallsAndDoors & { level?: string };

/** What the GM sets on a wall. A null figure is the material's own. */
export type Makeup = Pick<WallTraits, "material" | "hardness" | "hp" | "name">;

export interface WallSelection {
  /** Changes when other walls are selected. */
  key: string;
  walls: WallTraits[];
  /** Changes these walls, though others may be selected by then. */
  edit(changes: Makeup): Promise<void>;
}

export const traitsOf = (wall: Segment): WallTraits => wall[5] ?? {};

export const isPassable = ({ doors, wear }: WallsAndDoors, id: string) =>
  doors?.[id] === "open" || wear?.[id] === "broken";

/** Whether a wall stands on a level. One that names no level stands on all. */
export function isOnLevel(wall: Segment, level: string | null = null): boolean {
  const { levels } = traitsOf(wall);
  return !levels?.length || levels.includes(level ?? "");
}

export const lengthOf = ([x1, y1, x2, y2]: Segment): number => Math.hypot(x2 - x1, y2 - y1);

/** Gives the point that is `along` squares from a wall's first end, and `across` to its right. */
export function pointOn(wall: Segment, along: number, across = 0): Point {
  const [[x1, y1, x2, y2], length] = [wall, lengthOf(wall) || 1];
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  return [x1 + dx * along - dy * across, y1 + dy * along + dx * across];
}

/** Gives a point just off each face of a wall. A wall is seen where either of them is. */
export const facesOf = (wall: Segment, along: number): Point[] =>
  [-0.1, 0.1].map((across) => pointOn(wall, along, across));

/** Finds the wall nearest to a point, within `reach` squares, and how far along it that is. */
export function wallAt(walls: Segment[], [x, y]: Point, reach: number) {
  const measured = walls.map((wall) => {
    const [[x1, y1, x2, y2], length] = [wall, lengthOf(wall)];
    const projected = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / (length || 1);
    const along = clamp(projected, 0, length);
    return { wall, along, away: distance([x, y], pointOn(wall, along)) };
  });
  return measured.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away)[0];
}

/** A mark's strokes. Each goes from a point to a point, given along and across its wall. */
type Stroke = [number, number, number, number];
const CRACK: Stroke[] = [
  [-0.07, -0.2, 0.05, -0.07],
  [0.05, -0.07, -0.05, 0.07],
  [-0.05, 0.07, 0.07, 0.2],
];
const RUBBLE: Stroke[] = [
  [-0.16, -0.12, -0.07, -0.17],
  [-0.04, 0.09, 0.04, 0.15],
  [0.09, -0.09, 0.16, -0.03],
];
const MARKS_IN_A_SQUARE = { whole: 0, damaged: 1, battered: 3, broken: 2 };
const MOST_MARKS = 60;

/** Lays out a wall's cracks, which multiply as it weakens, or its rubble. */
export function damageMarks(wall: Segment, wear: Wear) {
  const length = lengthOf(wall);
  const count = Math.min(Math.ceil(length * MARKS_IN_A_SQUARE[wear]), MOST_MARKS);
  return Array.from({ length: count }, (_, index) => {
    const along = (length * (index + 0.5)) / count;
    const lines = (wear === "broken" ? RUBBLE : CRACK).map(([x1, y1, x2, y2]) => ({
      start: pointOn(wall, along + x1, y1),
      end: pointOn(wall, along + x2, y2),
    }));
    return { along, lines };
  });
}
