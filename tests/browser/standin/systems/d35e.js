// D35E 3.1, after module/actor/entity.js, actor/update/actorUpdater.js and ae/entity.js.

import { Hooks } from "../core/hooks.js";
import { flattenObject, getProperty } from "../core/objects.js";

const HP = "system.attributes.hp";
const CONDITIONS = "system.attributes.conditions";
const NAMES = `blind dead disabled dying helpless invisible pinned prone stable staggered stunned
  unconscious`.split(/\s+/);

const conditionsOf = (actor) => getProperty(actor, CONDITIONS);

function followHitPoints(actor, changes) {
  const hp = changes[`${HP}.value`];
  if (hp < 0) changes[`${CONDITIONS}.dead`] = hp <= -10;
  if (hp < 0) changes[`${CONDITIONS}.dying`] = hp > -10;
  // Nothing ever turns these two off again.
  for (const [cause, added] of [
    ["dying", "unconscious"],
    ["unconscious", "helpless"],
  ]) {
    const begins = changes[`${CONDITIONS}.${cause}`] && !conditionsOf(actor)[cause];
    if (begins) changes[`${CONDITIONS}.${added}`] = true;
  }
}

/** The maximum is always rebuilt from `base`, and the value moves by as much as it does. */
function rebuildMaximum(actor, changes) {
  const { base, max, value } = getProperty(actor, HP);
  const rebuilt = changes[`${HP}.base`] ?? base ?? changes[`${HP}.max`] ?? max;
  changes[`${HP}.max`] = rebuilt;
  if (!rebuilt || rebuilt === max) return;
  changes[`${HP}.value`] = Math.min(rebuilt, (changes[`${HP}.value`] ?? value) + rebuilt - max);
}

/** An update that does not say `dead` takes the effect off a corpse that is on the viewed scene. */
async function toggleDead(actor, changes) {
  const dead = !!changes[`${CONDITIONS}.dead`];
  if (dead === conditionsOf(actor).dead) return;
  for (const token of actor.getActiveTokens()) {
    await token.actor?.toggleStatusEffect("dead", { active: dead, overlay: true });
  }
}

const drawing = new WeakSet();

/** Gives each condition its effect, and removes the effects of those that have ended. */
async function drawIcons(actor) {
  if (drawing.has(actor) || !(actor.isToken || actor.getActiveTokens(true).length)) return;
  drawing.add(actor);
  try {
    const [held, quietly] = [conditionsOf(actor), { stopUpdates: true }];
    const icons = (name) => actor.effects.filter(({ statuses }) => statuses.has(name));
    const ended = NAMES.flatMap((name) => icons(name).slice(held[name] ? 1 : 0)).map(
      ({ id }) => id,
    );
    const begun = NAMES.filter((name) => held[name] && !icons(name).length);
    const created = begun.map((name) => ({ name, statuses: [name] }));
    await actor.deleteEmbeddedDocuments("ActiveEffect", ended, quietly);
    await actor.createEmbeddedDocuments("ActiveEffect", created, quietly);
  } finally {
    drawing.delete(actor);
  }
}

export const D35E = {
  template: { attributes: { conditions: Object.fromEntries(NAMES.map((name) => [name, false])) } },
  preCreate: () => ({ system: { attributes: { hp: { value: 0, base: 0, max: 0, temp: 0 } } } }),
  afterCreate(actor) {
    const prototypeToken =
      actor.type === "character"
        ? { sight: { enabled: true }, actorLink: true }
        : { displayName: 20, displayBars: 40 };
    void actor.update({ prototypeToken });
  },
  async update(actor, given, write) {
    const changes = flattenObject(given);
    followHitPoints(actor, changes);
    await toggleDead(actor, changes);
    rebuildMaximum(actor, changes);
    await write(changes);
    await drawIcons(actor);
    return actor;
  },
  refresh: (actor, { stopUpdates }) => stopUpdates || actor.update({}),
  /** A condition follows its effect, in an update that nobody waits for. */
  afterEffect({ parent: actor, statuses }, active, { stopUpdates }) {
    const [status] = statuses;
    const remains = !active && actor.effects.some((other) => other.statuses.has(status));
    if (stopUpdates || remains || conditionsOf(actor)?.[status] !== !active) return;
    void actor.update({ [`${CONDITIONS}.${status}`]: active });
  },
  afterCombatantsDeleted: (combat) => Hooks.callAll("updateCombat", combat, combat.combatant),
};
