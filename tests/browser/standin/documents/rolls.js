// Rolls that were made elsewhere, and Dice So Nice's animation of them.

import { Hooks } from "../core/hooks.js";
import { escapeHTML } from "../core/objects.js";
import { listen, session, tell } from "../core/server.js";
import { fault, Strict, strict } from "../core/strict.js";
import * as f from "./fields.js";

const evaluated = { class: f.text(), evaluated: f.oneOf([true], f.REQUIRED), options: f.object() };
const face = f.record({
  result: f.integer(f.REQUIRED),
  active: f.flag(),
  discarded: f.flag(),
  success: f.flag(null),
  count: f.integer(null),
});
const TERMS = {
  Die: {
    number: f.integer(f.REQUIRED),
    faces: f.integer(f.REQUIRED),
    modifiers: f.list(f.text()),
    results: f.list(face),
  },
  OperatorTerm: { operator: f.oneOf(["+", "-", "*"], f.REQUIRED) },
  NumericTerm: { number: f.number(f.REQUIRED) },
};

function term(data, path) {
  const kind = f.oneOf(Object.keys(TERMS), f.REQUIRED)(data.class, `${path}.class`);
  const cleaned = f.record({ ...evaluated, ...TERMS[kind] })(data, path);
  if (kind === "Die" && cleaned.results.some(({ result }) => result < 1 || result > data.faces)) {
    throw fault(`${path} shows a face that a d${data.faces} does not have`);
  }
  return cleaned;
}

const rollData = f.record({
  ...evaluated,
  class: f.oneOf(["Roll"]),
  formula: f.name(),
  total: f.number(f.REQUIRED),
  terms: f.list(term),
});

export class Roll extends Strict {
  #data;

  constructor(data) {
    super();
    if (typeof data === "string") throw fault("Roll is modelled only through Roll.fromData");
    this.#data = rollData(data, "Roll");
    const { formula, total, terms, options } = this.#data;
    if (terms.some((one, index) => (one.class === "OperatorTerm") !== (index % 2 === 1))) {
      throw fault(`the terms of "${formula}" do not alternate with operators`);
    }
    Object.assign(this, { formula, total, terms, options, _evaluated: true });
  }
  /** Only sums of dice and numbers are modelled. */
  static validate(formula) {
    return formula.split(/[+-]/).every((part) => /^\s*(\d*d)?\d+\s*$/.test(part));
  }
  static fromData(data) {
    return new Roll(data);
  }
  static fromJSON(json) {
    return new Roll(JSON.parse(json));
  }
  get dice() {
    return this.terms.filter((one) => one.class === "Die");
  }
  toJSON() {
    return this.#data;
  }
  async render() {
    return `<div class="dice-roll">${escapeHTML(this.formula)} = ${this.total}</div>`;
  }
}

/** For tests: the faces shown so far, and `land()` to end the animations, which never end alone. */
export const animations = { shown: [], rolling: new Map(), land };

function land() {
  if (document.hidden) return;
  for (const [id, waiters] of animations.rolling) {
    if (typeof id === "string") Hooks.callAll("diceSoNiceRollComplete", id);
    for (const resolve of waiters) resolve(true);
  }
  animations.rolling.clear();
}

function animate(key, rolls, waiters = []) {
  const dice = rolls.flatMap((roll) => roll.dice);
  animations.shown.push(...dice.flatMap((die) => die.results.map((r) => [die.faces, r.result])));
  animations.rolling.set(key, waiters);
}

export function diceSoNice() {
  if (!session.modules.some(({ id }) => id === "dice-so-nice")) return undefined;
  Hooks.on("createChatMessage", (message) => {
    if (message.isRoll && message.isContentVisible) animate(message.id, message.rolls);
  });
  listen("dice", ({ roll }) => animate(Symbol("roll"), [Roll.fromData(roll)]));
  return strict("game.dice3d", {
    isEnabled: () => true,
    async showForRoll(roll, _user, synchronize, users, blind) {
      if (synchronize) tell("dice", { roll, users });
      return !blind && new Promise((resolve) => animate(Symbol("roll"), [roll], [resolve]));
    },
    // Asked after the dice have landed, this hangs, as it can in version 6.
    waitFor3DAnimationByMessageID: (id) =>
      new Promise((resolve) => animations.rolling.get(id)?.push(resolve)),
  });
}
