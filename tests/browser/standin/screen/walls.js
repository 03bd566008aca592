// `canvas.walls`. Only the active layer's objects can be selected, and leaving it releases them.

import { Hooks } from "../core/hooks.js";
import { onlyKeys, Strict, strict } from "../core/strict.js";

const objects = new WeakMap();
export let activeLayer = "tokens";

class Wall extends Strict {
  controlled = false;

  constructor(document) {
    super();
    this.document = document;
  }
  control({ releaseOthers = true } = {}) {
    if (activeLayer !== "walls" || !game.user.isGM) return false;
    if (releaseOthers) for (const other of walls.controlled) other.release();
    this.controlled = true;
    return Hooks.callAll("controlWall", this, true);
  }
  release() {
    this.controlled = false;
    return Hooks.callAll("controlWall", this, false);
  }
}

export const walls = strict("canvas.walls", {
  get(id) {
    const doc = canvas.scene?.walls.get(id);
    if (doc && !objects.has(doc)) objects.set(doc, new Wall(doc));
    return objects.get(doc);
  },
  get controlled() {
    const drawn = canvas.scene?.walls.map((doc) => objects.get(doc)) ?? [];
    return drawn.filter((wall) => wall?.controlled);
  },
  activate(options = {}) {
    onlyKeys("a layer's activation", options, ["tool"]);
    activate("walls");
  },
});

export function activate(layer) {
  if (layer !== activeLayer) for (const one of canvas[activeLayer].controlled) one.release();
  activeLayer = layer;
  ui.controls.render();
}

/** A click near a wall's middle selects it. */
export function selectWallAt({ x, y }, also) {
  const near = ({ c }) => Math.hypot((c[0] + c[2]) / 2 - x, (c[1] + c[3]) / 2 - y) < 20;
  const clicked = canvas.scene.walls.find(near);
  if (clicked) clicked.object.control({ releaseOthers: !also });
  else for (const wall of walls.controlled) wall.release();
}
