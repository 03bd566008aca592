import type { SetGun } from "./wire";

/** The ids of a token's guns, after a `gun` effect. */
export function gunOrder(ids: string[], { gun, value, ahead_of }: SetGun): string[] {
  const others = ids.filter((id) => id !== gun);
  const place = others.indexOf(ahead_of ?? "");
  if (!value) return others;
  return place < 0 ? [...new Set([...ids, gun])] : others.toSpliced(place, 0, gun);
}
