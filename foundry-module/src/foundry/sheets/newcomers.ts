/** Creates the actors and tokens that are added in the roster. */

import { type Box, freeSquares } from "../../contracts/free-squares";
import type { Newcomer } from "../../contracts/sheets";
import { isV14, viewedFloor } from "../compat";
import { footprint, type Pixel, SceneScale } from "../read/grid";
import { wallsAndDoorsOf } from "../read/walls";
import { sidearmError } from "../screen/i18n";
import { isScratch, withFlags } from "../storage/flags";
import { type Edits, flagChanges } from "../storage/undoable-edits";
import { updateActor } from "../systems/updates";
import { actorType } from "./actor-types";
import { prepareActor } from "./preparation";
import { editable } from "./subjects";

/** How far from the middle of the scene new tokens are put, in squares: to its left or right. */
const APART = 3;

/** Finds the free squares nearest to where this role gathers, in pixels. */
function placesFor(scene: Scene, actor: Actor, { name, role, count }: Newcomer): Pixel[] {
  const scale = new SceneScale(scene);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const box = ({ width, height, ...corner }: ReturnType<typeof footprint>): Box => {
    const [x, y] = scale.squares(corner);
    return { x, y, width: width / scale.size, height: height / scale.size };
  };
  const whole = (pixels: number) => Math.floor(pixels / scale.size);
  const bounds = { x: 0, y: 0, width: whole(sceneWidth), height: whole(sceneHeight) };
  const { width, height } = actor.prototypeToken;
  const x = whole(sceneWidth / 2) + (role === "foe" ? APART : -APART - 1);
  const wanted = { x, y: whole(sceneHeight / 2), width, height };
  const tokens = scene.tokens.map(footprint).map(box);
  const places: Pixel[] = [];
  // The middle of a map may be a closet. Those who do not fit in it stand outside.
  for (const walls of [wallsAndDoorsOf(scene).walls?.segments ?? [], []]) {
    for (const [x, y] of freeSquares(wanted, { bounds, walls, tokens })) {
      tokens.push({ ...wanted, x, y });
      if (places.push(scale.pixels([x, y])) === count) return places;
    }
  }
  throw sidearmError("error.no_room", { name });
}

/** The types that were picked during one edit, so that the GM is asked once for each role. */
const pickedTypes = new WeakMap<Edits, Partial<Record<Newcomer["role"], string>>>();

async function createActor(edits: Edits, scene: Scene, { name, role }: Newcomer): Promise<Actor> {
  const type = pickedTypes.get(edits)?.[role] ?? (await actorType(role));
  pickedTypes.set(edits, { ...pickedTypes.get(edits), [role]: type });
  const data = { name, type, ...(isScratch(scene) && withFlags({ scratch: true })) };
  // Only the system's own class gives an actor all that the system expects, such as its skills.
  const actor = await Actor.implementation.create(data as Actor.CreateData);
  if (!actor) throw sidearmError("error.blocked");
  edits.created(actor);
  return actor;
}

/** Gives a new actor's token settings. With Foundry's, a player is blind and a foe is "Someone". */
function tokenSettings({ name, role }: Newcomer): object {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const character = role === "character";
  return {
    name,
    actorLink: character,
    disposition: character ? FRIENDLY : HOSTILE,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    sight: { enabled: character },
  };
}

export async function addNewcomer(edits: Edits, scene: Scene, newcomer: Newcomer): Promise<void> {
  const { side, actor: known } = newcomer;
  const actor = known ? editable(known).actor : await createActor(edits, scene, newcomer);
  await prepareActor(edits, scene, { actor, token: null }, newcomer);
  // Game systems set their own prototype token while they create an actor, or a moment after. So
  // ours is written last, and each token is also given it directly.
  const prototypeToken = known ? {} : tokenSettings(newcomer);
  if (!known) await updateActor(actor, { prototypeToken });
  const floor = isV14() && scene.isView && viewedFloor();
  const tokens = [];
  for (const place of placesFor(scene, actor, newcomer)) {
    const token = await actor.getTokenDocument({ ...prototypeToken, ...place, ...floor });
    tokens.push(token.toObject());
  }
  for (const token of (await scene.createEmbeddedDocuments("Token", tokens)) ?? []) {
    edits.created(token);
    if (side) await edits.update(token, flagChanges({ side }));
  }
}
