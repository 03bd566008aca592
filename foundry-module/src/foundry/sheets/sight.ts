/** Finds the players' tokens that cannot see, and mends each cause. A GM sees all, and cannot tell. */

import type { BlindCause, BlindTokens } from "../../contracts/sheets";
import { sideOf } from "../read/snapshot";
import type { Edits } from "../storage/undoable-edits";

/** A character counts before a player has been given it. */
const isPlayers = (token: TokenDocument): boolean =>
  !!token.actor && (token.actor.hasPlayerOwner || (token.actorLink && sideOf(token) === "friends"));

const shines = ({ dim, bright }: { dim: number; bright: number }) => dim > 0 || bright > 0;

/** Whether the scene has no light at all. One lamp shows that the darkness around it is meant. */
const isUnlit = (scene: Scene): boolean =>
  !scene.environment.globalLight.enabled &&
  !scene.lights.some(({ config }) => shines(config)) &&
  !scene.tokens.some(({ light }) => shines(light));

/** Lists the tokens by cause. Each has only its first cause. */
function byCause(scene: Scene): Map<BlindCause, TokenDocument[]> {
  const found = new Map<BlindCause, TokenDocument[]>();
  const unlit = isUnlit(scene);
  for (const token of scene.tokenVision ? scene.tokens.filter(isPlayers) : []) {
    const { enabled, range } = token.sight;
    const cause = token.hidden ? "hidden" : !enabled ? "sight" : unlit && range === 0 && "dark";
    if (cause) found.set(cause, [...(found.get(cause) ?? []), token]);
  }
  return found;
}

export function blindTokens(scene: Scene | undefined): BlindTokens[] {
  return [...(scene ? byCause(scene) : [])].map(([cause, tokens]) => ({
    cause,
    names: [...new Set(tokens.map(({ name }) => name))],
  }));
}

export async function mendSight(edits: Edits, scene: Scene, cause: BlindCause): Promise<void> {
  if (cause === "dark") return edits.update(scene, { "environment.globalLight.enabled": true });
  for (const token of byCause(scene).get(cause) ?? []) {
    await edits.update(token, cause === "hidden" ? { hidden: false } : { "sight.enabled": true });
    if (cause === "sight" && token.baseActor) {
      await edits.update(token.baseActor, { "prototypeToken.sight.enabled": true });
    }
  }
}
