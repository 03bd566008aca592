// What each kind of document may hold, in v13 and in v14.

import { mapValues } from "../core/objects.js";
import { session, v14 } from "../core/server.js";
import * as f from "./fields.js";
import { cleanSystem } from "./models.js";

export const DEFAULT_LEVEL = "defaultLevel0000";

/** The embedded collections of each document, by the name of what they hold. */
export const EMBEDDED = {
  Scene: {
    Token: "tokens",
    Wall: "walls",
    AmbientLight: "lights",
    Region: "regions",
    ...(v14 ? { Level: "levels" } : { MeasuredTemplate: "templates" }),
  },
  Actor: { Item: "items", ActiveEffect: "effects" },
  Item: { ActiveEffect: "effects" },
  Combat: { Combatant: "combatants" },
};

const since14 = (fields) => (v14 ? fields : {});
const needed = f.number(f.REQUIRED);
const extent = f.size(f.REQUIRED);
const author = f.id(() => session.userId);
const sense = f.oneOf([20, 0, 10, 30, 40]);
const display = f.oneOf([0, 10, 20, 30, 40, 50]);
const ownership = (value, path) => ({ default: 0, ...f.object()(value, path) });
const levels = since14({ levels: f.list(f.id(f.REQUIRED)) });
const placed = { x: needed, y: needed, ...since14({ gridBased: f.flag() }) };

const SHAPES = {
  circle: { ...placed, radius: extent },
  polygon: { points: f.list(needed) },
  rectangle: {
    ...placed,
    width: extent,
    height: extent,
    rotation: f.angle(),
    ...since14({ anchorX: f.number(), anchorY: f.number() }),
  },
  ...since14({
    line: { ...placed, length: extent, width: extent, rotation: f.angle() },
    cone: {
      ...placed,
      radius: extent,
      angle: extent,
      rotation: f.angle(),
      curvature: f.oneOf(["round", "flat", "semicircle"]),
    },
  }),
};

function shape(value, path) {
  const type = f.oneOf(Object.keys(SHAPES), f.REQUIRED)(value?.type, `${path}.type`);
  return f.record({ type: f.text(), hole: f.flag(), ...SHAPES[type] })(value, path);
}

/** A Roll, its data or its JSON; stored as JSON, and only once it has been evaluated. */
function roll(value, path) {
  const data = typeof value === "string" ? JSON.parse(value) : value;
  f.oneOf([true], f.REQUIRED)(data?.evaluated, `${path}.evaluated`);
  return JSON.stringify(Roll.fromData(data));
}

const light = f.record({ dim: f.size(), bright: f.size() });
const look = {
  name: f.text(),
  actorLink: f.flag(),
  prependAdjective: f.flag(),
  width: f.size(1),
  height: f.size(1),
  disposition: f.oneOf([-1, -2, 0, 1]),
  displayName: display,
  displayBars: display,
  rotation: f.angle(),
  sight: f.record({ enabled: f.flag(), range: f.size() }),
  light,
  texture: f.record({ src: f.image() }),
  bar1: f.record({ attribute: (v, path) => (v === null ? v : f.text(primaryBar)(v, path)) }),
  bar2: f.record({ attribute: f.text(null) }),
  flags: f.flags(),
};
const primaryBar = () => session.system.primaryTokenAttribute;
const typed = { name: f.name(), type: f.name(), img: f.image(), system: f.object(), ownership };

const OWN_FIELDS = {
  User: {
    name: f.name(),
    role: f.oneOf([1, 2, 3, 4]),
    color: f.color("#888888"),
    character: f.id(),
    hotbar: f.object(),
  },
  Macro: { name: f.name(), type: f.oneOf(["chat"]), author, img: f.image(), command: f.text() },
  Setting: { key: f.name(), value: f.text() },
  Actor: {
    ...typed,
    prototypeToken: f.record(look),
    folder: f.id(),
  },
  Item: typed,
  ActiveEffect: {
    name: f.name(),
    img: f.image(),
    disabled: f.flag(),
    transfer: f.flag(true),
    statuses: f.list(f.name()),
    ...(v14 ? { system: f.object() } : { changes: f.list(f.object()) }),
  },
  Scene: {
    name: f.name(),
    active: f.flag(),
    navigation: f.flag(true),
    width: f.integer(4000),
    height: f.integer(3000),
    padding: f.size(0.25),
    tokenVision: f.flag(true),
    environment: f.record({ globalLight: f.record({ enabled: f.flag() }) }),
    ownership,
    grid: f.record({
      type: f.oneOf([1, 0, 2, 3, 4, 5]),
      size: f.integer(100),
      distance: f.size(session.system.grid.distance),
      units: f.text(session.system.grid.units),
    }),
  },
  Level: { name: f.name(), elevation: f.record({ bottom: f.number(), top: f.number(20) }) },
  AmbientLight: { x: f.integer(), y: f.integer(), hidden: f.flag(), config: light },
  Token: {
    ...look,
    actorId: f.id(),
    delta: f.object(),
    x: f.integer(),
    y: f.integer(),
    elevation: f.number(),
    sort: f.integer(),
    shape: f.integer(4),
    hidden: f.flag(),
    locked: f.flag(),
    ...since14({ level: f.id(DEFAULT_LEVEL), depth: f.size(1) }),
  },
  Wall: {
    c: f.list(f.integer(f.REQUIRED), 4),
    move: f.oneOf([20, 0]),
    sight: sense,
    light: sense,
    sound: sense,
    dir: f.oneOf([0, 1, 2]),
    door: f.oneOf([0, 1, 2]),
    ds: f.oneOf([0, 1, 2]),
    ...levels,
  },
  MeasuredTemplate: {
    author,
    t: f.oneOf(["circle", "cone", "rect", "ray"]),
    x: f.integer(),
    y: f.integer(),
    elevation: f.number(),
    distance: f.size(),
    direction: f.angle(),
    angle: f.size(),
    width: f.size(),
    borderColor: f.color("#000000"),
    fillColor: f.color("#ff8800"),
    hidden: f.flag(),
  },
  Region: {
    name: f.name(),
    color: f.color("#ff8800"),
    shapes: f.list(shape),
    elevation: f.record({
      bottom: f.number(null),
      top: f.number(null),
      ...since14({ topInclusive: f.flag() }),
    }),
    visibility: f.oneOf(v14 ? [4, 0, 1, 2, 3] : [0, 1, 2]),
    locked: f.flag(),
    ...levels,
    ...since14({
      highlightMode: f.oneOf(["shapes", "coverage"]),
      displayMeasurements: f.flag(),
      hidden: f.flag(),
      ownership,
    }),
  },
  Combat: { scene: f.id(), active: f.flag(), round: f.integer(), turn: f.integer(null) },
  Combatant: {
    actorId: f.id(),
    tokenId: f.id(),
    sceneId: f.id(),
    initiative: f.number(null),
    hidden: f.flag(),
    defeated: f.flag(),
  },
  ChatMessage: {
    author,
    style: f.oneOf([0, 1, 2, 3]),
    timestamp: f.number(Date.now),
    flavor: f.text(),
    content: f.text(),
    speaker: f.record({ scene: f.id(), actor: f.id(), token: f.id(), alias: f.text() }),
    whisper: f.list(f.id(f.REQUIRED)),
    blind: f.flag(),
    rolls: f.list(roll),
    sound: f.text(null),
  },
};

export const FIELDS = mapValues(OWN_FIELDS, (own) => ({ _id: f.id(), ...own, flags: f.flags() }));

/** A document's data with its defaults filled in, embedded documents included. */
export function clean(type, data, path = type) {
  const embedded = Object.entries(EMBEDDED[type] ?? {}).map(([inner, key]) => [
    key,
    f.list((value, where) => clean(inner, value, where)),
  ]);
  const cleaned = f.record({ ...FIELDS[type], ...Object.fromEntries(embedded) })(data, path);
  return type === "Actor" ? { ...cleaned, system: cleanSystem(cleaned, path) } : cleaned;
}
