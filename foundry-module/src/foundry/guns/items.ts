/** Reads Sidearm's flags on the game system's own items, and reads and sets their quantity. */

import { flagsOf, type ItemFlags, listOf, normalized, rawFlags } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { numberAt, toNumber, valueAt } from "../storage/paths";

/** Most systems use the first. Cyberpunk RED uses the second. */
const QUANTITY_PATHS = ["system.quantity", "system.amount"];

export const itemFlags = (item: Item): Partial<ItemFlags> => flagsOf<ItemFlags>(item);

export const itemState = (item: Item) => normalized(itemFlags(item).state);

/** Lists the items that were ever linked: a few among what may be hundreds. */
export const flaggedItems = (actor: Actor): Item[] => actor.items.filter((one) => !!rawFlags(one));

const kindOf = ({ type, name }: Item): string => `${type}/${name.trim().toLowerCase()}`;

/** Gives the key that an item got when it was first linked, and keeps as it changes hands. */
export function linkOf(item: Item): string {
  const { stock, link, gun, feeds } = itemFlags(item);
  // 0.2.0 gave each stack of ammunition a `link` of its own, which no looted stack could join.
  const key = stock ?? (feeds && gun === undefined ? derivedId(kindOf(item)) : link);
  return typeof key === "string" && /^\w{1,64}$/.test(key) ? key : (item.id ?? "");
}

/** Gives ammunition of one name the same key on every actor, so that looted rounds join a stack. */
export function ammunitionLink(actor: Actor, item: Item): string {
  const key = rawFlags(item) ? linkOf(item) : derivedId(kindOf(item));
  const holder = flaggedItems(actor).find((other) => linkOf(other) === key);
  return holder && holder !== item ? (item.id ?? "") : key;
}

/** Finds an actor's own stack of the same ammunition, which has never been linked. */
export const unlinkedLike = (actor: Actor, model: Item): Item | undefined =>
  actor.items.find(
    (item) => !rawFlags(item) && kindOf(item) === kindOf(model) && quantityOf(item) !== null,
  );

/** Lists the ids of the guns that use the item up. */
export const fedBy = (item: Item): string[] => listOf(itemFlags(item).feeds);

function quantityAt(item: Item): { path: string; count: number } | null {
  for (const path of QUANTITY_PATHS) {
    const count = numberAt(item, path);
    if (count !== null) return { path, count: Math.max(Math.trunc(count), 0) };
  }
  return null;
}

/** Counts a stack. Gives null for an item that the system does not count, such as a feat. */
export const quantityOf = (item: Item): number | null => quantityAt(item)?.count ?? null;

/** Gives the part of an update that sets the quantity. D35E looks for this very key, with its dot. */
export function withQuantity(item: Item, count: number): Record<string, number> {
  const path = quantityAt(item)?.path;
  return path ? { [path]: Math.max(count, 0) } : {};
}

/**
 * Reads the charges that are `left` in a stack's open box, and the `most` in a full one, which is 0
 * until it is filled in. dnd5e stores those that are `spent`, and D35E and pf1 those that are left.
 * Uses that come back, such as three a day, are no charges.
 */
function chargesOf(item: Item): { left: number; most: number; spent: boolean } | null {
  const at = (key: string) => valueAt(item, `system.uses.${key}`);
  const [most, spent] = [toNumber(at("max")) ?? 0, toNumber(at("spent"))];
  if (at("per") === "charges") return { left: toNumber(at("value")) ?? 0, most, spent: false };
  if (spent === null || most <= 0 || at("recovery.0")) return null;
  return { left: most - spent, most, spent: true };
}

/** Counts an item's bullets or grenades: the charges in all its boxes, or else its quantity. */
export function countOf(item: Item): number | null {
  const [charges, boxes] = [chargesOf(item), quantityOf(item)];
  if (!charges || boxes === 0) return boxes;
  return Math.max(Math.trunc(charges.left + ((boxes ?? 1) - 1) * charges.most), 0);
}

/** Gives the part of an update that sets `countOf`. The last box stays when it is empty. */
export function withCount(item: Item, wanted: number): Record<string, number> {
  const [charges, count] = [chargesOf(item), Math.max(wanted, 0)];
  if (!charges) return withQuantity(item, count);
  const { most, spent } = charges;
  const stacks = most > 0 && quantityOf(item) !== null;
  const full = stacks ? Math.max(Math.ceil(count / most) - 1, 0) : 0;
  const left = count - full * most;
  return {
    ...withQuantity(item, full + 1),
    ...(spent ? { "system.uses.spent": most - left } : { "system.uses.value": left }),
  };
}
