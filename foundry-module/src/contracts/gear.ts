/** Converts between a list of guns and the form that tokens, sheets and presets hold it in. */

import type { Gear } from "./sheets";
import type { Gun, Modifier, SetGun } from "./wire";

export interface CarriedGun extends Gun {
  id: string;
}

/** Whether a gun's id says all there is to say of it. */
export const isPlain = ({ id, type, name, modifiers, item, supply }: CarriedGun): boolean =>
  id === type && !name && !modifiers?.length && !item && !supply;

export const gunsOf = ({ weapons = [], guns = {} }: Partial<Gear> = {}): CarriedGun[] =>
  weapons.map((id) => ({ ...((Object.hasOwn(guns, id) && guns[id]) || { type: id }), id }));

export const asGear = (carried: CarriedGun[]) => ({
  weapons: carried.map(({ id }) => id),
  guns: Object.fromEntries(carried.filter((g) => !isPlain(g)).map(({ id, ...gun }) => [id, gun])),
});

/** Makes a gun whose id is its type, with a number for a second one: `pistol`, `pistol-2`. */
export function newGun(type: string, carried: Array<{ id: string }>): CarriedGun {
  let id = type;
  for (let number = 2; carried.some((gun) => gun.id === id); number++) {
    id = `${type.slice(0, 58)}-${number}`;
  }
  return { id, type };
}

/** The pattern of a modifier's dice, such as 2d6 or 1k8+1. The bridge reads all that it allows. */
export const DICE = String.raw`([1-9]\d?)?[dkDK]([2-9]|[1-9]\d|100)( ?[+\-] ?\d{1,2})?`;
export const MOST_WITHIN = 10_000;

/** Names the first key of a modifier that the bridge would reject. */
export function faultOf({ label, value, applies, within, dice }: Modifier): keyof Modifier | null {
  const whole = Number.isInteger(value) && Math.abs(Number(value)) <= 50;
  if (typeof label !== "string") return "label";
  if (!whole && !(value == null && dice)) return "value";
  if (within != null && !(typeof within === "number" && within > 0 && within <= MOST_WITHIN)) {
    return "within";
  }
  if (dice == null) return null;
  if (typeof dice !== "string" || !new RegExp(`^${DICE}$`).test(dice)) return "dice";
  return applies === "damage" ? null : "applies";
}

/** Gives the ids of a token's guns after a `gun` effect. */
export function gunOrder(ids: string[], { gun, value, ahead_of }: SetGun): string[] {
  const others = ids.filter((id) => id !== gun);
  const place = others.indexOf(ahead_of ?? "");
  if (!value) return others;
  return place < 0 ? [...new Set([...ids, gun])] : others.toSpliced(place, 0, gun);
}

/** Whether a fact is about this gun. Such a fact's key ends with the gun's id. */
export const isFactOf = (gun: string, { key }: { key: string }): boolean => key.endsWith(`:${gun}`);

/** Before a supply's key, it names the resource that counts those bullets or grenades. */
export const STOCK = "stock:";
