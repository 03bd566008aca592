/** The scene and actor that the self-check works on, and their removal. */

import { SceneScale } from "../read/grid";
import { type ActorFlags, isScratch, withFlags } from "../storage/flags";

export interface Scratch {
  scene: Scene;
  actor: Actor;
  /** At squares (1, 1), (5, 1) and (5, 3). */
  linked: TokenDocument;
  copy: TokenDocument;
  other: TokenDocument;
}

const NAME = "Sidearm self-check";

/** Whatever is marked as scratch is removed by the next check too, if this one is cut short. */
export const scratchFlags = (more: object = {}): object => withFlags({ scratch: true, ...more });

export function made<T>(document: T | undefined, what: string): T {
  if (!document) throw new Error(`Foundry made no ${what}`);
  return document;
}

/** A copy of a real actor has whatever its game system needs, which a blank one may lack. */
async function makeActor(model: Actor | null): Promise<Actor> {
  const type = game.documentTypes.Actor.find((one) => one !== "base");
  const empty = { facts: [], receipts: [] };
  const own: ActorFlags = { sheet: { values: { hp: 10 } }, state: empty };
  const data = { type, ...model?.toObject(), ...scratchFlags(own), name: NAME, folder: null };
  const unshared = { ...data, ownership: { default: 0 }, effects: [] };
  return made(await Actor.create(unshared as unknown as Actor.CreateData), "actor");
}

export async function build(model: Actor | null): Promise<Scratch> {
  const actor = await makeActor(model);
  const data = {
    name: NAME,
    // In a world with no active scene, Foundry would activate it and pull the players in.
    active: false,
    navigation: false,
    tokenVision: false,
    width: 1000,
    height: 800,
    padding: 0.25,
    grid: { type: CONST.GRID_TYPES.SQUARE, size: 100, distance: 5, units: "ft" },
    ...scratchFlags(),
  };
  const scene = made(await Scene.create(data), "scene");
  const place = async (x: number, y: number, actorLink: boolean) => {
    const where = { ...new SceneScale(scene).pixels([x, y]), width: 1, height: 1 };
    const token = await actor.getTokenDocument({ ...where, actorLink, hidden: false });
    const created = await scene.createEmbeddedDocuments("Token", [token.toObject()]);
    return made(created?.[0], "token");
  };
  const [linked, copy] = [await place(1, 1, true), await place(5, 1, false)];
  return { scene, actor, linked, copy, other: await place(5, 3, false) };
}

export async function removeAll(): Promise<void> {
  const scenes = game.scenes.filter(isScratch);
  const cards = game.messages.filter(({ flags }) => {
    const { sidearm } = flags as { sidearm?: { scene?: string } };
    return scenes.some(({ id }) => id === sidearm?.scene);
  });
  for (const card of cards) await card.delete();
  for (const combat of game.combats.filter(isScratch)) await combat.delete();
  for (const scene of scenes) await scene.delete();
  for (const actor of game.actors.filter(isScratch)) await actor.delete();
}
