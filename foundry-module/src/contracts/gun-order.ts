import type { SetGun } from "./wire";

/** The ids of a token's guns, after a `gun` effect. */
export function gunOrder(ids: string[], { gun, value, ahead_of }: SetGun): string[] {
  const others = ids.filter((id) => id !== gun);
  const place = others.indexOf(ahead_of ?? "");
  if (!value) return others;
  return place < 0 ? [...new Set([...ids, gun])] : others.toSpliced(place, 0, gun);
}

/** Gives a new gun its type as its id, with a number for a second one: `pistol`, `pistol-2`. */
export function newGunId(type: string, carried: Array<{ id: string }>): string {
  let id = type;
  for (let number = 2; carried.some((gun) => gun.id === id); number++) {
    id = `${type.slice(0, 58)}-${number}`;
  }
  return id;
}
