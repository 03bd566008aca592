/** G3: a scene's walls as the rules know them, worked out again only when one changes. */

import type { DoorState, Makeup, Segment, WallsAndDoors, Wear } from "../../contracts/walls";
import type { WallTraits } from "../../contracts/wire";
import { levelsOf } from "../compat";
import { flagsOf } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { toNumber } from "../storage/paths";
import { type Blocking, intactOf, type WallFlags, wearOf } from "../storage/walls";
import { SceneScale } from "./grid";

/** Foundry's values for a terrain wall, and for one that always blocks. */
const [LIMITED, BLOCKS] = [10, 20];
/**
 * By a wall's `dir`. Foundry ignores a one-way wall from the side that `dir` names, and names the
 * sides as if y ran upward, so its left is the right on the screen.
 */
const OPEN_SIDES = [null, "right", "left"] as const;
const [MOST_LEVELS, LONGEST_TEXT] = [200, 80];

const cache = new WeakMap<Scene, { view: string; read: Required<WallsAndDoors> }>();

function kindOf(wall: Blocking): Segment[4] | null {
  const sight = wall.sight === BLOCKS;
  if (wall.move !== BLOCKS) return sight ? "curtain" : null;
  if (wall.sight === LIMITED) return "terrain";
  return sight ? "solid" : "window";
}

/** Passes on what the GM has set, even if it makes no sense: the rules then say so on the card. */
function makeupOf(wall: WallDocument): Makeup {
  const { material, hardness, hp, name } = flagsOf<WallFlags>(wall);
  const text = (value: unknown) => String(value).slice(0, LONGEST_TEXT).toWellFormed();
  const figure = (value: unknown) => (Number.isFinite(value) ? Number(value) : text(value));
  const makeup: Makeup = {};
  if (material) makeup.material = text(material);
  if (hardness !== undefined && hardness !== null) makeup.hardness = figure(hardness);
  if (hp !== undefined && hp !== null) makeup.hp = figure(hp);
  if (name) makeup.name = text(name);
  return makeup;
}

/** Gives only the traits that the wall has. Most walls have none, and are sent as five values. */
export function readTraits(wall: WallDocument): WallTraits {
  const traits: WallTraits = makeupOf(wall);
  const flags = wall.flags as { "wall-height"?: Record<string, unknown> | null };
  for (const end of ["bottom", "top"] as const) {
    const height = toNumber(flags["wall-height"]?.[end]);
    if (height !== null) traits[end] = height;
  }
  const [side, levels] = [OPEN_SIDES[wall.dir ?? 0], levelsOf(wall)];
  if (side) traits.open_side = side;
  if (levels.length > 0) traits.levels = levels.slice(0, MOST_LEVELS);
  const { door } = intactOf(wall) ?? wall;
  if (door || traits.material || wearOf(wall) !== "whole") traits.id = wall.id;
  if (door) traits.door = true;
  if (door === CONST.WALL_DOOR_TYPES.SECRET) traits.secret = true;
  return traits;
}

/** Describes a broken wall as it was, so that breaking it does not change the digest. */
function segmentOf(wall: WallDocument, scale: SceneScale): Segment[] {
  const kind = kindOf(intactOf(wall) ?? wall);
  const [x1, y1, x2, y2] = wall.c;
  if (!kind || (x1 === x2 && y1 === y2)) return [];
  const ends = [...scale.squares({ x: x1, y: y1 }), ...scale.squares({ x: x2, y: y2 })] as const;
  const traits = readTraits(wall);
  return [Object.keys(traits).length > 0 ? [...ends, kind, traits] : [...ends, kind]];
}

/** Lists the doors that are not closed. */
function doorsOf(scene: Scene): Record<string, DoorState> {
  const { OPEN, LOCKED } = CONST.WALL_DOOR_STATES;
  const doors = scene.walls.contents.filter(
    (wall) => (wall.ds === OPEN || wall.ds === LOCKED) && (intactOf(wall) ?? wall).door,
  );
  return Object.fromEntries(doors.map(({ id, ds }) => [id, ds === OPEN ? "open" : "locked"]));
}

function wornOf(scene: Scene): Record<string, Wear> {
  const worn = scene.walls.contents.filter((wall) => wearOf(wall) !== "whole");
  return Object.fromEntries(worn.map((wall) => [wall.id, wearOf(wall)]));
}

/** Reads the walls of every level. Their wear and a door's state are no part of the digest. */
export function wallsAndDoorsOf(scene: Scene): Required<WallsAndDoors> {
  const scale = new SceneScale(scene);
  const view = JSON.stringify([scale.size, scale.pixels([0, 0])]);
  const cached = cache.get(scene);
  if (cached?.view === view) return cached.read;

  const segments = scene.walls.contents.flatMap((wall) => segmentOf(wall, scale));
  const walls = { digest: derivedId(JSON.stringify(segments)), segments };
  const read = { walls, doors: doorsOf(scene), wear: wornOf(scene) };
  cache.set(scene, { view, read });
  return read;
}

export function watchWalls(): void {
  const forget = (wall: WallDocument) => void (wall.parent && cache.delete(wall.parent));
  Hooks.on("createWall", forget);
  Hooks.on("updateWall", forget);
  Hooks.on("deleteWall", forget);
  // Importing over a scene, or resizing it, replaces its walls in one update of the scene.
  Hooks.on("updateScene", (scene, changes) => void ("walls" in changes && cache.delete(scene)));
}
