/** Areas on the map: a MeasuredTemplate on v13, a Region on v14. */

import { farEnd } from "../../contracts/geometry";
import type { PlaceArea, Shape } from "../../contracts/wire";
import { isV14 } from "../compat";
import { centerOf, type Pixel, SceneScale } from "../read/grid";
import { localize } from "../screen/i18n";
import { flagsOf, ownWriteMarker, withFlags } from "../storage/flags";
import { derivedId } from "../storage/ids";

const colorOf = (live: boolean): string => (live ? "#e5484d" : "#f5a524");
const degrees = (angle: number): number => ((angle % 360) + 360) % 360;

/** Makes a template's data, whose sizes are in the scene's unit. */
function template(scene: Scene, shape: Shape, live: boolean): object {
  const { kind, origin, size, direction, width, angle } = shape;
  const scale = new SceneScale(scene);
  const unit = scene.grid.distance;
  const look = { elevation: shape.elevation ?? 0, fillColor: colorOf(live) };
  const common = { ...scale.pixels(origin), distance: size * unit, ...look };
  switch (kind) {
    case "circle":
      return { ...common, t: "circle" };
    case "cone":
      return { ...common, t: "cone", direction: degrees(direction), angle };
    case "line":
      return { ...common, t: "ray", direction: degrees(direction), width: width * unit };
    case "square": {
      // A "rect" is given by its diagonal, which some settings measure by the grid's own rule.
      const left = scale.pixels([origin[0] - size / 2, origin[1]]);
      return { ...common, ...left, t: "ray", direction: 0, width: size * unit };
    }
  }
}

/** Makes a region's shape, whose sizes are in pixels. */
function regionShape(scale: SceneScale, shape: Shape): object {
  const { kind, origin, direction, width, angle } = shape;
  const at = scale.pixels(origin);
  const [size, rotation] = [shape.size * scale.size, degrees(direction)];
  switch (kind) {
    case "circle":
      return { ...at, type: "circle", radius: size };
    case "cone":
      return { ...at, type: "cone", radius: size, rotation, angle, curvature: "round" };
    case "line":
      return { ...at, type: "line", length: size, width: width * scale.size, rotation };
    case "square":
      return { ...at, type: "rectangle", width: size, height: size, anchorX: 0.5, anchorY: 0.5 };
  }
}

function region(scene: Scene, shape: Shape, live: boolean): object {
  return {
    name: localize("area"),
    color: colorOf(live),
    shapes: [regionShape(new SceneScale(scene), shape)],
    levels: (shape.levels ?? []).filter((level) => level !== null),
    visibility: CONST.REGION_VISIBILITY.ALWAYS,
  };
}

export function areaDocument(scene: Scene, area: string): RegionDocument | undefined {
  // The two kinds are alike in all that is done with them here.
  const all = (isV14() ? scene.regions : scene.templates) as Scene["regions"];
  return all.get(derivedId(`area/${area}`));
}

/** Says whether a cone or a line starts at a hidden token's center, or a line ends at one. */
function givesAwayToken(scene: Scene, shape: Shape): boolean {
  const { kind, origin } = shape;
  if (kind !== "cone" && kind !== "line") return false;
  const scale = new SceneScale(scene);
  const ends = (kind === "line" ? [origin, farEnd(shape)] : [origin]).map((at) => scale.pixels(at));
  const atAnEnd = ({ x, y }: Pixel) => ends.some((at) => Math.hypot(x - at.x, y - at.y) <= 1);
  return scene.tokens.some((token) => token.hidden && atAnEnd(centerOf(token)));
}

/** Places, moves or removes an area. Safe to repeat. Once it is placed, only the GM unhides it. */
export async function placeArea(scene: Scene, { area, shape, live }: PlaceArea, gmOnly: boolean) {
  const placed = areaDocument(scene, area);
  if (!shape) return void (await placed?.delete(ownWriteMarker()));
  const drawn = derivedId(JSON.stringify([shape, live]));
  if (placed && flagsOf<{ drawn: string }>(placed).drawn === drawn) return;
  const look = (isV14() ? region : template)(scene, shape, live);
  const data = { ...look, ...withFlags({ area, live, drawn }) };
  if (placed) return void (await placed.update(data, ownWriteMarker()));
  const hidden = gmOnly || givesAwayToken(scene, shape);
  const created = { ...data, hidden, _id: derivedId(`area/${area}`) };
  const kind = isV14() ? "Region" : "MeasuredTemplate";
  await scene.createEmbeddedDocuments(kind, [created], { ...ownWriteMarker(), keepId: true });
}
