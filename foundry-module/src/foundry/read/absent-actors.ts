/** Linked actors with no token on a scene. An undo still restores one whose token was deleted. */

import type { Token } from "../../contracts/wire";
import { subjectOf } from "../sheets/subjects";
import { rawFlags } from "../storage/flags";
import { find, type Subject } from "../storage/paths";
import { heldBy } from "./snapshot";

/** Describes each as a token whose id is the actor's UUID. Only the GM is told of a foe's. */
export function absentActors(sceneId: string): Token[] {
  const scene = game.scenes.get(sceneId);
  if (!scene) return [];
  const present = new Set(scene.tokens.map(({ actor }) => actor));
  const hasFought = (actor: Actor) => find(rawFlags(actor), "state.receipts.0").length > 0;
  return game.actors
    .filter((actor) => !present.has(actor) && (actor.hasPlayerOwner || hasFought(actor)))
    .map((actor) => ({
      id: actor.uuid,
      name: actor.name.slice(0, 500).toWellFormed(),
      x: 0,
      y: 0,
      actor: actor.id,
      hidden: !actor.hasPlayerOwner,
      ...heldBy({ actor, token: null }),
    }));
}

/** Finds whom an effect's `token` names: a token on the scene, or an absent actor. */
export function subjectIn(scene: Scene | undefined, id: string | null): Subject | null {
  if (!scene || !id) return null;
  return subjectOf(id.startsWith("Actor.") ? id : `${scene.uuid}.Token.${id}`);
}

export const actorIn = (scene: Scene | undefined, id: string | null): Actor | undefined =>
  subjectIn(scene, id)?.actor;
