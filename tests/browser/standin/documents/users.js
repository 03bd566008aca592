import { Collection } from "../core/collection.js";
import { CONFIG, CONST } from "../core/constants.js";
import { Hooks } from "../core/hooks.js";
import { ask, listen, session, tell, v14 } from "../core/server.js";
import { fault, unmodelled } from "../core/strict.js";
import { Document } from "./document.js";
import { deletion } from "./operators.js";

/** The lowest role that has each permission by default. */
const PERMISSIONS = {
  QUERY_USER: 1,
  SETTINGS_MODIFY: 3,
  TOKEN_CREATE: 3,
  ACTOR_CREATE: 3,
  [v14 ? "REGION_CREATE" : "TEMPLATE_CREATE"]: 1,
};

class UserTargets extends Set {
  get ids() {
    return [...this].map((token) => token.id);
  }
  first() {
    return [...this][0];
  }
}

export class User extends Document {
  active = session.online.includes(this.id);
  viewedScene = null;
  targets = new UserTargets();

  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isSelf() {
    return this.id === session.userId;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  hasRole(role) {
    return this.role >= (typeof role === "string" ? CONST.USER_ROLES[role] : role);
  }
  hasPermission(permission) {
    if (!(permission in PERMISSIONS)) throw unmodelled(`The permission ${permission}`);
    return this.role >= PERMISSIONS[permission];
  }
  can(permission) {
    return this.hasPermission(permission);
  }
  getUserLevel(user) {
    return user === this ? 3 : 0;
  }

  /** Without a slot, the first free one. A null macro clears the slot. */
  async assignHotbarMacro(macro, wanted) {
    const slots = Array.from({ length: 50 }, (_, index) => index + 1);
    const slot = Number(wanted ?? slots.find((one) => !this.hotbar[one]));
    if (!slots.includes(slot)) throw new Error("No available Hotbar slot exists");
    if (macro) return this.update({ [`hotbar.${slot}`]: macro.id });
    return this.update(v14 ? { [`hotbar.${slot}`]: deletion } : { [`hotbar.-=${slot}`]: null });
  }

  /** Every tab of the user runs the handler, and the first answer counts. */
  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) throw fault(`User query '${name}' is not registered`);
    if (!this.active) throw new Error(`User [${this.id}] is not active`);
    return ask("query", { userId: this.id, name, data, timeout });
  }
}
User.define("User");

export class Users extends Collection {
  get current() {
    return this.get(session.userId);
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }
  getDesignatedUser(condition) {
    return (
      this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null
    );
  }
}

listen("presence", ({ userId, active }) => {
  const user = game.users.get(userId);
  user.active = active;
  Hooks.callAll("userConnected", user, active);
});

listen("query", ({ query, name, data, timeout, sender }) => {
  // Only v14 tells the handler who asked.
  const context = { timeout, ...(v14 && { user: game.users.get(sender) }) };
  Promise.resolve()
    .then(() => CONFIG.queries[name](data, context))
    .then(
      (result) => tell("answer", { query, result }),
      (error) => tell("answer", { query, error: error.message }),
    );
});
