/**
 * Writes an outcome exactly once. The first write carries its id, a change that cannot be repeated
 * shares one update with its receipt, and the scene's receipt comes last and closes it.
 */

import type { Delivery, MoveToken, StoreFact } from "../../contracts/wire";
import { type CardHtml, cardRevisions, messageOf, postCard } from "../chat/cards";
import { subjectIn } from "../read/absent-actors";
import { SceneScale } from "../read/grid";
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
import * as sideEffects from "../systems/side-effects";
import { meansDown, setStatus } from "../systems/statuses";
import { updateActor } from "../systems/updates";
import { placeArea } from "./areas";
import { markDefeated } from "./defeated";
import { type ActorEffect, actorsShare, itemWrites, type Write } from "./guns";

/** Groups the effects on each actor that is still there, by one of its tokens. */
function byActor(scene: Scene | undefined, { effects }: Delivery): Map<string, ActorEffect[]> {
  const tokens = new Map<Actor, string>();
  const grouped = new Map<string, ActorEffect[]>();
  for (const effect of effects) {
    const onActor = effect.kind === "resource" || effect.kind === "fact" || effect.kind === "gun";
    // The update is also where the statuses that come along with this one are recorded.
    const recorded = effect.kind === "status" && sideEffects.impliesOthers(effect.status);
    if (!(onActor || recorded) || !effect.token) continue;
    const actor = subjectIn(scene, effect.token)?.actor;
    if (!actor) continue;
    const token = tokens.get(actor) ?? effect.token;
    tokens.set(actor, token);
    grouped.set(token, [...(grouped.get(token) ?? []), ...(onActor ? [effect] : [])]);
  }
  return grouped;
}

function actorHas(scene: Scene | undefined, token: string, outcome: string): boolean {
  const actor = subjectIn(scene, token)?.actor;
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
    .filter((one) => subjectIn(scene, one.token)?.actor === actor);
  const writesNumbers = Object.keys(system).length > 0;
  const corrections = sideEffects.planCorrections(actor, outcome, statuses, writesNumbers);
  const changes = { ...withFlags({ ...flags, ...corrections }), ...system };
  await updateActor(actor, changes, ownWriteMarker());
  // Another module's hook can turn an update down, and Foundry then says nothing.
  if (subjectIn(scene, id) && !actorHas(scene, id, outcome)) throw sidearmError("error.blocked");
}

/** Displaces a token, which passes through walls and regions and costs it no movement. */
async function moveToken(scene: Scene, { token: id, to }: MoveToken): Promise<void> {
  const token = scene.tokens.get(id);
  const { x, y } = new SceneScale(scene).pixels(to);
  if (!token || (token._source.x === x && token._source.y === y)) return;
  await token.move({ x, y, action: "displace" }, ownWriteMarker());
}

/** Makes a write to a token's actor, which is left out if the token is gone by then. */
function toActor(scene: Scene, token: string, write: (actor: Actor) => Promise<void>): Write {
  return async () => {
    const actor = subjectIn(scene, token)?.actor;
    if (actor) await write(actor);
  };
}

/** Lists the writes of statuses, areas and moves. Each is safe to repeat. */
function repeatable(scene: Scene, { effects, card, gm_card }: Delivery): Write[] {
  const gmOnly = !card && !!gm_card;
  return effects.flatMap((effect): Write[] => {
    if (effect.kind === "area") return [() => placeArea(scene, effect, gmOnly)];
    if (effect.kind === "move") return [() => moveToken(scene, effect)];
    if (effect.kind !== "status") return [];
    return [
      toActor(scene, effect.token, (actor) => setStatus(actor, effect.status, effect.active)),
    ];
  });
}

/** Lists the writes that follow from the statuses once they are set. Each is safe to repeat. */
function consequences(scene: Scene, delivery: Delivery): Write[] {
  const written = sideEffects.hasSideEffects() ? [...byActor(scene, delivery).keys()] : [];
  const downOrUp = delivery.effects.flatMap((one) =>
    one.kind === "status" && meansDown(one.status) ? [one.token] : [],
  );
  return [
    ...written.map((id) =>
      toActor(scene, id, (actor) => sideEffects.applyCorrections(actor, delivery.outcome)),
    ),
    ...[...new Set(downOrUp)].map((id) => toActor(scene, id, markDefeated)),
  ];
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

function sceneWrites(scene: Scene, delivery: Delivery, carried: boolean): Write[] {
  const { outcome } = delivery;
  if (sceneState(scene).receipts.includes(outcome)) return [];
  const writes: Write[] = [...byActor(scene, delivery)]
    .filter(([token]) => !actorHas(scene, token, outcome))
    .map(([token, effects]) => writeActor.bind(null, scene, token, delivery, effects));
  const repeats = [
    ...itemWrites(scene, delivery),
    ...repeatable(scene, delivery),
    ...consequences(scene, delivery),
  ];
  if (repeats.length && !carried && !writes.length) {
    writes.push(
      async () => void (await scene.update(withFlags({ begun: outcome }), ownWriteMarker())),
    );
  }
  writes.push(...repeats);
  const facts = delivery.effects.filter((one) => one.kind === "fact").filter(({ token }) => !token);
  writes.push(() => closeOnScene(scene, outcome, facts));
  // The scene can be deleted between two writes.
  return writes.map((write) => async () => (game.scenes.has(delivery.scene) ? write() : undefined));
}

/** Whether the outcome is a GM's preparation, which posts no card. A player cannot ask for that. */
const isQuiet = ({ context }: Delivery): boolean =>
  context.quiet === true && !!game.users.get(String(context.user))?.isGM;

export function writes(delivery: Delivery, cardHtml: CardHtml): Write[] {
  const scene = game.scenes.get(delivery.scene);
  const started = begun(delivery);
  // The card comes first, so if anything has landed it did too, even if it was deleted since.
  const needsCard = !started && !isQuiet(delivery) && !!(delivery.card ?? delivery.gm_card);
  const card = async () => (begun(delivery) ? undefined : postCard(delivery, cardHtml));
  return [
    ...(needsCard ? [card] : []),
    ...(scene ? sceneWrites(scene, delivery, started || needsCard) : []),
    ...cardRevisions(delivery, cardHtml),
  ];
}
