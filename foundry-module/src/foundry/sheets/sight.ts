/** Finds the players' tokens that cannot see, and mends each cause. A GM sees all, and cannot tell. */

import type { BlindCause } from "../../contracts/sheets";
import { sideOf } from "../read/snapshot";
import type { Edits } from "../storage/undoable-edits";

/** Whether the token is a player's, or a character that no player has been given yet. */
const isPlayers = (token: TokenDocument): boolean =>
  !!token.actor && (token.actor.hasPlayerOwner || (token.actorLink && sideOf(token) === "friends"));

const shines = ({ dim, bright }: { dim: number; bright: number }) => dim > 0 || bright > 0;

/** Whether the scene has no light at all. One lamp shows that the darkness around it is meant. */
const isUnlit = (scene: Scene): boolean =>
  !scene.environment.globalLight.enabled &&
  !scene.lights.some(({ config }) => shines(config)) &&
  !scene.tokens.some(({ light }) => shines(light));

/** Groups the players' tokens by the first cause that blinds each, or null for none. */
function byCause(scene: Scene): Map<BlindCause | null, TokenDocument[]> {
  const unlit = isUnlit(scene);
  return Map.groupBy(scene.tokenVision ? scene.tokens.filter(isPlayers) : [], (token) => {
    if (token.hidden) return "hidden";
    if (!token.sight.enabled) return "sight";
    return unlit && token.sight.range === 0 ? "dark" : null;
  });
}

export const blindTokens = (scene: Scene | undefined) =>
  [...(scene ? byCause(scene) : [])].flatMap(([cause, tokens]) =>
    cause ? { cause, names: [...new Set(tokens.map(({ name }) => name))] } : [],
  );

export async function mendSight(edits: Edits, scene: Scene, cause: BlindCause): Promise<void> {
  if (cause === "dark") return edits.update(scene, { "environment.globalLight.enabled": true });
  for (const token of byCause(scene).get(cause) ?? []) {
    await edits.update(token, cause === "hidden" ? { hidden: false } : { "sight.enabled": true });
    if (cause === "sight" && token.baseActor) {
      await edits.update(token.baseActor, { "prototypeToken.sight.enabled": true });
    }
  }
}
