/** Walls that the visitor draws, changes and removes. It all outlasts starting over. */

import type { Point } from "../../contracts/geometry";
import { randomId } from "../../contracts/ids";
import { type Makeup, type Segment, traitsOf, type WallSelection } from "../../contracts/walls";
import type { Game } from "./game";

export const DRAWN_KINDS = ["solid", "window", "curtain", "door"] as const;
export type DrawnKind = (typeof DRAWN_KINDS)[number];

/** Makes an id that no wall has had, since an old card's Undo may still name a removed one. */
const newId = (kind: string) => `${kind}-${randomId().slice(0, 6)}`;

const segmentsOf = (game: Game): Segment[] => game.ground.walls.segments ?? [];

function rebuild(game: Game, segments: Segment[], selected: number[]): void {
  const walls = { digest: randomId(), segments };
  const ids = new Set(segments.map((wall) => traitsOf(wall).id));
  const kept = <State>(states: Record<string, State>) =>
    Object.fromEntries(Object.entries(states).filter(([id]) => ids.has(id)));
  game.selectedWalls = selected;
  game.arrange((state) => {
    const { doors, wear } = state.ground;
    state.ground = { ...state.ground, walls, doors: kept(doors), wear: kept(wear) };
  });
}

/** Adds a wall, and selects it. */
export function drawWall(game: Game, from: Point, to: Point, kind: DrawnKind): void {
  const wall: Segment =
    kind === "door"
      ? [...from, ...to, "solid", { id: newId(kind), door: true }]
      : [...from, ...to, kind];
  rebuild(game, [...segmentsOf(game), wall], [segmentsOf(game).length]);
}

export function removeSelectedWalls(game: Game): void {
  const left = segmentsOf(game).filter((_, place) => !game.selectedWalls.includes(place));
  rebuild(game, left, []);
}

/** Selects a wall, or none. With `also`, adds it to the selection or takes it out. */
export function selectWall(game: Game, wall: Segment | undefined, also = false): void {
  const place = wall ? segmentsOf(game).indexOf(wall) : -1;
  const kept = also ? game.selectedWalls : [];
  const others = kept.filter((other) => other !== place);
  game.selectedWalls = wall && others.length === kept.length ? [...kept, place] : others;
  game.changed();
}

export const selectedSegments = (game: Game): Segment[] =>
  game.selectedWalls.map((place) => segmentsOf(game)[place]).filter((wall) => wall !== undefined);

export function giveMakeup(game: Game, wanted: (wall: Segment) => boolean, changes: Makeup): void {
  const edited = (wall: Segment): Segment => {
    if (!wanted(wall)) return wall;
    const [x1, y1, x2, y2, kind, traits] = wall;
    return [x1, y1, x2, y2, kind, { ...traits, id: traits?.id ?? newId("wall"), ...changes }];
  };
  rebuild(game, segmentsOf(game).map(edited), game.selectedWalls);
}

export function wallSelection(game: Game): WallSelection {
  const selected = selectedSegments(game);
  return {
    key: game.selectedWalls.join(),
    walls: selected.map(traitsOf),
    edit: async (changes) => giveMakeup(game, (wall) => selected.includes(wall), changes),
  };
}
