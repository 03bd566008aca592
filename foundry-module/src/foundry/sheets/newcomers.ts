/** Creates the actors and tokens that are added in the roster. */

import type { Newcomer } from "../../contracts/sheets";
import type { Point } from "../../contracts/ui-host";
import { isV14 } from "../compat";
import { carriedBy } from "../guns/carried";
import { footprint, SceneScale } from "../read/grid";
import { sidearmError } from "../screen/i18n";
import { type Edits, flagChanges } from "../storage/undoable-edits";
import { prepareActor } from "./preparation";

/** How far from the middle of the scene new tokens are put, in squares: to its left or right. */
const APART = 3;
const REACH = 15;

/** The free squares nearest to where this role gathers. */
function freeSquares(scene: Scene, role: Newcomer["role"]): Point[] {
  const scale = new SceneScale(scene);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const [columns, rows] = [sceneWidth / scale.size, sceneHeight / scale.size];
  const middle = Math.floor(columns / 2) + (role === "foe" ? APART : -APART - 1);
  const center: Point = [middle, Math.floor(rows / 2)];
  const taken = scene.tokens.map(footprint);
  const isFree = (square: Point) => {
    const { x, y } = scale.pixels([square[0] + 0.5, square[1] + 0.5]);
    return !taken.some((t) => x >= t.x && x < t.x + t.width && y >= t.y && y < t.y + t.height);
  };
  const steps = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
  const apart = ([x, y]: Point) => Math.hypot(x - center[0], y - center[1]);
  return steps
    .flatMap((dx) => steps.map((dy): Point => [center[0] + dx, center[1] + dy]))
    .filter(([x, y]) => x >= 0 && y >= 0 && x + 1 <= columns && y + 1 <= rows)
    .filter(isFree)
    .sort((a, b) => apart(a) - apart(b));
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
  const { name, count, role, side, starter } = newcomer;
  const known = game.actors.find(
    (actor) => actor.name === name && (!starter || carriedBy(actor).length > 0),
  );
  const actor = known ?? (await createActor(edits, newcomer));
  if (!known || !starter) await prepareActor(edits, scene, { actor, token: null }, newcomer);
  const squares = freeSquares(scene, role).slice(0, count);
  if (squares.length < count) throw sidearmError("error.no_room", { name });
  const tokens = [];
  for (const square of squares) {
    const where = { ...new SceneScale(scene).pixels(square), ...viewedLevel(scene) };
    tokens.push((await actor.getTokenDocument(where)).toObject());
  }
  for (const token of (await scene.createEmbeddedDocuments("Token", tokens)) ?? []) {
    edits.created(token);
    if (side) await edits.update(token, flagChanges({ side }));
  }
}
