/** Creates the actors and tokens that are added in the roster. */

import { type Box, freeSquares } from "../../contracts/free-squares";
import type { Newcomer } from "../../contracts/sheets";
import { isV14 } from "../compat";
import { footprint, type Pixel, SceneScale } from "../read/grid";
import { wallsAndDoorsOf } from "../read/walls";
import { sidearmError } from "../screen/i18n";
import { type Edits, flagChanges } from "../storage/undoable-edits";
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

async function createActor(edits: Edits, { name, role }: Newcomer): Promise<Actor> {
  const types = game.documentTypes.Actor.filter((one) => one !== "base");
  const usual: string = role === "foe" ? "npc" : "character";
  const type = types.find((one) => one === usual) ?? types[0];
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const character = role === "character";
  const prototypeToken = {
    name,
    actorLink: character,
    disposition: character ? FRIENDLY : HOSTILE,
    // With Foundry's default, players' cards would call every foe "Someone".
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
  };
  const actor = await Actor.create({ name, type, prototypeToken } as Actor.CreateData);
  if (!actor) throw sidearmError("error.blocked");
  edits.created(actor);
  return actor;
}

/** On v14 a token stands on a level: the one that the GM is looking at. */
function viewedLevel(scene: Scene): object {
  const level = isV14() && scene.isView && (canvas as unknown as { level?: { id: string } }).level;
  return level ? { level: level.id } : {};
}

export async function addNewcomer(edits: Edits, scene: Scene, newcomer: Newcomer): Promise<void> {
  const { side } = newcomer;
  const actor = newcomer.actor
    ? editable(newcomer.actor).actor
    : await createActor(edits, newcomer);
  await prepareActor(edits, scene, { actor, token: null }, newcomer);
  const tokens = [];
  for (const place of placesFor(scene, actor, newcomer)) {
    const where = { ...place, ...viewedLevel(scene) };
    tokens.push((await actor.getTokenDocument(where)).toObject());
  }
  for (const token of (await scene.createEmbeddedDocuments("Token", tokens)) ?? []) {
    edits.created(token);
    if (side) await edits.update(token, flagChanges({ side }));
  }
}
