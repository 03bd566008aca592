/** The scene and actor that the self-check works on, and their removal. */

import { cardsOn } from "../chat/cards";
import { SceneScale } from "../read/grid";
import { actorType } from "../sheets/actor-types";
import { type ActorFlags, isScratch, withFlags } from "../storage/flags";

export interface Scratch {
  scene: Scene;
  actor: Actor;
  /** At squares (1, 1), (5, 1) and (5, 3). */
  linked: TokenDocument;
  copy: TokenDocument;
  other: TokenDocument;
}

export const NAME = "Sidearm self-check";

/** Marks a document as scratch. If this check is cut short, the next one removes it. */
export const scratchFlags = (more: object = {}): object => withFlags({ scratch: true, ...more });

export function made<T>(document: T | null | undefined, what: string): T {
  if (!document) throw new Error(`Foundry made no ${what}`);
  return document;
}

export const actorOf = (token: TokenDocument): Actor => made(token.actor, "token actor");
export const idOf = (token: TokenDocument): string => token.id ?? "";

/** Makes a combat that has not begun, with the tokens in this order. */
export async function scratchCombat(...order: TokenDocument[]): Promise<Combat> {
  const scene = order[0]?.parent?.id;
  const combatants = order.map(({ id, actorId }, place) => {
    return { tokenId: id, actorId, sceneId: scene, initiative: 20 - place };
  });
  return made(await Combat.create({ scene, combatants, ...scratchFlags() }), "combat");
}

/** Copies a real actor, which has whatever its game system needs. A blank one may lack that. */
async function makeActor(model: Actor | null): Promise<Actor> {
  const type = model?.type ?? (await actorType("character"));
  const empty = { facts: [], receipts: [] };
  const own: ActorFlags = { sheet: { values: { hp: 10 } }, state: empty };
  const data = { ...model?.toObject(), type, ...scratchFlags(own), name: NAME, folder: null };
  const unshared = { ...data, ownership: { default: 0 }, effects: [] };
  return made(await Actor.implementation.create(unshared as unknown as Actor.CreateData), "actor");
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
  const others = [game.combats, game.actors, game.macros].flatMap((all) => [...all]);
  for (const document of [...scenes.flatMap(cardsOn), ...others.filter(isScratch), ...scenes]) {
    await document.delete();
  }
}
