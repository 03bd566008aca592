/** A ruleset's statuses on tokens: the game system's own where it has one, and ours otherwise. */

import type { Text } from "../../contracts/wire";
import { listOf, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { type Found, find } from "../storage/paths";
import { worldSetting } from "../storage/settings";
import { hostMap } from "./maps";
import icons from "./status-icons.json";
import { updateActor } from "./updates";

const PREFIX = "sidearm-";

const entries = () => worldSetting.get().catalog?.statuses ?? [];
// The list is an array on v13. On v14 a game system may replace it with an object keyed by id.
const listed = (id: string) => Object.values(CONFIG.statusEffects).some((one) => one.id === id);
const hostId = (status: string): string => (listed(status) ? status : PREFIX + status);
const rulesId = (id: string): string => (id.startsWith(PREFIX) ? id.slice(PREFIX.length) : id);

export const meansDown = (status: string): boolean =>
  entries().some(({ id, down }) => id === status && down);

/** The statuses that this tab is setting now. Toggling one takes no option to mark it with. */
const inFlight = new Set<string>();

/** Adds the ruleset's statuses to Foundry's list. Call it after the game system has replaced that. */
export function registerStatuses(say: (text: Text) => string): void {
  for (const { id, label, down } of entries()) {
    if (listed(hostId(id))) continue;
    const icon = (icons as Record<string, string>)[id] ?? (down ? "unconscious" : "hazard");
    const status = { id: hostId(id), name: say(label), img: `icons/svg/${icon}.svg` };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else Object.assign(CONFIG.statusEffects, { [status.id]: status });
  }
}

/** Finds a condition that the system keeps as a value on the actor, and draws its icon from. */
function conditionOf(actor: Actor, status: string): Found | undefined {
  const { conditions } = hostMap();
  return conditions ? find(actor, `${conditions}.${status}`)[0] : undefined;
}

/** A status that the game system refused or ignores, so that Sidearm keeps it in the flags. */
interface KeptStatus {
  status: string;
  /** The effect that shows it, if the system allowed one. Deleting that ends the status. */
  effect: string | null;
}

export const KEPT_STATUSES = "flags.sidearm.keptStatuses";

const keptOn = (actor: Actor): KeptStatus[] =>
  listOf(rawFlags<{ keptStatuses: KeptStatus[] }>(actor)?.keptStatuses);

const keptIds = (actor: Actor): string[] =>
  keptOn(actor)
    .filter(({ effect }) => !effect || actor.effects.get(effect)?.active)
    .map(({ status }) => status);

const keptFlags = (actor: Actor, status: string, ...added: KeptStatus[]): object =>
  withFlags({ keptStatuses: [...keptOn(actor).filter((one) => one.status !== status), ...added] });

/** Lists the statuses that have no effect. The gun sheet offers them, since the token's HUD cannot. */
export function keptStatuses(actor: Actor): Array<{ id: string; label: Text }> {
  const unseen = keptOn(actor).filter(({ effect }) => !effect);
  return unseen.map(({ status: id }) => ({
    id,
    label: entries().find((one) => one.id === id)?.label ?? { key: id, values: {} },
  }));
}

/** Removes a kept status by hand. The rules hear of it as of any outside change. */
export const dropKeptStatus = (actor: Actor, status: string): Promise<void> =>
  updateActor(actor, keptFlags(actor, status));

/** Lists all of the actor's statuses: rules also ask about some that they never set, as prone. */
export function statusesOf(actor: Actor): string[] {
  const { conditions } = hostMap();
  const held = (conditions ? find(actor, `${conditions}.*`) : [])
    .filter(({ value }) => value === true)
    .map(({ path }) => path.slice(path.lastIndexOf(".") + 1));
  const ids = [...actor.statuses, ...held, ...keptIds(actor)];
  return [...new Set(ids.filter((id) => typeof id === "string").map(rulesId))].sort();
}

/** Whether the actor has a status that its ruleset calls being out of the fight. */
export const isDown = (actor: Actor): boolean => statusesOf(actor).some(meansDown);

/** Sets or clears a status, and is safe to repeat. One that the system refuses goes in the flags. */
export async function setStatus(actor: Actor, status: string, active: boolean): Promise<void> {
  const overlay = meansDown(status);
  const key = `${actor.uuid}/${status}`;
  inFlight.add(key);
  try {
    const condition = conditionOf(actor, status);
    if (condition && !!condition.value !== active) {
      await updateActor(actor, { [condition.path]: active }, ownWriteMarker());
    }
    const id = hostId(status);
    // Toggling deletes through the actor, which makes some systems clear its conditions. It also
    // misses an effect that has other statuses too, or whose id is no longer listed.
    const deleted = ({ statuses }: ActiveEffect) =>
      statuses.has(PREFIX + status) ||
      (!!hostMap().restated && statuses.size === 1 && statuses.has(id));
    for (const effect of active ? [] : actor.effects.filter(deleted)) {
      await effect.delete(ownWriteMarker());
    }
    // An immune creature can have the effect without the status.
    const effectOf = () => actor.effects.find(({ statuses }) => statuses.has(id));
    const kept = keptOn(actor).some((one) => one.status === status);
    const shown = actor.statuses.has(id) || (!active && (kept || !!effectOf()));
    if (listed(id) && shown !== active) await actor.toggleStatusEffect(id, { active, overlay });

    if (active && !statusesOf(actor).includes(status)) {
      const effect = effectOf();
      const refused = { status, effect: effect?.active ? effect.id : null };
      await updateActor(actor, keptFlags(actor, status, refused), ownWriteMarker());
    } else if (!active && kept)
      await updateActor(actor, keptFlags(actor, status), ownWriteMarker());
  } finally {
    inFlight.delete(key);
  }
}

/** Whether an effect shows a status that Sidearm did not just set. */
export const isOutsideStatus = (actor: Actor, effect: ActiveEffect): boolean =>
  [...effect.statuses].some((id) => !inFlight.has(`${actor.uuid}/${rulesId(id)}`));

/** Keeps a system that sweeps away unknown effects from clearing a jam with every wound. */
export function guardStatuses(): void {
  const { sweep } = hostMap();
  if (!sweep) return;
  Hooks.on("preDeleteActiveEffect", (effect, options) => {
    return !(sweep in options && [...effect.statuses].some((id) => id.startsWith(PREFIX)));
  });
}

/** Picks the statuses that the game system itself holds, and so applies to its numbers. */
export const appliedBySystem = (actor: Actor, statuses: string[]): string[] =>
  statuses.filter((id) => conditionOf(actor, id)?.value ?? actor.statuses.has(id));
