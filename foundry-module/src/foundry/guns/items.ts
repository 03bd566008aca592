/** The game system's own items: Sidearm's flags on them, and their quantity. */

import {
  flagsOf,
  type ItemFlags,
  listOf,
  normalized,
  rawFlags,
  type State,
} from "../storage/flags";
import { find, toNumber } from "../storage/paths";

/** Most systems use the first. Cyberpunk RED uses the second. */
const QUANTITY_PATHS = ["system.quantity", "system.amount"];

export const itemFlags = (item: Item): Partial<ItemFlags> => flagsOf<ItemFlags>(item);

export const itemState = (item: Item): State => normalized(itemFlags(item).state);

/** A character may have hundreds of items, of which few were ever linked. */
export const flaggedItems = (actor: Actor): Item[] => actor.items.filter((one) => !!rawFlags(one));

/** Its id when it was first linked, which stays the same as it changes hands. */
export function linkOf(item: Item): string {
  const { link } = itemFlags(item);
  return typeof link === "string" && /^\w{1,64}$/.test(link) ? link : (item.id ?? "");
}

/** The ids of the guns that draw on its quantity. */
export const fedBy = (item: Item): string[] => listOf(itemFlags(item).feeds);

function quantityAt(item: Item): { path: string; count: number } | null {
  for (const path of QUANTITY_PATHS) {
    const count = toNumber(find(item, path)[0]?.value);
    if (count !== null) return { path, count: Math.max(Math.trunc(count), 0) };
  }
  return null;
}

/** Null for an item that the system does not count, such as a feat. */
export const quantityOf = (item: Item): number | null => quantityAt(item)?.count ?? null;

/** The part of an update that sets the quantity. D35E looks for this very key, with its dot. */
export function withQuantity(item: Item, count: number): Record<string, number> {
  const path = quantityAt(item)?.path;
  return path ? { [path]: Math.max(count, 0) } : {};
}
