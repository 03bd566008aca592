/**
 * Writes an outcome exactly once, in stages. Each write of the first carries its id, a change that
 * cannot be repeated shares one update with its receipt, and the scene's receipt closes it.
 */

import type { Delivery, StoreFact } from "../../contracts/wire";
import { type CardHtml, cardRevisions, messageOf, postCard } from "../chat/cards";
import { whileListening } from "../listening";
import { actorIn, subjectIn } from "../read/absent-actors";
import { sidearmError } from "../screen/i18n";
import { assignments, numberOf } from "../sheets/values";
import {
  type ActorFlags,
  actorState,
  actorStateFlags,
  flagsOf,
  ownWriteMarker,
  rawFlags,
  type SceneFlags,
  sceneState,
  withFlags,
  withOutcome,
} from "../storage/flags";
import { find } from "../storage/paths";
import { together } from "../storage/together";
import * as sideEffects from "../systems/side-effects";
import { meansDown, setStatus } from "../systems/statuses";
import { updateActor } from "../systems/updates";
import { placeArea } from "./areas";
import { markDefeated } from "./defeated";
import { type ActorEffect, actorsShare, itemWrites } from "./guns";
import { moveToken } from "./moves";
import { inStages, type Stage, type Write } from "./stages";
import { setWalls } from "./walls";

/** Groups the effects on each actor that is still there, by one of its tokens. */
function byActor(scene: Scene | undefined, { effects }: Delivery): Map<string, ActorEffect[]> {
  const tokens = new Map<Actor, string>();
  const grouped = new Map<string, ActorEffect[]>();
  for (const effect of effects) {
    const onActor = effect.kind === "resource" || effect.kind === "fact" || effect.kind === "gun";
    // The update is also where the statuses that come along with this one are recorded.
    const recorded = effect.kind === "status" && sideEffects.impliesOthers(effect.status);
    if (!(onActor || recorded) || !effect.token) continue;
    const actor = actorIn(scene, effect.token);
    if (!actor) continue;
    const token = tokens.get(actor) ?? effect.token;
    tokens.set(actor, token);
    grouped.set(token, [...(grouped.get(token) ?? []), ...(onActor ? [effect] : [])]);
  }
  return grouped;
}

function actorHas(scene: Scene | undefined, token: string, outcome: string): boolean {
  const actor = actorIn(scene, token);
  return !!actor && actorState(actor).receipts.includes(outcome);
}

async function writeActor(scene: Scene, id: string, delivery: Delivery, effects: ActorEffect[]) {
  const { outcome } = delivery;
  const subject = subjectIn(scene, id);
  if (!subject || actorHas(scene, id, outcome)) return;
  const { actor } = subject;
  const { resources, facts, sheet } = actorsShare(scene, actor, effects, delivery);
  const wanted: Record<string, number> = {};
  for (const { resource, delta, before } of resources) {
    wanted[resource] = (wanted[resource] ?? numberOf(subject, resource) ?? before) + delta;
  }
  const { system, values } = assignments(subject, wanted);
  const flags: ActorFlags = actorStateFlags(actor, withOutcome(actorState(actor), outcome, facts));
  if (sheet.weapons) flags.sheet = sheet;
  if (Object.keys(values).length) flags.sheet = { ...sheet, values };
  const statuses = delivery.effects
    .filter((one) => one.kind === "status")
    .filter((one) => actorIn(scene, one.token) === actor);
  const writesNumbers = Object.keys(system).length > 0;
  const planned = sideEffects.planCorrections(actor, outcome, statuses, writesNumbers);
  const changes = { ...withFlags({ ...flags, ...planned }), ...system };
  // Foundry replaces a list whole, so this write wipes out an edit of guns that lands just before.
  let merged: ActorFlags | undefined;
  const merge = (edited: Actor) => {
    if (!sheet.weapons || edited.uuid !== actor.uuid || actorHas(scene, id, outcome)) return;
    const share = actorsShare(scene, edited, effects, delivery);
    const state = withOutcome(actorState(edited), outcome, share.facts);
    merged = { ...actorStateFlags(edited, state), sheet: share.sheet };
  };
  await whileListening("updateActor", merge, () => updateActor(actor, changes, ownWriteMarker()));
  const written = actorIn(scene, id);
  if (merged && written && actorHas(scene, id, outcome)) {
    await updateActor(written, withFlags(merged), ownWriteMarker());
  }
  // Another module's hook can turn an update down, and Foundry then says nothing.
  if (subjectIn(scene, id) && !actorHas(scene, id, outcome)) throw sidearmError("error.blocked");
}

/** Makes a write to a token's actor, which is left out if the token is gone by then. */
function toActor(scene: Scene, token: string, write: (actor: Actor) => Promise<void>): Write {
  const run = async () => {
    const actor = actorIn(scene, token);
    if (actor) await write(actor);
  };
  return { to: actorIn(scene, token)?.uuid ?? token, run };
}

/** Lists the actors' updates. One waits for its unlinked copies, which may inherit its numbers. */
function actorUpdates(scene: Scene, delivery: Delivery): Write[][] {
  const due = [...byActor(scene, delivery)].filter(
    ([id]) => !actorHas(scene, id, delivery.outcome),
  );
  const actors = due.map(([id]) => actorIn(scene, id));
  const copied = new Set(actors.map((actor) => actor?.token?.baseActor?.uuid));
  const all = due.map(([id, own]) =>
    toActor(scene, id, () => writeActor(scene, id, delivery, own)),
  );
  return [all.filter(({ to }) => !copied.has(to)), all.filter(({ to }) => copied.has(to))];
}

/** Lists the writes of statuses and moves. Each is safe to repeat. */
function repeatable(scene: Scene, { effects }: Delivery): Write[] {
  const walls = effects.filter((effect) => effect.kind === "wall");
  return effects.flatMap((effect): Write | Write[] => {
    switch (effect.kind) {
      case "wall":
        return effect === walls[0] ? { to: "walls", run: () => setWalls(scene, walls) } : [];
      case "status":
        return toActor(scene, effect.token, (one) => setStatus(one, effect.status, effect.active));
      case "move": {
        // An unlinked actor is stored in its token.
        const to = actorIn(scene, effect.token)?.uuid ?? effect.token;
        return { to, run: () => moveToken(scene, effect) };
      }
      default:
        return [];
    }
  });
}

/** Lists the writes that take back the game system's own statuses. Each is safe to repeat. */
function corrections(scene: Scene, delivery: Delivery): Write[] {
  const written = sideEffects.hasSideEffects() ? [...byActor(scene, delivery).keys()] : [];
  const correct = (actor: Actor) => sideEffects.applyCorrections(actor, delivery.outcome);
  return written.map((id) => toActor(scene, id, correct));
}

/** Lists the writes that depend on where tokens stand and who is down. Each is safe to repeat. */
function areasAndMarks(scene: Scene, { effects, card, gm_card }: Delivery): Write[] {
  const areas = effects
    .filter((one) => one.kind === "area")
    .map((one) => ({ to: one.area, run: () => placeArea(scene, one, !card && !!gm_card) }));
  const downOrUp = effects
    .filter((one) => one.kind === "status")
    .filter((one) => meansDown(one.status));
  const run = () => markDefeated(downOrUp.flatMap((one) => actorIn(scene, one.token) ?? []));
  return downOrUp.length ? [...areas, { to: "combats", run }] : areas;
}

async function closeOnScene(scene: Scene, outcome: string, facts: StoreFact[]): Promise<void> {
  const state = sceneState(scene);
  if (state.receipts.includes(outcome)) return;
  await scene.update(withFlags<SceneFlags>(withOutcome(state, outcome, facts)), ownWriteMarker());
  if (!sceneState(scene).receipts.includes(outcome)) throw sidearmError("error.blocked");
}

/** Gives each scene's last receipt, which tells the bridge if the world has gone back to a backup. */
export function lastReceipts(): Record<string, string> {
  const last = (scene: Scene) => find(rawFlags(scene), "receipts.*").at(-1)?.value ?? "";
  return Object.fromEntries(game.scenes.map((scene) => [scene.id, String(last(scene))]));
}

export function begun(delivery: Delivery): boolean {
  const { outcome } = delivery;
  const scene = game.scenes.get(delivery.scene);
  if (messageOf(outcome)) return true;
  if (!scene) return false;
  return (
    flagsOf<SceneFlags>(scene).begun === outcome ||
    sceneState(scene).receipts.includes(outcome) ||
    [...byActor(scene, delivery).keys()].some((token) => actorHas(scene, token, outcome))
  );
}

function sceneStages(scene: Scene, delivery: Delivery, carried: boolean): Stage[] {
  const { outcome } = delivery;
  if (sceneState(scene).receipts.includes(outcome)) return [];
  const stages = actorUpdates(scene, delivery).flatMap(inStages);
  const items = itemWrites(scene, delivery);
  // Each of these lists waits for the whole of the one before it.
  const repeats = [
    items.creations,
    [...items.updates, ...repeatable(scene, delivery)],
    items.removals,
    corrections(scene, delivery),
    areasAndMarks(scene, delivery),
  ].flatMap(inStages);
  if (repeats.length && !carried && !stages.length) {
    stages.push(
      async () => void (await scene.update(withFlags({ begun: outcome }), ownWriteMarker())),
    );
  }
  const facts = delivery.effects.filter((one) => one.kind === "fact").filter(({ token }) => !token);
  stages.push(...repeats, () => closeOnScene(scene, outcome, facts));
  // The scene can be deleted between two stages.
  return stages.map((stage) => async () => (game.scenes.has(delivery.scene) ? stage() : undefined));
}

/** Whether the outcome is a GM's preparation, which posts no card. A player cannot ask for that. */
const isQuiet = ({ context }: Delivery): boolean =>
  context.quiet === true && !!game.users.get(String(context.user))?.isGM;

export function writes(delivery: Delivery, cardHtml: CardHtml): Stage[] {
  const scene = game.scenes.get(delivery.scene);
  const started = begun(delivery);
  // The card comes first, so if anything has landed it did too, even if it was deleted since.
  const needsCard = !started && !isQuiet(delivery) && !!(delivery.card ?? delivery.gm_card);
  const card = async () => (begun(delivery) ? undefined : postCard(delivery, cardHtml));
  const revisions = cardRevisions(delivery, cardHtml);
  const revise = async () => void (await together(revisions, (write) => write()));
  return [
    ...(needsCard ? [card] : []),
    ...(scene ? sceneStages(scene, delivery, started || needsCard) : []),
    ...(revisions.length ? [revise] : []),
  ];
}
