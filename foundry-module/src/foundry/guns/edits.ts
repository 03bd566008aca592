/** Adds, renames, removes and links an actor's guns, when someone does so by hand. */

import { type CarriedGun, gunsOf, isFactOf, newGun } from "../../contracts/gear";
import { sameJson } from "../../contracts/json";
import type { Gear, ItemRef } from "../../contracts/sheets";
import type { Gun } from "../../contracts/wire";
import { sidearmError } from "../screen/i18n";
import { actorState, type StoredFact } from "../storage/flags";
import { type Edits, flagChanges } from "../storage/undoable-edits";
import { carriedBy, factsOf, gunOf, onItem, sheetGuns, toStored } from "./carried";
import * as items from "./items";

export function itemRef(item: Item, carried: ReturnType<typeof carriedBy>): ItemRef {
  const gun = carried.find((one) => one.item === item)?.id ?? null;
  return { id: item.id ?? "", name: item.name, quantity: items.quantityOf(item), gun };
}

/** Replaces the actor's own facts about these guns. */
export function withFacts(actor: Actor, guns: string[], facts: StoredFact[] = []): object {
  const stored = actorState(actor).facts;
  const kept = stored.filter((fact) => !guns.some((gun) => isFactOf(gun, fact)));
  if (kept.length === stored.length && facts.length === 0) return {};
  return flagChanges({ [`${actor.isToken ? "tokenState" : "state"}.facts`]: [...kept, ...facts] });
}

/** Lists the ids of the guns that the sheet would gain or lose. */
export function gainedOrLost(actor: Actor, wanted: CarriedGun[]): string[] {
  const ids = [...sheetGuns(actor), ...wanted].map(({ id }) => id);
  return ids.filter((id) => ids.indexOf(id) === ids.lastIndexOf(id));
}

/** Sets the guns on the sheet itself. A new gun is full and clean, whatever had its id before. */
export const sheetGunChanges = (actor: Actor, wanted: CarriedGun[], facts?: StoredFact[]) => ({
  ...flagChanges({ "sheet.weapons": wanted.map(toStored) }),
  ...withFacts(actor, gainedOrLost(actor, wanted), facts),
});

/** Adds a gun to those on the sheet itself. */
export const withNewGun = (actor: Actor, type: string) =>
  sheetGunChanges(actor, [...sheetGuns(actor), newGun(type, carriedBy(actor))]);

/** Lists the guns of `gear`, less those that the actor has as items. */
export function unlinkedGuns(actor: Actor, gear: Partial<Gear>): CarriedGun[] {
  const linked = carriedBy(actor).filter(({ item }) => item);
  return gunsOf(gear).filter((gun) => !linked.some(({ id }) => id === gun.id));
}

/** Lists which guns an actor holds, and on which items, to tell later whether that has changed. */
export const holdingsOf = (actor: Actor | null | undefined): unknown[] =>
  actor ? carriedBy(actor).map(({ id, gun }) => [id, gun.type, gun.item, gun.count]) : [];

/** Sets every gun. A linked one that is left out is unlinked, and its item stays with the actor. */
export async function saveGuns(edits: Edits, actor: Actor, gear: Partial<Gear>): Promise<void> {
  const wanted = unlinkedGuns(actor, gear);
  for (const { id, item } of carriedBy(actor)) {
    const gun = gunsOf(gear).find((one) => one.id === id);
    if (item) await edits.update(item, flagChanges({ gun: gun ? { id, ...gunOf(gun) } : null }));
  }
  // A token whose list is untouched goes on following its actor's.
  if (!sameJson(sheetGuns(actor).map(toStored), wanted.map(toStored))) {
    await edits.update(actor, sheetGunChanges(actor, wanted));
  }
}

function itemOf(actor: Actor, id: string | null): Item | null {
  const item = id === null ? null : actor.items.get(id);
  if (item === undefined) throw sidearmError("error.no_item");
  return item;
}

/** Moves a gun to an item, or with null to the sheet. It arrives before it leaves, so is never lost. */
export async function linkGun(
  edits: Edits,
  actor: Actor,
  { id, gun, counted }: { id: string; gun: Gun; counted: boolean },
  itemId: string | null,
): Promise<void> {
  const carried = carriedBy(actor);
  const [item, old] = [itemOf(actor, itemId), carried.find((one) => one.id === id)];
  if (old && old.item === item) return;
  if (item && carried.some((one) => one.item === item)) {
    throw sidearmError("error.item_linked", { name: item.name });
  }
  const facts = factsOf(actor, carried).filter((fact) => isFactOf(id, fact));
  const others = sheetGuns(actor).filter((one) => one.id !== id);
  if (item) {
    // An item that was a gun before is still as empty or as jammed as it was then.
    const state = old ? facts.map((fact) => onItem(id, fact)) : items.itemState(item).facts;
    const flags = { link: items.linkOf(item), gun: { id, ...gunOf(gun) }, counted };
    await edits.update(item, flagChanges({ ...flags, "state.facts": state }));
    if (old && !old.item) await edits.update(actor, sheetGunChanges(actor, others));
  } else {
    await edits.update(actor, sheetGunChanges(actor, [...others, { ...gun, id }], facts));
  }
  if (old?.item) await edits.update(old.item, flagChanges({ gun: null, "state.facts": [] }));
}

/** Chooses the item whose quantity a gun uses up. */
export async function setSupply(edits: Edits, actor: Actor, id: string, itemId: string | null) {
  const supply = itemOf(actor, itemId);
  const own = carriedBy(actor).find((one) => one.id === id)?.item;
  const ids = [id, own && items.itemFlags(own).gun?.id];
  const others = (item: Item) => items.fedBy(item).filter((fed) => !ids.includes(fed));
  for (const item of items.flaggedItems(actor).filter((one) => one !== supply)) {
    const feeds = others(item);
    if (feeds.length < items.fedBy(item).length) await edits.update(item, flagChanges({ feeds }));
  }
  if (own) await edits.update(own, flagChanges({ counted: supply === own }));
  if (supply && supply !== own) {
    const flags = { stock: items.ammunitionLink(actor, supply), feeds: [...others(supply), id] };
    await edits.update(supply, flagChanges(flags));
  }
}
