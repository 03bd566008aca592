// biome-ignore-all lint/complexity/noThisInStatic: `this` is the kind of document being asked.

import { Collection } from "../core/collection.js";
import { CONST } from "../core/constants.js";
import { deepClone, expandObject, getProperty, merged } from "../core/objects.js";
import { v14 } from "../core/server.js";
import { fault, freeze, Strict } from "../core/strict.js";
import * as database from "./database.js";
import { deletion } from "./operators.js";
import { clean, EMBEDDED, FIELDS } from "./schemas.js";

function checkScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw fault(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document extends Strict {
  _source = {};

  constructor(data, { parent = null } = {}) {
    super();
    this.parent = parent;
    for (const key of Object.values(this.#embedded)) this[key] = new Collection();
    this._load(data);
  }

  /** Give a subclass its name, and a getter for each field that it does not prepare itself. */
  static define(documentName) {
    const { prototype } = Object.assign(this, { documentName });
    database.classes[documentName] = this;
    for (const key of Object.keys(FIELDS[documentName]).filter((key) => !(key in prototype))) {
      Object.defineProperty(prototype, key, {
        get() {
          return this._source[key];
        },
      });
    }
  }

  get #embedded() {
    return EMBEDDED[this.documentName] ?? {};
  }

  /** Take the server's data. Embedded documents keep their identity, as they do in Foundry. */
  _load(data) {
    const source = clean(this.documentName, { ...this._source, ...data });
    for (const [type, key] of Object.entries(this.#embedded)) {
      if (key in data) this.#loadEmbedded(type, this[key], source[key]);
      delete source[key];
    }
    this._source = freeze(source);
  }

  #loadEmbedded(type, collection, sources) {
    const known = new Map(collection.entries());
    collection.clear();
    for (const source of sources) {
      const doc = known.get(source._id);
      doc?._load(source);
      const loaded = doc ?? new database.classes[type](source, { parent: this });
      collection.set(source._id ?? Symbol("unsaved"), loaded);
    }
  }

  static _prepareCreation(data) {
    return data;
  }
  _preUpdate() {}
  _afterWrite() {}
  _afterEmbeddedWrite() {}

  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }
  get pack() {
    return null;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user) {
    const { ownership } = this._source;
    if (this.parent && !this._ownsItself) return this.parent.getUserLevel(user);
    return ownership?.[user.id] ?? ownership?.default ?? 0;
  }
  get _ownsItself() {
    return false;
  }
  testUserPermission(user, permission) {
    const level = CONST.DOCUMENT_OWNERSHIP_LEVELS[permission.toString()];
    return user.isGM || this.getUserLevel(user) >= level;
  }
  canUserModify(user, action) {
    if (!this.parent && action !== "update") return user.isGM;
    return this.testUserPermission(user, "OWNER");
  }

  /** Changes this client's copy only, as a `preCreate` hook does. */
  updateSource(changes) {
    this._load(merged(this._source, expandObject(changes)));
  }
  toObject() {
    const data = deepClone(this._source);
    for (const key of Object.values(this.#embedded)) {
      data[key] = this[key].map((doc) => doc.toObject());
    }
    return data;
  }
  toJSON() {
    return this.toObject();
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }
  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  async unsetFlag(scope, key) {
    checkScope(scope);
    if (v14) return this.update({ [`flags.${scope}.${key}`]: deletion });
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  static get implementation() {
    return this;
  }
  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }
  static createDocuments(list, options) {
    return database.create(this.documentName, list, options);
  }

  /** Gives undefined when nothing differed, so that nothing was sent and no hook ran. */
  async update(changes, options) {
    const list = [{ ...changes, _id: this.id }];
    return (await database.update(this.documentName, list, { ...options, parent: this.parent }))[0];
  }
  async delete(options) {
    const context = { ...options, parent: this.parent };
    return (await database.remove(this.documentName, [this.id], context))[0];
  }
  getEmbeddedCollection(type) {
    return database.collectionOf(type, this);
  }
  createEmbeddedDocuments(type, list, options) {
    return database.create(type, list, { ...options, parent: this });
  }
  updateEmbeddedDocuments(type, list, options) {
    return database.update(type, list, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return database.remove(type, ids, { ...options, parent: this });
  }
}

export class Setting extends Document {
  get value() {
    return JSON.parse(this._source.value);
  }
}
Setting.define("Setting");
