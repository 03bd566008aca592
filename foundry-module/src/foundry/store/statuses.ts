/** A ruleset's statuses on tokens: the game system's own where it has one, and ours otherwise. */

import type { Text } from "../../contracts/wire";
import { ownWriteMarker } from "./flags";
import { hostMap } from "./hosts";
import icons from "./hosts/icons.json";
import { type Found, find } from "./paths";
import { worldSetting } from "./settings";

const PREFIX = "sidearm-";

const entries = () => worldSetting.get().catalog?.statuses ?? [];
// The list is an array on v13. On v14 a game system may replace it with an object keyed by id.
const listed = (id: string) => Object.values(CONFIG.statusEffects).some((one) => one.id === id);
const hostId = (status: string): string => (listed(status) ? status : PREFIX + status);
const rulesId = (id: string): string => (id.startsWith(PREFIX) ? id.slice(PREFIX.length) : id);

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

/** All of them, since rules also ask about some that they never set, such as lying prone. */
export function statusesOf(actor: Actor): string[] {
  const { conditions } = hostMap();
  const held = (conditions ? find(actor, `${conditions}.*`) : [])
    .filter(({ value }) => value === true)
    .map(({ path }) => path.slice(path.lastIndexOf(".") + 1));
  const ids = [...actor.statuses, ...held].filter((id) => typeof id === "string");
  return [...new Set(ids.map(rulesId))].sort();
}

/** Safe to repeat. */
export async function setStatus(actor: Actor, status: string, active: boolean): Promise<void> {
  const overlay = entries().some(({ id, down }) => id === status && down);
  const key = `${actor.uuid}/${status}`;
  inFlight.add(key);
  try {
    const condition = conditionOf(actor, status);
    if (condition && !!condition.value !== active) {
      await actor.update({ [condition.path]: active }, ownWriteMarker());
    }
    const id = hostId(status);
    if (listed(id) && actor.statuses.has(id) !== active) {
      await actor.toggleStatusEffect(id, { active, overlay });
    }
    // Toggling misses an effect that has other statuses too, or whose id is no longer listed.
    const left = actor.effects.filter(({ statuses }) => statuses.has(PREFIX + status));
    for (const effect of active ? [] : left) await effect.delete(ownWriteMarker());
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
