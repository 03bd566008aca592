/** Converts between a list of guns and the form that tokens, sheets and presets hold it in. */

import type { Gear } from "./sheets";
import type { Gun } from "./wire";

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
