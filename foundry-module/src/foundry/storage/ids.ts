/** The ids of the documents that Sidearm creates. */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SEEDS = [0x811c9dc5, 0x9e3779b9, 0x7f4a7c15, 0x2545f491];

/**
 * Makes a Foundry id that depends only on `text`. Stored documents are found by it, so it must
 * never change. The browser's own hashes are missing on plain http, where many tables play.
 */
export function derivedId(text: string): string {
  return SEEDS.map((seed) => {
    let hash = seed;
    for (let index = 0; index < text.length; index++) {
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    const mixed = Math.imul(hash ^ (hash >>> 13), 0x85ebca6b) >>> 0;
    return [0, 1, 2, 3].map((place) => LETTERS[Math.floor(mixed / 62 ** place) % 62]).join("");
  }).join("");
}
