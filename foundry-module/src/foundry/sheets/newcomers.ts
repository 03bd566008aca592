/** Creates the actors and tokens that are added in the roster. */

import { freeSquares } from "../../contracts/free-squares";
import type { Box } from "../../contracts/geometry";
import type { Newcomer } from "../../contracts/sheets";
import { isV14, viewedFloor } from "../compat";
import { type Pixel, SceneScale } from "../read/grid";
import { wallsAndDoorsOf } from "../read/walls";
import { sidearmError } from "../screen/i18n";
import { isScratch, withFlags } from "../storage/flags";
import type { Edits } from "../storage/undoable-edits";
import { updateActor } from "../systems/updates";
import { actorType } from "./actor-types";
import { prepareActor, tokenFlagsOf } from "./preparation";
import { editable } from "./subjects";

/** How far from the middle of the scene new tokens are put, in squares: to its left or right. */
const APART = 3;

/** Finds the free squares nearest to where this role gathers, in pixels. Adds them to `taken`. */
function placesFor(scene: Scene, actor: Actor, newcomer: Newcomer, taken: Box[]): Pixel[] {
  const { name, role, count } = newcomer;
  const scale = new SceneScale(scene);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const whole = (pixels: number) => Math.floor(pixels / scale.size);
  const bounds = { x: 0, y: 0, width: whole(sceneWidth), height: whole(sceneHeight) };
  const { width, height } = actor.prototypeToken;
  const x = whole(sceneWidth / 2) + (role === "foe" ? APART : -APART - 1);
  const wanted = { x, y: whole(sceneHeight / 2), width, height };
  const standing = scene.tokens.map((token) => scale.boxOf(token));
  const places: Pixel[] = [];
  // The middle of a map may be a closet. Those who do not fit in it stand outside.
  for (const walls of [wallsAndDoorsOf(scene).walls?.segments ?? [], []]) {
    const tokens = [...standing, ...taken];
    for (const [x, y] of freeSquares(wanted, { bounds, walls, tokens })) {
      for (const boxes of [tokens, taken]) boxes.push({ ...wanted, x, y });
      if (places.push(scale.pixels([x, y])) === count) return places;
    }
  }
  throw sidearmError("error.no_room", { name });
}

async function createActor(
  edits: Edits,
  scene: Scene,
  name: string,
  type?: string,
): Promise<Actor> {
  const data = { name, type, ...(isScratch(scene) && withFlags({ scratch: true })) };
  // Only the system's own class gives an actor all that the system expects, such as its skills.
  const actor = await Actor.implementation.create(data as Actor.CreateData);
  if (!actor) throw sidearmError("error.blocked");
  edits.createdActor(actor);
  return actor;
}

/** Gives a new actor's token settings. With Foundry's, a player is blind and a foe is "Someone". */
function tokenSettings({ name, role, size, tactics, flees }: Newcomer): object {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const character = role === "character";
  return {
    name,
    actorLink: character,
    disposition: character ? FRIENDLY : HOSTILE,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    sight: { enabled: character },
    ...size,
    ...withFlags(tokenFlagsOf({ tactics, flees })),
  };
}

/** Creates and prepares all the actors at once, and then places all their tokens in one write. */
export async function addNewcomers(edits: Edits, scene: Scene, all: Newcomer[]): Promise<void> {
  const types = new Map<Newcomer["role"], string>();
  for (const { role, actor } of all) {
    if (!actor && !types.has(role)) types.set(role, await actorType(role));
  }
  const actors = new Map<Newcomer, Actor>();
  const byActor = Map.groupBy(all, (newcomer) => newcomer.actor ?? newcomer);
  await edits.together(byActor.values(), async (edits, newcomers) => {
    for (const newcomer of newcomers) {
      const { name, role, actor: known } = newcomer;
      const actor = known
        ? editable(known).actor
        : await createActor(edits, scene, name, types.get(role));
      actors.set(newcomer, actor);
      await prepareActor(edits, scene, { actor, token: null }, newcomer);
      // Game systems set their own prototype token while they create an actor, or a moment after.
      // So ours is written last, and each token is also given it directly.
      if (!known) await updateActor(actor, { prototypeToken: tokenSettings(newcomer) });
    }
  });
  const floor = isV14() && scene.isView && viewedFloor();
  const [tokens, taken] = [[] as TokenDocument.CreateData[], [] as Box[]];
  for (const newcomer of all) {
    const [{ actor: known }, actor] = [newcomer, actors.get(newcomer) as Actor];
    const own = { ...(!known && tokenSettings(newcomer)), ...withFlags(tokenFlagsOf(newcomer)) };
    for (const place of placesFor(scene, actor, newcomer, taken)) {
      tokens.push((await actor.getTokenDocument({ ...own, ...place, ...floor })).toObject());
    }
  }
  edits.createdTokens(scene, (await scene.createEmbeddedDocuments("Token", tokens)) ?? []);
}
