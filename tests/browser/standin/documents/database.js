// Writes: checked here, committed by the world server, then applied on every page.

import { Hooks } from "../core/hooks.js";
import { diffObject, expandObject, merged, randomID, throughJson } from "../core/objects.js";
import { ask, listen } from "../core/server.js";
import { fault, unmodelled } from "../core/strict.js";
import { fromWire, toWire } from "./operators.js";
import { clean, EMBEDDED } from "./schemas.js";

const WORLD = {
  User: "users",
  Actor: "actors",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  Macro: "macros",
  Setting: "_settings",
};

export const classes = {};

export function collectionOf(type, parent) {
  const key = (parent ? EMBEDDED[parent.documentName] : WORLD)?.[type];
  if (!key) throw unmodelled(`A ${type} in ${parent?.documentName ?? "the world"}`);
  return (parent ?? game)[key];
}

export function fromUuidSync(uuid) {
  if (!uuid) return null;
  const parts = uuid.split(".");
  let found = null;
  for (let index = 0; index < parts.length; index += 2) {
    found = lookUp(parts[index], parts[index + 1], found);
    if (!found) return null;
  }
  return found;
}

const isDelta = (type, parent) => type === "Actor" && parent?.documentName === "Token";
const lookUp = (type, id, parent) =>
  isDelta(type, parent) ? parent.actor : collectionOf(type, parent).get(id);

function existing(type, id, parent) {
  const found = lookUp(type, id, parent);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

function permit(doc, action) {
  if (doc.canUserModify(game.user, action)) return;
  throw fault(`User ${game.user.name} lacks permission to ${action} ${doc.documentName}`);
}

function commit(action, type, parent, entries, options) {
  if (!entries.length) return [];
  return ask("write", { action, type, parent: parent?.uuid ?? null, entries, options });
}

function withIds(type, data, keep, keepEmbedded) {
  const result = { ...data, _id: (keep && data._id) || randomID() };
  for (const [inner, key] of Object.entries(EMBEDDED[type] ?? {})) {
    result[key] = data[key].map((one) => withIds(inner, one, keepEmbedded, keepEmbedded));
  }
  return result;
}

export async function create(type, list, { parent = null, ...options } = {}) {
  collectionOf(type, parent);
  const entries = [];
  for (const given of list) {
    const data = expandObject(throughJson(given));
    const doc = new classes[type](classes[type]._prepareCreation(data, options), { parent });
    permit(doc, "create");
    if (!Hooks.call(`preCreate${type}`, doc, data, options, game.user.id)) continue;
    entries.push(withIds(type, doc.toObject(), options.keepId, options.keepEmbeddedIds ?? true));
  }
  return commit("create", type, parent, entries, options);
}

export async function update(type, list, { parent = null, ...options } = {}) {
  if (options.recursive === false) throw unmodelled("An update with recursive: false");
  const entries = [];
  for (const given of list) {
    const doc = existing(type, given._id, parent);
    const asked = expandObject(given);
    for (const key of Object.values(EMBEDDED[type] ?? {})) {
      if (key in asked) throw unmodelled(`Updating ${key} through their ${type}`);
    }
    permit(doc, "update");
    if (!Hooks.call(`preUpdate${type}`, doc, asked, options, game.user.id)) continue;
    const wire = throughJson(toWire(asked));
    clean(type, merged(doc._source, wire));
    const changes = options.diff === false ? wire : diffObject(doc._source, wire);
    if (!Object.keys(changes).length || doc._preUpdate(changes, options) === false) continue;
    entries.push({ ...changes, _id: doc.id });
  }
  return commit("update", type, parent, entries, options);
}

export async function remove(type, ids, { parent = null, ...options } = {}) {
  const entries = [];
  for (const doc of ids.map((id) => existing(type, id, parent))) {
    permit(doc, "delete");
    if (Hooks.call(`preDelete${type}`, doc, options, game.user.id)) entries.push({ _id: doc.id });
  }
  return commit("delete", type, parent, entries, options);
}

function store({ action, type, sources, token }, parent) {
  // A write to an unlinked token's actor, or to anything in it, comes back as the token's delta.
  if (token) return fromUuidSync(token.uuid)._load({ delta: token.delta });
  const collection = collectionOf(type, parent);
  for (const source of sources) {
    if (action === "delete") collection.delete(source._id);
    else if (action === "update") collection.get(source._id)._load(source);
    else collection.set(source._id, new classes[type](source, { parent }));
  }
  let root = parent ?? collection.get(sources[0]._id);
  while (root?.parent) root = root.parent;
  if (root?.documentName === "Actor" || (type === "Actor" && !root)) {
    for (const scene of game.scenes) for (const one of scene.tokens) one._loadActor();
  }
}

/** Called after every write, so that the screen can follow. */
export const observers = [];

listen("write", (write) => {
  const { action, type, entries, userId } = write;
  const parent = fromUuidSync(write.parent);
  const find = () => entries.map(({ _id }) => lookUp(type, _id, parent));
  const before = find();
  store(write, parent);
  const docs = action === "delete" ? before : find();
  const options = { ...write.options, action, parent };
  docs.forEach((doc, index) => {
    const changes = action === "update" ? [fromWire(entries[index])] : [];
    Hooks.callAll(action + type, doc, ...changes, options, userId);
    doc._afterWrite(action, options, userId);
  });
  parent?._afterEmbeddedWrite(options);
  for (const doc of docs) for (const observer of observers) observer(doc, action);
  return docs;
});
