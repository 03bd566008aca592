/** The roster's side in Foundry: a scene's tokens by kind, changing a kind, and adding tokens. */

import type { ActorTools, Newcomer, Preparation } from "../../contracts/sheets";
import type { Point } from "../../contracts/ui-host";
import { isV14 } from "../compat";
import { carriedBy } from "../guns/carried";
import { clockOf } from "../read/combat";
import { footprint, Ruler } from "../read/grid";
import { sidearmError } from "../screen/i18n";
import { find, type Subject } from "../storage/paths";
import { type Edits, edit, flagChanges } from "../storage/undoable-edits";
import { checkedValues, followActor, sheetChanges } from "./edits";
import { requireGm } from "./subjects";
import { assignments } from "./values";

/** How far from the middle of the scene new tokens are put, in squares: to its left or right. */
const APART = 3;
const REACH = 15;

function sceneOf(id: string): Scene {
  requireGm();
  const scene = game.scenes.get(id);
  if (!scene) throw sidearmError("error.gone");
  return scene;
}

/**
 * The name of a copy that was given one of its own, such as a sergeant made from a guard. Foundry's
 * own numbers and adjectives, as in "Angry Guard (2)", do not count.
 */
function ownName({ name, actorLink, baseActor }: TokenDocument): string | null {
  const usual = [baseActor?.name, baseActor?.prototypeToken.name];
  const isUsual = usual.some((one) => one && name.toLowerCase().includes(one.toLowerCase()));
  return actorLink || isUsual ? null : name.replace(/\s+\(?\d+\)?$/, "");
}

function byKind(scene: Scene | undefined): Map<string, TokenDocument[]> {
  const kinds = new Map<string, TokenDocument[]>();
  for (const token of scene?.tokens.filter(({ actor }) => !!actor) ?? []) {
    const kind = JSON.stringify([token.actorId, token.actorLink, ownName(token)]);
    kinds.set(kind, [...(kinds.get(kind) ?? []), token]);
  }
  return kinds;
}

/**
 * Typing hit points into the roster says how tough someone is. So their maximum rises to meet
 * them, and outside a fight it also falls with those of an unhurt creature that no player owns.
 */
function maximums(scene: Scene, subject: Subject, { values = {} }: Preparation): object {
  const { actor } = subject;
  const stored = (path: string) => find(actor._source, path)[0]?.value;
  const mayFall = !actor.hasPlayerOwner && !clockOf(scene);
  const changes: Record<string, number> = {};
  for (const [key, value] of Object.entries(values)) {
    const [path, written] = Object.entries(assignments(subject, { [key]: value }).system)[0] ?? [];
    if (!path?.endsWith(".value") || written !== value || written <= 0) continue;
    const maxPath = path.replace(/value$/, "max");
    const max = stored(maxPath);
    if (typeof max !== "number") continue;
    if (written > max || (mayFall && stored(path) === max)) changes[maxPath] = written;
  }
  return changes;
}

async function change(edits: Edits, scene: Scene, subject: Subject, wanted: Preparation) {
  const changes = { ...sheetChanges(subject, wanted), ...maximums(scene, subject, wanted) };
  await edits.update(subject.actor, changes);
}

async function changeKind(
  edits: Edits,
  scene: Scene,
  tokens: TokenDocument[],
  wanted: Preparation,
  toActor: boolean,
): Promise<void> {
  const [first] = tokens;
  const shared =
    first && (first.actorLink || (toActor && ownName(first) === null)) ? first.baseActor : null;
  if (first && shared) await change(edits, scene, { actor: shared, token: first }, wanted);
  for (const token of tokens) {
    if (wanted.side) await edits.update(token, flagChanges({ side: wanted.side }));
    if (token.actorLink || !token.actor) continue;
    const copy = { actor: token.actor, token };
    await (shared ? followActor(edits, copy, wanted) : change(edits, scene, copy, wanted));
  }
  if (shared && toActor && wanted.side) {
    await edits.update(shared, { "prototypeToken.flags.sidearm.side": wanted.side });
  }
}

/** The free squares nearest to where this role gathers. */
function freeSquares(scene: Scene, role: Newcomer["role"]): Point[] {
  const ruler = new Ruler(scene);
  const { sceneWidth, sceneHeight } = scene.dimensions;
  const [columns, rows] = [sceneWidth / ruler.size, sceneHeight / ruler.size];
  const middle = Math.floor(columns / 2) + (role === "foe" ? APART : -APART - 1);
  const center: Point = [middle, Math.floor(rows / 2)];
  const taken = scene.tokens.map(footprint);
  const isFree = (square: Point) => {
    const { x, y } = ruler.pixels([square[0] + 0.5, square[1] + 0.5]);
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

async function addTokens(edits: Edits, scene: Scene, newcomer: Newcomer): Promise<void> {
  const { name, count, role, side, starter } = newcomer;
  const known = game.actors.find(
    (actor) => actor.name === name && (!starter || carriedBy(actor).length > 0),
  );
  const actor = known ?? (await createActor(edits, newcomer));
  if (!known || !starter) await change(edits, scene, { actor, token: null }, newcomer);
  const squares = freeSquares(scene, role).slice(0, count);
  if (squares.length < count) throw sidearmError("error.no_room", { name });
  const tokens = [];
  for (const square of squares) {
    const where = { ...new Ruler(scene).pixels(square), ...viewedLevel(scene) };
    tokens.push((await actor.getTokenDocument(where)).toObject());
  }
  for (const token of (await scene.createEmbeddedDocuments("Token", tokens)) ?? []) {
    edits.created(token);
    if (side) await edits.update(token, flagChanges({ side }));
  }
}

const checked = <Wanted extends Preparation>(wanted: Wanted): Wanted => ({
  ...wanted,
  values: checkedValues(wanted.values ?? {}),
});

function nameOf([first, ...rest]: TokenDocument[]): string {
  if (!first) return "";
  return rest.length === 0 ? first.name : (ownName(first) ?? first.baseActor?.name ?? first.name);
}

export const rosterTools: Pick<ActorTools, "kinds" | "prepare" | "addTokens"> = {
  kinds: (scene) =>
    [...byKind(game.scenes.get(scene))].map(([id, tokens]) => ({
      id,
      name: nameOf(tokens),
      tokens: tokens.map((token) => token.id ?? ""),
    })),

  async prepare(id, changes, toActor) {
    const scene = sceneOf(id);
    const valid = changes.map(([kind, wanted]) => [kind, checked(wanted)] as const);
    return edit(async (edits) => {
      for (const [kind, wanted] of valid) {
        await changeKind(edits, scene, byKind(scene).get(kind) ?? [], wanted, toActor);
      }
    });
  },

  async addTokens(id, newcomers) {
    const scene = sceneOf(id);
    const valid = newcomers.map(checked);
    return edit(async (edits) => {
      for (const newcomer of valid) await addTokens(edits, scene, newcomer);
    });
  },
};
