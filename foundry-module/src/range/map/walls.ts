/** Draws walls and doors. Walls that look alike are one path, since a real map has thousands. */

import { svg } from "lit-html";
import {
  damageMarks,
  isOnLevel,
  lengthOf,
  pointOn,
  type Segment,
  traitsOf,
} from "../../contracts/walls";
import type { Ground } from "../game/ground";

const TICK = 0.3;

/** Gives a wall's path. A one-way wall has a tick on the side from which it can be seen through. */
function outline(wall: Segment): string {
  const [{ open_side }, middle] = [traitsOf(wall), lengthOf(wall) / 2];
  const line = `M${wall.slice(0, 2)}L${wall.slice(2, 4)}`;
  const tip = pointOn(wall, middle, open_side === "right" ? TICK : -TICK);
  return open_side ? `${line}M${pointOn(wall, middle)}L${tip}` : line;
}

/** Draws the walls, faintly where they are not on `level`. `hint` says how to work a door. */
export function drawWalls({ walls, doors, wear }: Ground, level: string | null, hint: string) {
  const paths = new Map<string, string>();
  const [drawnDoors, damage] = [[], []] as [unknown[], unknown[]];
  for (const wall of walls.segments ?? []) {
    const { bottom = null, top = null, door, id, secret } = traitsOf(wall);
    const elsewhere = isOnLevel(wall, level) ? "" : "elsewhere";
    const worn = wear[id ?? ""];
    if (worn) {
      const lines = damageMarks(wall, worn).flatMap((mark) => mark.lines);
      const path = lines.map(({ start, end }) => `M${start.join(" ")}L${end.join(" ")}`).join("");
      damage.push(svg`<path class="damage ${elsewhere}" data-wear=${worn} d=${path} />`);
    }
    if (worn === "broken") continue;
    if (door && id) {
      drawnDoors.push(svg`<g class="door ${doors[id] ?? "closed"} ${elsewhere}" data-door=${id}
        ?data-secret=${secret}><title>${hint}</title>
        <path class="handle" d=${outline(wall)} /><path d=${outline(wall)} /></g>`);
    } else {
      const style = `wall ${wall[4]} ${(bottom ?? top) === null ? "" : "partial"} ${elsewhere}`;
      paths.set(style, (paths.get(style) ?? "") + outline(wall));
    }
  }
  const drawnWalls = [...paths].map(([style, path]) => svg`<path class=${style} d=${path} />`);
  return [drawnWalls, drawnDoors, damage];
}
