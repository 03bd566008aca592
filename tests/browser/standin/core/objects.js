// `foundry.utils`, and the way Foundry expands, compares and merges update data.

import { strict } from "./strict.js";

export const isPlain = (value) =>
  value !== null &&
  typeof value === "object" &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  return isPlain(value) ? mapValues(value, deepClone) : value;
}

export const throughJson = (value) =>
  value === undefined ? undefined : JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  let found = object;
  for (const key of path.split(".")) {
    if (!found || typeof found !== "object" || !(key in found)) return undefined;
    found = found[key];
  }
  return found;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let holder = object;
  for (const key of keys) {
    holder[key] ??= {};
    holder = holder[key];
  }
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

/** Dots in keys become nesting, at every depth. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    setProperty(expanded, path, expandObject(inner));
  }
  return expanded;
}

export function flattenObject(object, prefix = "") {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (isPlain(value) && !isEmpty(value)) {
      Object.assign(flat, flattenObject(value, `${prefix}${key}.`));
    } else flat[prefix + key] = value;
  }
  return flat;
}

/** Objects merge and everything else replaces. `-=key` deletes and `==key` replaces whole. */
export function merged(original, changes) {
  const result = { ...original };
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete result[key.slice(2)];
    else if (key.startsWith("==")) result[key.slice(2)] = value;
    else if (isPlain(value)) result[key] = merged(isPlain(result[key]) ? result[key] : {}, value);
    else result[key] = value;
  }
  return result;
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The part of `changes` that would change `original`. */
export function diffObject(original, changes) {
  const difference = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) difference[key] = null;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) difference[key] = inner;
    } else if (!same(original[key], value)) difference[key] = value;
  }
  return difference;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return typeof value === "object" && Object.keys(value).length === 0;
}

export function randomID(length = 16) {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => letters[byte % letters.length]).join("");
}

export const escapeHTML = (text) =>
  String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const utils = strict("foundry.utils", {
  deepClone,
  diffObject,
  duplicate: throughJson,
  escapeHTML,
  expandObject,
  flattenObject: (object) => flattenObject(object),
  getProperty,
  isEmpty,
  randomID,
  setProperty,
});
