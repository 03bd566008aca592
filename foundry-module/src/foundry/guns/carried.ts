/**
 * Reads an actor's guns: those on its gun sheet, then those linked to its items. A linked
 * gun is stored on the item, with its rounds and jam, so it goes wherever the item goes.
 */

import { asGear, type CarriedGun, isFactOf, isPlain, STOCK } from "../../contracts/gear";
import type { Gun } from "../../contracts/wire";
import {
  type ActorFlags,
  actorState,
  flagsOf,
  type ItemFlags,
  listOf,
  type StoredFact,
  type StoredGun,
} from "../storage/flags";
import { valueAt } from "../storage/paths";
import { storedSheet, validModifiers } from "../storage/sheet";
import { countOf, fedBy, flaggedItems, itemFlags, itemState, linkOf, quantityOf } from "./items";

const LARGEST_STACK = 1000;

interface Carried {
  id: string;
  gun: Gun;
  /** The item that it is linked to. */
  item: Item | null;
  /** The item whose quantity it uses up: its ammunition or, for a grenade, its own item. */
  supply: Item | null;
}

const isGearId = (id: unknown): id is string =>
  typeof id === "string" && /^[^.:/]{1,64}$/.test(id) && id.isWellFormed();

export function gunOf({ type, name, modifiers }: Gun): Gun {
  const given = typeof name === "string" && name.slice(0, 200).toWellFormed();
  return { type, name: given || null, modifiers: validModifiers(modifiers) };
}

/** Gives a gun as flags hold it. A gun with no name or modifiers is its type alone. */
export function toStored(gun: CarriedGun): StoredGun {
  const own = { id: gun.id, ...gunOf(gun) };
  return isPlain(own) ? own.id : own;
}

/** Reads a stored list of guns, without the malformed and the repeated. */
const fromStored = (stored: StoredGun[] | null | undefined): CarriedGun[] =>
  listOf(stored)
    .map((entry) => (typeof entry === "string" ? { id: entry, type: entry } : entry))
    .filter(({ id, type }) => isGearId(id) && isGearId(type))
    .filter(({ id }, place, all) => all.findIndex((other) => other.id === id) === place)
    .map((gun) => ({ id: gun.id, ...gunOf(gun) }));

export const sheetGuns = (actor: Actor): CarriedGun[] => fromStored(storedSheet(actor).weapons);

export function carriedBy(actor: Actor): Carried[] {
  const items = flaggedItems(actor);
  const feeding = (id: string) =>
    items.find((one) => fedBy(one).includes(id) && quantityOf(one) !== null) ?? null;
  const carried = sheetGuns(actor).map(
    ({ id, ...gun }): Carried => ({ id, gun, item: null, supply: feeding(id) }),
  );
  for (const item of items) {
    const { gun, counted } = itemFlags(item);
    if (!gun || !isGearId(gun.id) || !isGearId(gun.type)) continue;
    const count = counted ? 1 : Math.min(quantityOf(item) ?? 1, LARGEST_STACK);
    if (count === 0) continue;
    // The system can copy an item to someone who already has a gun with that id.
    const taken = carried.some(({ id }) => id === gun.id);
    const id = taken ? `${gun.type.slice(0, 40)}-${item.id}` : gun.id;
    const own = counted && quantityOf(item) !== null;
    const supply = own ? item : (feeding(id) ?? feeding(gun.id));
    carried.push({ id, gun: { ...gunOf(gun), item: linkOf(item), count }, item, supply });
  }
  return carried;
}

/** Finds the gun for an item. D35E uses an attack item, which names the weapon it was made from. */
export function gunUsing(actor: Actor, used: Item): string | undefined {
  const ids = [used.id, valueAt(used, "system.originalWeaponId")];
  const isUsed = (item: Item | null) =>
    !!item && (ids.includes(item.id) || ids[1] === linkOf(item));
  const carried = carriedBy(actor);
  return (carried.find(({ item }) => isUsed(item)) ?? carried.find(({ supply }) => isUsed(supply)))
    ?.id;
}

/** Lists the types of an unlinked token's own guns from its stored data: making its actor is slow. */
export function typesOnToken(token: TokenDocument): string[] {
  const own = token.actorLink ? null : token._source.delta;
  const { sheet } = flagsOf<ActorFlags>({ flags: own?.flags ?? {} });
  const items = listOf(own?.items as Array<{ flags?: object }> | undefined);
  const linked = items.flatMap(({ flags = {} }) => flagsOf<ItemFlags>({ flags }).gun ?? []);
  return [...fromStored(sheet?.weapons), ...linked].map(({ type }) => type);
}

/**
 * Lists the items that an actor's guns use up, or once did, by a key that goes with the item. So
 * an undo finds the bullets that changed hands, whichever item their gun has been linked to since.
 */
export function suppliesOf(actor: Actor): Map<string, Item> {
  const supplies = new Map<string, Item>();
  for (const item of flaggedItems(actor)) {
    const { gun, counted } = itemFlags(item);
    if ((gun && !counted && !fedBy(item).length) || quantityOf(item) === null) continue;
    // The system can copy an item, with its link, to someone who already has it.
    supplies.set(supplies.has(linkOf(item)) ? (item.id ?? "") : linkOf(item), item);
  }
  return supplies;
}

/** Gives a fact as an item stores it: without the gun's id, which can change with its holder. */
export const onItem = <Fact extends { key: string }>(gun: string, fact: Fact): Fact => ({
  ...fact,
  key: fact.key.slice(0, -gun.length - 1),
});

/** Lists the actor's own facts, and those of its linked guns. */
export function factsOf(actor: Actor, carried = carriedBy(actor)): StoredFact[] {
  const linked = carried.filter(({ item }) => item);
  return [
    ...actorState(actor).facts.filter((fact) => !linked.some(({ id }) => isFactOf(id, fact))),
    ...linked.flatMap(({ id, item }) =>
      (item ? itemState(item).facts : []).map((fact) => ({ ...fact, key: `${fact.key}:${id}` })),
    ),
  ];
}

export const ammoOf = (actor: Actor): string[] =>
  listOf(storedSheet(actor).ammo).filter((id) => typeof id === "string");

/** Describes an actor's gear to the rules. `stocks` belongs among the sheet's numbers. */
export function gearOf(actor: Actor) {
  const carried = carriedBy(actor);
  const supplies = [...suppliesOf(actor)];
  const keyOf = (supply: Item | null) => supplies.find(([, item]) => item === supply)?.[0];
  const { weapons, guns } = asGear(
    carried.map((c) => ({ ...c.gun, id: c.id, supply: keyOf(c.supply) ?? null })),
  );
  const ammo = ammoOf(actor);
  const stocks = supplies.map(([key, item]) => [STOCK + key, countOf(item) ?? 0] as const);
  return {
    weapons,
    guns: Object.keys(guns).length ? guns : null,
    ammo: ammo.length ? ammo : null,
    modifiers: validModifiers(storedSheet(actor).modifiers),
    facts: Object.fromEntries(factsOf(actor, carried).map(({ key, value }) => [key, value])),
    stocks: Object.fromEntries(stocks),
  };
}
