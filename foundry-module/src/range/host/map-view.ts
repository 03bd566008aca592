/** The range's map for cards and effects. Its one visitor is the GM, who sees everything. */

import type { MapView } from "../../contracts/map-view";

const mapElement = () => document.querySelector<SVGSVGElement>("svg.map");

export const rangeMapView = (walls: MapView["walls"]): MapView => ({
  portrait: () => null,
  mark(_scene, token) {
    for (const drawn of mapElement()?.querySelectorAll<SVGElement>("[data-token]") ?? []) {
      drawn.toggleAttribute("data-marked", drawn.dataset.token === token);
    }
  },
  seesToken: () => true,
  seesPoint: () => true,
  walls,
  placement() {
    const element = mapElement();
    const matrix = element?.getScreenCTM();
    return element && matrix ? { element, corner: [matrix.e, matrix.f], scale: matrix.a } : null;
  },
  avoidsFlashes: () => false,
  floatsDamage: () => false,
});
