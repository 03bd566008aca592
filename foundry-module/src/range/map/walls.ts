/** Draws walls and doors. Walls that look alike are one path, since a real map has thousands. */

import { svg } from "lit-html";
import { damageMarks, isOnLevel, type Segment } from "../../contracts/walls";
import type { Ground } from "../game/ground";

const TICK = 0.3;

/** A one-way wall has a tick on the side from which it can be seen through. */
function outline([x1, y1, x2, y2, , traits]: Segment): string {
  const line = `M${x1} ${y1}L${x2} ${y2}`;
  const length = Math.hypot(x2 - x1, y2 - y1);
  if (!traits?.open_side || !length) return line;
  const scale = (traits.open_side === "right" ? TICK : -TICK) / length;
  return `${line}M${(x1 + x2) / 2} ${(y1 + y2) / 2}l${(y1 - y2) * scale} ${(x2 - x1) * scale}`;
}

/** Walls that do not stand on `level` are drawn faintly. `hint` says how to work a door. */
export function drawWalls({ walls, doors, wear }: Ground, level: string | null, hint: string) {
  const paths = new Map<string, string>();
  const [drawnDoors, damage] = [[], []] as [unknown[], unknown[]];
  for (const wall of walls.segments ?? []) {
    const { bottom = null, top = null, door, id, secret } = wall[5] ?? {};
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
  return [
    [...paths].map(([style, path]) => svg`<path class=${style} d=${path} />`),
    drawnDoors,
    damage,
  ];
}
