/** Walls on Foundry's canvas: those that the GM has selected, and the marks of their damage. */

import {
  damageMarks,
  facesOf,
  isOnLevel,
  traitsOf,
  type WallSelection,
} from "../../contracts/walls";
import { viewedFloor } from "../compat";
import { viewedScene } from "../documents";
import { oncePerBurst } from "../listening";
import { readTraits, wallsAndDoorsOf } from "../read/walls";
import { setMakeup } from "../storage/walls";
import { mapView } from "./map-view";
import { drawLine, Layer } from "./overlay";

/** A mark is drawn twice, dark under bright, so that it shows on any map. Widths are in squares. */
const PENS = [
  [0.09, 0x000000],
  [0.045, 0xf5a524],
] as const;

const marks = new Layer();

export function selectedWalls(): WallSelection {
  const scene = viewedScene();
  const walls = (scene && canvas.walls?.controlled.map(({ document }) => document)) ?? [];
  const ids = walls.map(({ id }) => id ?? "");
  return {
    key: ids.join(),
    walls: walls.map(readTraits),
    edit: async (changes) => void (scene && (await setMakeup(scene, ids, changes))),
  };
}

/** Lists the lines of the marks that this user can see. They are drawn above the fog. */
function marksInSight(scene: Scene) {
  const { walls, wear } = wallsAndDoorsOf(scene);
  if (Object.keys(wear).length === 0) return [];
  const { level } = viewedFloor();
  return (walls.segments ?? []).flatMap((wall) => {
    const worn = wear[traitsOf(wall).id ?? ""];
    if (!worn || (level && !isOnLevel(wall, level))) return [];
    const seen = (along: number) =>
      facesOf(wall, along).some((face) => mapView.seesPoint(scene.id ?? "", face, null));
    return damageMarks(wall, worn).flatMap(({ along, lines }) => (seen(along) ? lines : []));
  });
}

export function showWallDamage(): void {
  let drawn = false;
  const draw = () => {
    const scene = viewedScene();
    const lines = scene ? marksInSight(scene) : [];
    if (!drawn && lines.length === 0) return;
    drawn = lines.length > 0;
    marks.redraw(scene?.id, (graphics, scale) => {
      for (const [width, color] of PENS) {
        graphics.lineStyle(width * scale.size, color, 0.9);
        for (const { start, end } of lines) drawLine(graphics, scale, [start, end]);
      }
    });
  };
  // Importing a map is thousands of hooks, and one drawing.
  const drawSoon = oncePerBurst(draw, (run) => setTimeout(run, 50));
  const walls = ["createWall", "updateWall", "deleteWall"] as const;
  for (const hook of ["canvasReady", "sightRefresh", ...walls] as const) Hooks.on(hook, drawSoon);
  draw();
}
