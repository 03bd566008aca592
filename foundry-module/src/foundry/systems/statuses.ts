/** A ruleset's statuses on tokens: the game system's own where it has one, and ours otherwise. */

import type { Text } from "../../contracts/wire";
import { listOf, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { type Found, find } from "../storage/paths";
import { worldSetting } from "../storage/settings";
import { hostMap } from "./maps";
import icons from "./status-icons.json";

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

/** Call it after the game system has set up its own list, which replaces whatever was there. */
export function registerStatuses(say: (text: Text) => string): void {
  for (const { id, label, down } of entries()) {
    if (listed(hostId(id))) continue;
    const icon = (icons as Record<string, string>)[id] ?? (down ? "unconscious" : "hazard");
    const status = { id: hostId(id), name: say(label), img: `icons/svg/${icon}.svg` };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else Object.assign(CONFIG.statusEffects, { [status.id]: status });
  }
}

/** Some systems keep a condition as a value on the actor, and draw its icon from that. */
function conditionOf(actor: Actor, status: string): Found | undefined {
  const { conditions } = hostMap();
  return conditions ? find(actor, `${conditions}.${status}`)[0] : undefined;
}

/** A status that the game system refused or ignores, so that Sidearm keeps it in the flags. */
interface Kept {
  status: string;
  /** The effect that shows it, if the system allowed one. Deleting that ends the status. */
  effect: string | null;
}

export const KEPT_STATUSES = "flags.sidearm.keptStatuses";

const keptOn = (actor: Actor): Kept[] =>
  listOf((rawFlags(actor) as { keptStatuses?: Kept[] } | undefined)?.keptStatuses);

const keptIds = (actor: Actor): string[] =>
  keptOn(actor)
    .filter(({ effect }) => !effect || actor.effects.get(effect)?.active)
    .map(({ status }) => status);

const keptFlags = (actor: Actor, status: string, ...added: Kept[]): object =>
  withFlags({ keptStatuses: [...keptOn(actor).filter((one) => one.status !== status), ...added] });

/** For the gun sheet, since a status with no effect cannot be removed from the token's HUD. */
export function keptStatuses(actor: Actor): Array<{ id: string; label: Text }> {
  const unseen = keptOn(actor).filter(({ effect }) => !effect);
  return unseen.map(({ status: id }) => ({
    id,
    label: entries().find((one) => one.id === id)?.label ?? { key: id, values: {} },
  }));
}

/** Removes one by hand, which the rules hear of as they do any outside change. */
export async function dropKeptStatus(actor: Actor, status: string): Promise<void> {
  await actor.update(keptFlags(actor, status));
}

/** All of them, since rules also ask about some that they never set, such as lying prone. */
export function statusesOf(actor: Actor): string[] {
  const { conditions } = hostMap();
  const held = (conditions ? find(actor, `${conditions}.*`) : [])
    .filter(({ value }) => value === true)
    .map(({ path }) => path.slice(path.lastIndexOf(".") + 1));
  const ids = [...actor.statuses, ...held, ...keptIds(actor)].filter(
    (id) => typeof id === "string",
  );
  return [...new Set(ids.map(rulesId))].sort();
}

/** Whether the actor has a status that its ruleset calls being out of the fight. */
export function isDown(actor: Actor): boolean {
  return statusesOf(actor).some(meansDown);
}

/** Safe to repeat. A status that the system refuses is kept in the actor's flags instead. */
export async function setStatus(actor: Actor, status: string, active: boolean): Promise<void> {
  const overlay = meansDown(status);
  const key = `${actor.uuid}/${status}`;
  inFlight.add(key);
  try {
    const condition = conditionOf(actor, status);
    if (condition && !!condition.value !== active) {
      await actor.update({ [condition.path]: active }, ownWriteMarker());
    }
    const id = hostId(status);
    // An immune creature can have the effect without the status.
    const effectOf = () => actor.effects.find(({ statuses }) => statuses.has(id));
    const kept = keptOn(actor).some((one) => one.status === status);
    const shown = actor.statuses.has(id) || (!active && (kept || !!effectOf()));
    if (listed(id) && shown !== active) await actor.toggleStatusEffect(id, { active, overlay });
    // Toggling misses an effect that has other statuses too, or whose id is no longer listed.
    const left = actor.effects.filter(({ statuses }) => statuses.has(PREFIX + status));
    for (const effect of active ? [] : left) await effect.delete(ownWriteMarker());

    if (active && !statusesOf(actor).includes(status)) {
      const effect = effectOf();
      const refused = { status, effect: effect?.active ? effect.id : null };
      await actor.update(keptFlags(actor, status, refused), ownWriteMarker());
    } else if (!active && kept) await actor.update(keptFlags(actor, status), ownWriteMarker());
  } finally {
    inFlight.delete(key);
  }
}

/** Whether an effect shows a status that Sidearm did not just set. */
export const isOutsideStatus = (actor: Actor, effect: ActiveEffect): boolean =>
  [...effect.statuses].some((id) => !inFlight.has(`${actor.uuid}/${rulesId(id)}`));

/** A system that sweeps away effects it does not know would clear a jam with every wound. */
export function guardStatuses(): void {
  const { sweep } = hostMap();
  if (!sweep) return;
  Hooks.on("preDeleteActiveEffect", (effect, options) => {
    return !(sweep in options && [...effect.statuses].some((id) => id.startsWith(PREFIX)));
  });
}

/** Which of these statuses the game system itself holds, and so applies to its numbers. */
export const appliedBySystem = (actor: Actor, statuses: string[]): string[] =>
  statuses.filter((id) => conditionOf(actor, id)?.value ?? actor.statuses.has(id));
