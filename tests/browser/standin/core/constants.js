// `CONST` and `CONFIG`.

import { mapValues } from "./objects.js";
import { session, v14 } from "./server.js";
import { strict } from "./strict.js";

const SENSES = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 };
const VISIBILITY = { LAYER: 0, GAMEMASTER: 1, ALWAYS: 2 };

const groups = {
  USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
  DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXEVENR: 3, HEXODDQ: 4, HEXEVENQ: 5 },
  GRID_DIAGONALS: {
    EQUIDISTANT: 0,
    EXACT: 1,
    APPROXIMATE: 2,
    RECTILINEAR: 3,
    ALTERNATING_1: 4,
    ALTERNATING_2: 5,
    ILLEGAL: 6,
  },
  WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
  WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
  WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
  [v14 ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES"]: SENSES,
  REGION_VISIBILITY: v14 ? { ...VISIBILITY, OBSERVER: 3, LAYER_UNLOCKED: 4 } : VISIBILITY,
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
};

export const CONST = strict(
  "CONST",
  mapValues(groups, (values, name) => strict(`CONST.${name}`, { ...values })),
);

/** An array in v13; in v14 an array that is also indexed by id. */
function statusList(statuses) {
  if (!v14) return statuses;
  const isId = (list, key) => typeof key === "string" && !(key in list) && Number.isNaN(+key);
  return new Proxy(statuses, {
    get: (list, key) => (isId(list, key) ? list.find(({ id }) => id === key) : list[key]),
    set(list, key, status) {
      if (!isId(list, key)) return Reflect.set(list, key, status);
      const index = list.findIndex(({ id }) => id === key);
      return Reflect.set(list, index < 0 ? list.length : index, status);
    },
  });
}

export const CONFIG = strict("CONFIG", {
  queries: {},
  Actor: strict("CONFIG.Actor", {
    dataModels: {},
    trackableAttributes: {},
    typeLabels: Object.fromEntries(
      session.system.actorTypes.map((type) => [type, `TYPES.Actor.${type}`]),
    ),
  }),
  Combat: strict("CONFIG.Combat", { initiative: { formula: null, decimals: 2 } }),
  Token: strict("CONFIG.Token", {
    movement: {
      actions: {
        walk: { teleport: false },
        blink: { teleport: true },
        displace: { teleport: true },
      },
    },
  }),
  statusEffects: statusList([]),
  specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
});

/** Game systems replace the list in their own `init`, which loses whatever was added before. */
export function installSystemStatuses() {
  CONFIG.statusEffects = statusList(
    session.system.statuses.map((id) => ({
      id,
      name: id[0].toUpperCase() + id.slice(1),
      img: `icons/svg/${id}.svg`,
    })),
  );
}
