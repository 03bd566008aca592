/** A scene's grid, and the way between its pixels and the rules' squares. */

import type { Box, Point } from "../../contracts/geometry";
import type { Grid } from "../../contracts/wire";
import { sheetSetting } from "../storage/settings";

export interface Pixel {
  x: number;
  y: number;
}

/** By Foundry's numbers for them. Where diagonal steps are illegal, each takes two straight ones. */
const KINDS = ["gridless", "square", "hex_rows", "hex_rows", "hex_columns", "hex_columns"] as const;
const DIAGONALS = [
  "equidistant",
  "exact",
  "approximate",
  "rectilinear",
  "alternating_1",
  "alternating_2",
  "rectilinear",
] as const;

export function gridOf(scene: Scene): Grid {
  const { grid } = scene;
  const kind = KINDS[grid.type] ?? "gridless";
  const rule = kind === "square" ? (grid as foundry.grid.SquareGrid).diagonals : 1;
  return {
    kind,
    diagonals: DIAGONALS[rule] ?? "exact",
    distance: grid.distance,
    unit: unitOf(scene),
    unit_means: sheetSetting.get().units.find(({ unit }) => unit === unitOf(scene))?.means ?? null,
  };
}

export const unitOf = (scene: Scene): string => (scene.grid.units ?? "").trim().slice(0, 100);

/** Converts between pixels and squares, which count from the picture's corner, inside the padding. */
export class SceneScale {
  /** A square's side in pixels. */
  readonly size: number;
  readonly #left: number;
  readonly #top: number;

  constructor(scene: Scene) {
    const { size, sceneX, sceneY } = scene.dimensions;
    this.size = size;
    // The picture can be shifted against the grid, whose lines must stay on whole numbers.
    this.#left = Math.round(sceneX / size) * size;
    this.#top = Math.round(sceneY / size) * size;
  }

  squares({ x, y }: Pixel): Point {
    return [(x - this.#left) / this.size, (y - this.#top) / this.size];
  }

  boxOf(token: TokenDocument): Box {
    const place = footprint(token);
    const [x, y] = this.squares(place);
    return { x, y, width: place.width / this.size, height: place.height / this.size };
  }

  pixels([x, y]: Point): Pixel {
    return { x: Math.round(x * this.size + this.#left), y: Math.round(y * this.size + this.#top) };
  }
}

/** Gives a token's stored place and size. While it glides, its own `x` and `y` lag behind. */
export function footprint(token: TokenDocument): Pixel & { width: number; height: number } {
  const { x, y, width, height } = token._source;
  return { x, y, ...token.getSize({ width, height }) };
}

export function centerOf(token: TokenDocument): Pixel {
  const { x, y, width, height } = footprint(token);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Lists the centers of the hexes that a token fills, in squares from its top-left corner. */
export function hexCells(scene: Scene, token: TokenDocument): Point[] {
  const { grid } = scene;
  if (!grid.isHexagonal) return [];
  const { x, y, width, height, shape } = token._source;
  const place = { x, y, width, height, shape };
  const offsets = token.getOccupiedGridSpaceOffsets(place as TokenDocument.Dimensions2D);
  // On v14 a tall token lists each hex once for every height that it fills.
  const hexes = new Map(offsets.map(({ i, j }) => [`${i} ${j}`, { i, j }]));
  return [...hexes.values()].map((offset) => {
    const center = grid.getCenterPoint(offset);
    return [(center.x - x) / grid.size, (center.y - y) / grid.size];
  });
}
