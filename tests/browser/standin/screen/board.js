// `canvas`: the viewed scene, its token objects, and the view's scale.

import { Hooks } from "../core/hooks.js";
import { listen, tell, v14 } from "../core/server.js";
import { Strict, strict } from "../core/strict.js";
import { Container } from "./graphics.js";
import { TokenHUD } from "./hud.js";
import { drawScene } from "./map.js";
import { renew, svg } from "./markup.js";
import { inSight } from "./vision.js";
import { activate, walls } from "./walls.js";

const MARGIN = { left: 64, top: 56, right: 336, bottom: 16 };
const objects = new Map();
const view = { x: 0, y: 0, scale: 1 };
const picture = svg("g");
const stage = new Container();
stage._node.append(picture);
document.getElementById("map").append(stage._node);

export class Token extends Strict {
  controlled = false;
  /** Null while no move is being animated, and none is here. */
  movementAnimationPromise = null;

  constructor(document) {
    super();
    this.document = document;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get center() {
    return this.document.getCenterPoint();
  }
  get scene() {
    return this.document.parent;
  }
  get visible() {
    return game.user.isGM || (!this.document.hidden && (this.isOwner || inSight(this.center)));
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of objects.values()) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }
  release() {
    this.#setControlled(false);
    if (hud.object === this) hud.close();
    return true;
  }
  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    Hooks.callAll("controlToken", this, controlled);
    redraw();
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : game.user.targets.ids.filter((id) => id !== this.id);
    tokens.setTargets(targeted ? [...others, this.id] : others);
  }
}
for (const key of ["id", "name", "actor", "x", "y", "isOwner"]) {
  Object.defineProperty(Token.prototype, key, {
    get() {
      return this.document[key];
    },
  });
}

function retarget(user, ids) {
  for (const token of new Set([...user.targets, ...objects.values()])) {
    const wanted = ids.includes(token.id);
    if (wanted === user.targets.has(token)) continue;
    user.targets[wanted ? "add" : "delete"](token);
    Hooks.callAll("targetToken", user, token, wanted);
  }
  redraw();
}

listen("activity", ({ userId, sceneId, targets }) => {
  const user = game.users.get(userId);
  if (user.isSelf) return;
  user.viewedScene = sceneId;
  retarget(user, sceneId === canvas.scene?.id ? targets : []);
});

const hud = new TokenHUD();

const tokens = strict("canvas.tokens", {
  hud,
  activate: () => activate("tokens"),
  hover: null,
  get: (id) => objects.get(id),
  get placeables() {
    return [...objects.values()];
  },
  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  },
  setTargets(ids) {
    retarget(game.user, [...ids]);
    tell("activity", { sceneId: canvas.scene?.id, targets: [...ids] });
  },
});

let stale = false;

function redraw() {
  if (stale) return;
  stale = true;
  requestAnimationFrame(() => {
    stale = false;
    if (canvas.scene?.tokenVision) canvas.visibility.restrictVisibility();
    renew(picture, canvas.scene ? drawScene(canvas.scene, tokens.placeables) : []);
  });
}

/** Follow the viewed scene's documents. */
export function refreshBoard() {
  if (canvas.scene && !game.scenes.has(canvas.scene.id)) canvas.draw(null);
  const docs = canvas.scene?.tokens.contents ?? [];
  for (const token of tokens.placeables.filter((one) => !docs.includes(one.document))) {
    token.release();
    objects.delete(token.id);
    for (const user of game.users) user.targets.delete(token);
  }
  for (const doc of docs) if (!objects.has(doc.id)) objects.set(doc.id, new Token(doc));
  redraw();
}

/** The whole scene is always in view. */
function fit() {
  Object.assign(canvas.app.view, { width: innerWidth, height: innerHeight });
  if (!canvas.scene) return;
  const { width, height } = canvas.scene.dimensions;
  const room = [innerWidth - MARGIN.left - MARGIN.right, innerHeight - MARGIN.top - MARGIN.bottom];
  view.scale = Math.min(room[0] / width, room[1] / height);
  view.x = MARGIN.left + (room[0] - width * view.scale) / 2;
  view.y = MARGIN.top + (room[1] - height * view.scale) / 2;
  stage._node.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
}
window.addEventListener("resize", fit);

export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  stage,
  tokens,
  walls,
  controls: stage.addChild(new Container()),
  interface: stage.addChild(new Container()),
  app: strict("canvas.app", { view: document.getElementById("board") }),
  photosensitiveMode: false,
  visibility: strict("canvas.visibility", {
    testVisibility: inSight,
    restrictVisibility: () => void Hooks.callAll("sightRefresh", canvas.visibility),
  }),
  mousePosition: { x: 0, y: 0 },
  get grid() {
    return this.scene?.grid ?? null;
  },
  get dimensions() {
    return this.scene?.dimensions ?? null;
  },
  level: v14 ? null : undefined,
  clientCoordinatesFromCanvas: ({ x, y }) => ({
    x: view.x + x * view.scale,
    y: view.y + y * view.scale,
  }),
  canvasCoordinatesFromClient: ({ x, y }) => ({
    x: (x - view.x) / view.scale,
    y: (y - view.y) / view.scale,
  }),

  async draw(scene, level) {
    if (this.ready) Hooks.callAll("canvasTearDown", this);
    for (const layer of [this.controls, this.interface]) {
      for (const child of layer.children) child.destroy();
    }
    Object.assign(this, { scene, ready: scene !== null });
    if (v14) this.level = scene && (scene.levels.get(level) ?? scene.levels.contents[0]);
    game.user.viewedScene = scene?.id ?? null;
    refreshBoard();
    tokens.setTargets([]);
    fit();
    if (scene) Hooks.callAll("canvasReady", this);
  },
});
