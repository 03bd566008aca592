/** Draws walls. Those that look alike are one path, since a real map has thousands. */

import { svg } from "lit-html";
import type { Segment } from "../game/layout";

const TICK = 0.3;

/** A one-way wall has a tick on the side from which it can be seen through. */
function outline([x1, y1, x2, y2, , traits]: Segment): string {
  const line = `M${x1} ${y1}L${x2} ${y2}`;
  const length = Math.hypot(x2 - x1, y2 - y1);
  if (!traits?.open_side || !length) return line;
  const scale = (traits.open_side === "right" ? TICK : -TICK) / length;
  return `${line}M${(x1 + x2) / 2} ${(y1 + y2) / 2}l${(y1 - y2) * scale} ${(x2 - x1) * scale}`;
}

function styleOf([, , , , kind, traits]: Segment, level: string | null): string {
  const { bottom = null, top = null, levels = [] } = traits ?? {};
  const elsewhere = levels.length > 0 && !levels.includes(level ?? "");
  return `wall ${kind}${(bottom ?? top) === null ? "" : " partial"}${elsewhere ? " elsewhere" : ""}`;
}

/** Those that do not stand on `level` are drawn faintly. */
export function drawWalls(walls: Segment[], level: string | null) {
  const paths = new Map<string, string>();
  for (const wall of walls) {
    const style = styleOf(wall, level);
    paths.set(style, (paths.get(style) ?? "") + outline(wall));
  }
  return [...paths].map(([style, path]) => svg`<path class=${style} d=${path} />`);
}
