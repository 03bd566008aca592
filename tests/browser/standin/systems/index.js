// What each game system's own code does to actors, after its published source. A system may have:
//   derive(system)                 changes the prepared copy of an actor's data
//   ignores(actor)                 the statuses that it drops from `actor.statuses`
//   beforeUpdate(actor, changes)   edits an update, given as dotted paths
//   refuses(status)                true if it creates no effect for that status
//   riders                         by status: the effects that it adds along with it
//   afterCombatantsDeleted(combat)

import { Hooks } from "../core/hooks.js";
import { getProperty } from "../core/objects.js";
import { session } from "../core/server.js";

const HP = "system.attributes.hp";
const CONDITIONS = "system.attributes.conditions";

const D35E = {
  beforeUpdate(actor, changes) {
    const set = (condition, on) => Object.assign(changes, { [`${CONDITIONS}.${condition}`]: on });
    const begins = (condition) =>
      changes[`${CONDITIONS}.${condition}`] && !getProperty(actor, `${CONDITIONS}.${condition}`);
    const hp = changes[`${HP}.value`];
    if (hp < 0) {
      set("dead", hp <= -10);
      set("dying", hp > -10);
    }
    // Nothing ever turns these two off again.
    if (begins("dying")) set("unconscious", true);
    if (begins("unconscious")) set("helpless", true);
  },
  afterCombatantsDeleted: (combat) => Hooks.callAll("updateCombat", combat, combat.combatant),
};

const dnd5e = {
  derive({ attributes: { hp } }) {
    hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
    hp.value = Math.min(hp.value, hp.effectiveMax);
  },
  ignores: (actor) => getProperty(actor, "system.traits.ci.value") ?? [],
  beforeUpdate(_, changes) {
    if (changes[`${HP}.value`] < 0) changes[`${HP}.value`] = 0;
  },
  riders: { unconscious: ["prone"] },
};

const pf1 = {
  derive({ attributes: { hp } }) {
    if (Number.isFinite(hp.offset)) hp.value = hp.max + hp.offset;
  },
  beforeUpdate(actor, changes) {
    if (!(`${HP}.value` in changes)) return;
    changes[`${HP}.offset`] = changes[`${HP}.value`] - getProperty(actor, `${HP}.max`);
    delete changes[`${HP}.value`];
  },
};

const pf2e = { refuses: (status) => status !== "dead" };

export const gameSystem = { D35E, dnd5e, pf1, pf2e }[session.system.id] ?? {};
