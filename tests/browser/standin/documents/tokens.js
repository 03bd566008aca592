import { Hooks } from "../core/hooks.js";
import { getProperty, merged, randomID } from "../core/objects.js";
import { v14 } from "../core/server.js";
import { unmodelled } from "../core/strict.js";
import { Actor } from "./actors.js";
import { Document } from "./document.js";

const POSITION = ["x", "y", "elevation", "width", "height", "shape"];
if (v14) POSITION.push("level", "depth");
const positionOf = (data) => Object.fromEntries(POSITION.map((key) => [key, data[key]]));

/** The base actor's data under a token's delta. A key removed from the delta shows the base's. */
function overlay(base, { items = [], effects = [], ...delta }) {
  const byId = (inherited, own) =>
    [...new Map([...inherited, ...own].map((one) => [one._id, one])).values()].filter(
      (one) => !one._tombstone,
    );
  return {
    ...merged(base, delta),
    _id: base._id,
    items: byId(base.items, items),
    effects: byId(base.effects, effects),
  };
}

export class TokenDocument extends Document {
  constructor(data, context) {
    super(data, context);
    this._synthetic = null;
    this._loadActor();
  }
  _load(data) {
    super._load(data);
    if ("_synthetic" in this) this._loadActor();
  }
  _loadActor() {
    if (this.actorLink || !this.baseActor) {
      this._synthetic = null;
      return;
    }
    const data = overlay(this.baseActor.toObject(), this._source.delta);
    this._synthetic?._load(data);
    this._synthetic ??= new Actor(data, { parent: this });
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get actor() {
    return this.actorLink ? this.baseActor : this._synthetic;
  }
  get level() {
    return this._source.level;
  }
  /** Only on the viewed scene. */
  get object() {
    return this.parent?.isView ? (canvas.tokens.get(this.id) ?? null) : null;
  }
  get combatant() {
    return game.combat?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }
  getUserLevel(user) {
    return this.baseActor?.getUserLevel(user) ?? 0;
  }
  canUserModify(user, action) {
    return action === "update" ? super.canUserModify(user, action) : user.isGM;
  }

  getSize({ width = this.width, height = this.height } = {}) {
    const { grid } = this.parent;
    // Lines of hexes interlock, so each after the first adds three quarters of one.
    const lines = (count) => (count > 1 ? 0.75 * count + 0.25 : count);
    if (grid.isHexagonal && grid.columns) width = lines(width);
    else if (grid.isHexagonal) height = lines(height);
    return { width: width * grid.sizeX, height: height * grid.sizeY };
  }
  getOccupiedGridSpaceOffsets(data = {}) {
    const { grid } = this.parent;
    const { width = this.width, height = this.height } = data;
    const count = { 1: 1, 2: 3, 3: 7 }[width];
    if (!grid.isHexagonal || !count || width !== height) throw unmodelled("This token's spaces");
    const hexes = grid._hexesNear(this.getCenterPoint(data), 3).slice(0, count);
    if (!v14) return hexes;
    // v14's offsets have a third axis, so a tall token lists each hex more than once.
    const layers = Array.from({ length: Math.ceil(this._source.depth) }, (_, k) => k);
    return layers.flatMap((k) => hexes.map(({ i, j }) => ({ i, j, k })));
  }
  getCenterPoint(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }
  getBarAttribute(bar, { alternative } = {}) {
    const attribute = alternative ?? this[bar].attribute;
    const found = this.actor && getProperty(this.actor.system, attribute);
    if (typeof found === "number")
      return { type: "value", attribute, value: found, editable: true };
    if (!found || typeof found !== "object" || !("value" in found && "max" in found)) return null;
    const [value, max] = [found.value, found.max].map((part) => Math.trunc(part || 0));
    return { type: "bar", attribute, value, max, editable: true };
  }

  /** Each checkpoint ends one update, so one move can arrive as a chain. Walls stop nothing. */
  async move(waypoints, options = {}) {
    let pending = [waypoints].flat();
    const chain = [];
    while (pending.length) {
      const count = pending.findIndex(({ checkpoint }) => checkpoint) + 1 || pending.length;
      const passed = pending.slice(0, count);
      pending = pending.slice(count);
      const plan = { id: randomID(), chain: [...chain], passed, pending, method: options.method };
      const end = positionOf(Object.assign({}, this._source, ...passed));
      if (!(await this.update(end, { ...options, diff: false, _plan: plan }))) return false;
      chain.push(plan.id);
    }
    return true;
  }

  /** A move here is never left pending or paused, so there is none to stop. */
  stopMovement() {
    return false;
  }

  _section(start, steps) {
    let at = start;
    const waypoints = steps.map((step) => {
      at = { ...positionOf(at), ...step };
      return { action: "walk", explicit: true, checkpoint: false, intermediate: false, ...at };
    });
    const { grid } = this.parent;
    const path = [start, ...waypoints].map((point) => this.getCenterPoint(point));
    return { waypoints, ...(!grid.isHexagonal && grid.measurePath(path)) };
  }

  _preUpdate(changes, options) {
    if (!POSITION.some((key) => key in changes)) return true;
    const origin = positionOf(this._source);
    const destination = positionOf({ ...origin, ...changes });
    const { id = randomID(), chain = [], method = "api", ...plan } = options._plan ?? {};
    delete options._plan;
    const movement = {
      id,
      chain,
      method,
      origin,
      destination,
      passed: this._section(origin, plan.passed ?? [destination]),
      pending: this._section(destination, plan.pending ?? []),
    };
    options._movement = { ...options._movement, [this.id]: movement };
    return Hooks.call("preMoveToken", this, movement, options);
  }

  _afterWrite(action, options, userId) {
    const movement = options._movement?.[this.id];
    if (movement) Hooks.callAll("moveToken", this, movement, options, game.users.get(userId));
    if (action !== "delete" || userId !== game.user.id) return;
    for (const combat of game.combats) {
      for (const combatant of combat.getCombatantsByToken(this.id)) combatant.delete();
    }
  }
}
TokenDocument.define("Token");
