/** Gives a number from 0 to 1 that looks random, and is the same in every frame. */
export function noise(seed: number): number {
  const wave = Math.sin(seed * 91.7 + 4.3) * 9973;
  return wave - Math.floor(wave);
}
