/** The row under the map: what its lines mean, and the controls for its doors and zoom. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { traitsOf } from "../../contracts/walls";
import type { RangeContext } from "../context";
import type { Game } from "../game/game";
import { centerOf, doorsOf, type Ground } from "../game/ground";
import type { RangeWords } from "../i18n";
import type { Viewport } from "./viewport";
import type { WallEditor } from "./wall-editor";

function keys(ground: Ground, { t }: RangeWords) {
  const walls = (ground.walls.segments ?? []).filter((wall) => !traitsOf(wall).door);
  const kinds = new Set(walls.map((wall) => wall[4]));
  const states = new Set(doorsOf(ground).map(([, state]) => state));
  const key = (style: string, words: string) => html`<li><i class=${style}></i>${words}</li>`;
  return [
    [...kinds].map((kind) => key(kind, t(`wall.${kind}`))),
    [...states].map((state) => key(`door ${state}`, t(`door.${state}`))),
  ];
}

/** Draws the box that opens or closes every door that is not locked. */
function allDoors(game: Game, { t }: RangeWords) {
  const doors = doorsOf(game.ground).filter(([, state]) => state !== "locked");
  if (doors.length === 0) return nothing;
  const open = doors.every(([, state]) => state === "open");
  const toggle = () => game.setDoors(doors.map(([id]) => [id, open ? "closed" : "open"]));
  return html`<label class="all-doors">
    <input type="checkbox" name="doors" .checked=${open} @change=${toggle} /> ${t("doors")}
  </label>`;
}

export function legend(page: RangeContext, game: Game, viewport: Viewport, editor?: WallEditor) {
  const { words } = page;
  const zoom = (steps: 1 | -1, sign: string, name: string) => {
    const press = () => {
      const token = game.token(game.selected);
      if (viewport.canZoom(steps) && token) viewport.zoom(steps, centerOf(token));
      page.draw();
    };
    return html`<button name="zoom" value=${steps} aria-label=${name} title=${name}
      aria-disabled=${!viewport.canZoom(steps)} @click=${press}>${sign}</button>`;
  };
  const zooms = [zoom(-1, "−", words.t("zoom_out")), zoom(1, "+", words.t("zoom_in"))];
  return html`<ul class="legend">
    ${guard([game.ground, words], () => keys(game.ground, words))}
    <li>${words.t("scale", { length: game.encounter.snapshot.grid.distance })}</li>
    <li class="tools">
      ${guard([game.ground, words], () => allDoors(game, words))}
      ${editor?.button()}
      ${viewport.canZoom(1) || viewport.canZoom(-1) ? zooms : nothing}
    </li>
    ${editor?.controls()}
  </ul>`;
}
