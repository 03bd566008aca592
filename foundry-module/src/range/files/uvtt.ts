/** Reads a Universal VTT map, as Dungeondraft, DungeonFog and others export it. */

import { SidearmError } from "../../contracts/client";
import type { Point } from "../../contracts/ui-host";
import type { Box, Segment } from "../game/layout";
import { message } from "../i18n";

/** As many as the bridge takes. */
const MOST_WALLS = 50_000;
const FARTHEST = 10_000;
/** By the first letters of a picture in base64. */
const PICTURE_TYPES = { iVBOR: "png", "/9j/": "jpeg", UklGR: "webp" };

export interface BattleMap {
  walls: Segment[];
  /** Those that the file has shut. One that it has open is nothing. */
  doors: Segment[];
  /** What the picture covers. */
  box: Box;
  /** A `data:` address. */
  picture: string | null;
}

type Json = Record<string, unknown> | null | undefined;

export const isBattleMap = (parsed: unknown): boolean =>
  typeof (parsed as Json)?.resolution === "object";

function wrong(part: string): never {
  throw new SidearmError(message("file.bad_map", { part }));
}

function point(value: unknown, part: string): Point {
  const { x, y } = (value as Json) ?? {};
  const isPlace = (n: unknown): n is number => typeof n === "number" && Math.abs(n) <= FARTHEST;
  return isPlace(x) && isPlace(y) ? [x, y] : wrong(part);
}

function list(value: unknown, part: string): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : wrong(part);
}

/** The picture's top-left corner becomes square [0, 0]. */
export function readBattleMap(parsed: unknown): BattleMap {
  const file = (parsed as Json) ?? {};
  const { map_origin = { x: 0, y: 0 }, map_size } = (file.resolution as Json) ?? {};
  const [left, top] = point(map_origin, "resolution.map_origin");
  const [width, height] = point(map_size, "resolution.map_size");
  if (width <= 0 || height <= 0) wrong("resolution.map_size");

  const segments = (line: unknown, part: string): Segment[] => {
    const points = list(line, part).map((each) => point(each, part));
    return points.slice(1).flatMap(([x2, y2], index): Segment[] => {
      const [x1, y1] = points[index] ?? [x2, y2];
      return x1 === x2 && y1 === y2 ? [] : [[x1 - left, y1 - top, x2 - left, y2 - top, "solid"]];
    });
  };
  const walls = ["line_of_sight", "objects_line_of_sight"].flatMap((part) =>
    list(file[part], part).flatMap((line) => segments(line, part)),
  );
  const doors = (list(file.portals, "portals") as Json[])
    .filter((portal) => portal?.closed)
    .flatMap((portal) => segments(portal?.bounds, "portals"));
  if (walls.length + doors.length > MOST_WALLS) {
    throw new SidearmError(message("file.many_walls", { limit: MOST_WALLS }));
  }
  return { walls, doors, box: { x: 0, y: 0, width, height }, picture: pictureOf(file.image) };
}

function pictureOf(image: unknown): string | null {
  if (typeof image !== "string") return null;
  const [, type] = Object.entries(PICTURE_TYPES).find(([start]) => image.startsWith(start)) ?? [];
  return type ? `data:image/${type};base64,${image}` : null;
}
