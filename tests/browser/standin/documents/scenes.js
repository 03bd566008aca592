import { Collection } from "../core/collection.js";
import { v14 } from "../core/server.js";
import { strict } from "../core/strict.js";
import { Document } from "./document.js";
import { Grid } from "./grid.js";
import { DEFAULT_LEVEL } from "./schemas.js";

export class Scene extends Document {
  constructor(data, context) {
    super(v14 ? { levels: [{ _id: DEFAULT_LEVEL, name: "Ground" }], ...data } : data, context);
  }
  /** The first scene of a world becomes the active one, unless it is told not to. */
  static _prepareCreation(data) {
    return { active: !game.scenes.active, ...data };
  }
  get grid() {
    return new Grid(this._source.grid);
  }
  get dimensions() {
    const { size, distance, units } = this._source.grid;
    const margin = (length) => Math.ceil((length * this.padding) / size) * size;
    const [sceneX, sceneY] = [margin(this.width), margin(this.height)];
    return strict("scene.dimensions", {
      size,
      distance,
      units,
      distancePixels: size / distance,
      sceneX,
      sceneY,
      sceneWidth: this.width,
      sceneHeight: this.height,
      width: this.width + 2 * sceneX,
      height: this.height + 2 * sceneY,
    });
  }
  get isView() {
    return canvas.scene === this;
  }
  async view({ level } = {}) {
    await canvas.draw(this, level);
    return this;
  }
}
Scene.define("Scene");

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

export class Level extends Document {
  get elevation() {
    return { ...this._source.elevation, base: this._source.elevation.bottom };
  }
}
Level.define("Level");

export class AmbientLightDocument extends Document {}
AmbientLightDocument.define("AmbientLight");

/** A document that v14 ties to some of its scene's levels; none means all. */
class OnLevels extends Document {
  get levels() {
    return v14 ? new Set(this._source.levels) : undefined;
  }
}

export class WallDocument extends OnLevels {
  get object() {
    return this.parent === canvas.scene ? canvas.walls.get(this.id) : null;
  }
}
WallDocument.define("Wall");

export class RegionDocument extends OnLevels {
  get _ownsItself() {
    return true;
  }
  canUserModify(user, action) {
    return action === "create" ? v14 || user.isGM : super.canUserModify(user, action);
  }
}
RegionDocument.define("Region");

export class MeasuredTemplateDocument extends Document {
  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }
}
MeasuredTemplateDocument.define("MeasuredTemplate");
