// What each game system's own code does to actors, after its published source. A system may have:
//   template                         the data that every actor has
//   create(data)                     edits the data, in its own class's `create` only
//   preCreate(data)                  gives changes to a new actor's data
//   afterCreate(actor)
//   derive(system)                   changes the prepared copy of an actor's data
//   ignores(actor)                   the statuses that it drops from `actor.statuses`
//   update(actor, changes, write)    overrides `actor.update`
//   applyDamage(actor, amount)       is a method of its actors
//   refresh(actor, options)          follows a write through the actor to its items or effects
//   afterEffect(effect, active, options)
//   refuses(status)                  true if it creates no effect for that status
//   riders                           by status: the effects that it adds along with it
//   afterCombatantsDeleted(combat)

import { Hooks } from "../core/hooks.js";
import { getProperty } from "../core/objects.js";
import { session } from "../core/server.js";
import { D35E } from "./d35e.js";

const HP = "system.attributes.hp";

const dnd5e = {
  template: { attributes: { hp: { value: null, max: null, temp: 0 } } },
  preCreate: ({ type }) =>
    type === "character" && {
      prototypeToken: { actorLink: true, disposition: 1, sight: { enabled: true } },
    },
  derive({ attributes: { hp } }) {
    hp.max ??= 0;
    hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
    hp.value = Math.min(hp.value, hp.effectiveMax);
  },
  ignores: (actor) => getProperty(actor, "system.traits.ci.value") ?? [],
  update: (_, changes, write) =>
    write({ ...changes, ...(changes[`${HP}.value`] < 0 && { [`${HP}.value`]: 0 }) }),
  async applyDamage(actor, amount) {
    const { value, temp = 0 } = getProperty(actor, HP);
    const cushion = Math.min(temp, amount);
    const left = Math.max(value - (amount - cushion), 0);
    const updates = { [`${HP}.temp`]: temp - cushion, [`${HP}.value`]: left };
    if (Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, {})) await actor.update(updates);
  },
  riders: { unconscious: ["prone"] },
};

const pf1 = {
  derive({ attributes: { hp }, traits }) {
    if (Number.isFinite(hp.offset)) hp.value = hp.max + hp.offset;
    // Version 11 prepares immunities as a set.
    if (Array.isArray(traits?.di)) traits.di = { standard: new Set(traits.di) };
  },
  update(actor, { [`${HP}.value`]: value, ...changes }, write) {
    if (value !== undefined) changes[`${HP}.offset`] = value - getProperty(actor, `${HP}.max`);
    return write(changes);
  },
};

/** People are given their skills, and a prototype token in place of the one that was asked for. */
const cyberpunkRed = {
  template: { derivedStats: { hp: { value: 40, max: 40 } } },
  create(data) {
    if (data.system || !["character", "mook"].includes(data.type)) return data;
    const own = data.type === "character" && { actorLink: true, disposition: 1 };
    const prototypeToken = { sight: { enabled: true }, ...own };
    return { ...data, prototypeToken, items: [{ name: "Evasion", type: "skill" }] };
  },
  derive({ derivedStats: { hp } }) {
    hp.value = Math.min(hp.value, hp.max);
  },
};

const pf2e = { refuses: (status) => status !== "dead" };

const SYSTEMS = { D35E, dnd5e, pf1, pf2e, "cyberpunk-red-core": cyberpunkRed };
export const gameSystem = SYSTEMS[session.system.id] ?? {};
