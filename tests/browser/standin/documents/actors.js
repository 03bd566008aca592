import { CONFIG } from "../core/constants.js";
import { deepClone, expandObject, getProperty, merged, setProperty } from "../core/objects.js";
import { v14 } from "../core/server.js";
import { fault, freeze, onlyKeys, strict, unmodelled } from "../core/strict.js";
import { sheetClassOf } from "../screen/sheets.js";
import { gameSystem } from "../systems/index.js";
import { Document } from "./document.js";

/** How an Active Effect changes a number: by `type` in v14, and by `mode` in v13. */
const CHANGES = { multiply: (a, b) => a * b, add: (a, b) => a + b, override: (_, b) => b };
const MODES = { 1: "multiply", 2: "add", 5: "override" };

export class Actor extends Document {
  _sheet = null;

  /** The game system's class. `Actor.create` goes past whatever that adds to `create`. */
  static get implementation() {
    const create = (data, options) => Actor.create(gameSystem.create?.(data) ?? data, options);
    return strict("Actor.implementation", { create });
  }
  /** The system follows up on an actor that a page makes, and not on one that a test builds. */
  static async create(data, options) {
    const [actor] = await Actor.createDocuments([data], options);
    if (actor) gameSystem.afterCreate?.(actor);
    return actor;
  }
  static _prepareCreation(given) {
    const data = merged(given, (!given.system && gameSystem.preCreate?.(given)) || {});
    const prototypeToken = { name: data.name, ...data.prototypeToken };
    if (game.documentTypes.Actor.includes(data.type)) return { ...data, prototypeToken };
    throw fault(`"${data.type}" is not a valid type for the Actor Document class`);
  }
  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get sheet() {
    this._sheet ??= new (sheetClassOf(this))({ document: this });
    return this._sheet;
  }
  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get statuses() {
    const ignored = gameSystem.ignores?.(this) ?? [];
    const all = this.appliedEffects.flatMap((effect) => [...effect.statuses]);
    return new Set(all.filter((status) => !ignored.includes(status)));
  }

  /** What its Active Effects have changed, nested like its data. */
  get overrides() {
    const overrides = {};
    for (const { key, mode, type, value } of this.appliedEffects.flatMap((one) => one._changes)) {
      const change = CHANGES[v14 ? type : MODES[mode]];
      if (!change) throw unmodelled("This kind of Active Effect change");
      const now = getProperty(overrides, key) ?? getProperty(this._source, key);
      setProperty(overrides, key, change(now, Number(value)));
    }
    return overrides;
  }
  /** The prepared data. What is stored is in `_source.system`. */
  get system() {
    const changed = this.overrides.system;
    if (!changed && !gameSystem.derive) return this._source.system;
    const system = deepClone(merged(this._source.system, changed ?? {}));
    gameSystem.derive?.(system);
    return freeze(system);
  }

  /** An unsaved copy, prepared like the original. */
  clone(changes = {}, context = {}) {
    onlyKeys("clone's context", context, ["keepId"]);
    return new Actor(merged(this.toObject(), expandObject(changes)), { parent: this.parent });
  }
  update(changes, options) {
    const write = (asked) => super.update(asked, options);
    return gameSystem.update ? gameSystem.update(this, changes, write) : write(changes);
  }
  applyDamage(amount) {
    if (!gameSystem.applyDamage) throw unmodelled("applyDamage in this game system");
    return gameSystem.applyDamage(this, amount);
  }
  async createEmbeddedDocuments(type, list, options = {}) {
    const created = await super.createEmbeddedDocuments(type, list, options);
    await gameSystem.refresh?.(this, options);
    return created;
  }
  async deleteEmbeddedDocuments(type, ids, options = {}) {
    const deleted = await super.deleteEmbeddedDocuments(type, ids, options);
    await gameSystem.refresh?.(this, options);
    return deleted;
  }

  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    return tokens.filter((token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  /** Only on the viewed scene. */
  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.object);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data = {}, options = {}) {
    const prototype = { ...this.prototypeToken, name: this.prototypeToken.name || this.name };
    return new TokenDocument(merged({ ...prototype, actorId: this.id }, data), options);
  }

  async toggleStatusEffect(statusId, options = {}) {
    onlyKeys("toggleStatusEffect's options", options, ["active", "overlay"]);
    const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
    if (!status) throw fault(`Invalid status ID "${statusId}" provided to toggleStatusEffect`);
    const present = this.effects
      .filter(({ statuses }) => statuses.size === 1 && statuses.has(statusId))
      .map((effect) => effect.id);
    if (present.length) {
      if (options.active) return true;
      await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return false;
    }
    if (options.active === false || gameSystem.refuses?.(statusId)) return undefined;
    const effect = {
      _id: status._id,
      name: game.i18n.localize(status.name),
      img: status.img,
      statuses: [statusId],
      flags: options.overlay ? { core: { overlay: true } } : {},
    };
    const created = await ActiveEffect.create(effect, { parent: this, keepId: true });
    for (const rider of gameSystem.riders?.[statusId] ?? []) {
      await this.toggleStatusEffect(rider, { active: true });
    }
    return created;
  }
}
Actor.define("Actor");

export class Item extends Document {
  get actor() {
    return this.parent;
  }
  async update(changes, options = {}) {
    const updated = await super.update(changes, options);
    await gameSystem.refresh?.(this.actor, options);
    return updated;
  }
}
Item.define("Item");

export class ActiveEffect extends Document {
  get statuses() {
    return new Set(this._source.statuses);
  }
  get _changes() {
    return (v14 ? this._source.system.changes : this._source.changes) ?? [];
  }
  get active() {
    return !this.disabled;
  }
  _afterWrite(action, options, userId) {
    if (action === "update" || userId !== game.user.id) return;
    gameSystem.afterEffect?.(this, action === "create", options);
  }
  get target() {
    return this.parent instanceof Item && this.transfer ? this.parent.actor : this.parent;
  }
}
ActiveEffect.define("ActiveEffect");
