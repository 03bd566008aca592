/** Reports turns, moves, and whatever may upset an open action, as they reach every client. */

import type { Point } from "../../contracts/geometry";
import type { TableEvent } from "../../contracts/table";
import type { Action } from "../../contracts/wire";
import { isOurs, isScratch } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { worldSetting } from "../storage/settings";
import { liftCoverMark } from "../systems/cover-mark";
import { clockOf, scenesOf } from "./combat";
import { type Pixel, SceneScale } from "./grid";
import { isCarriedByRideable, isVehicleToken, sceneHasRiders } from "./riders";
import { noteTurn } from "./turn-order";

/** What the `moveToken` hook is given. A long drag arrives as several, each with its own id. */
export interface Movement {
  id: string;
  method: string;
  origin: Pixel;
  passed: { waypoints: Array<Pixel & { action: string }> };
}

const NOT_WALKED = ["config", "paste", "undo"];
const LONGEST_PATH = 2000;
/** Some systems reorder the combatants first, and give the turn back in a second update. */
const REORDER_MS = 1000;

const listeners: Array<(event: TableEvent) => void> = [];
export const onEvent = (listener: (event: TableEvent) => void) => void listeners.push(listener);

/** The events on the self-check's scene. They are kept here, and never reach the bridge. */
export const scratchEvents: TableEvent[] = [];

function emit(event: TableEvent): void {
  if ("scene" in event && isScratch(game.scenes.get(event.scene))) scratchEvents.push(event);
  else for (const listener of listeners) listener(event);
}

function emitReport(id: string, action: Action): void {
  const scene = game.scenes.get(id);
  emit({ kind: "report", scene: id, action, ...(scene && { clock: clockOf(scene) }) });
}

/** Reports what a token did, or what happened to it. */
export function report(token: TokenDocument, action: Action): void {
  emitReport(token.parent?.id ?? "", { ...action, by: token.id });
}

/**
 * Makes an id for the event that a write caused. Foundry gives every client the same time for a
 * write, so they all compute the same id, and a repeat of the event gets a different one.
 */
export function eventId(verb: string, options: object, ...what: unknown[]): string {
  const { modifiedTime = foundry.utils.randomID() } = options as { modifiedTime?: number };
  return `${verb}-${derivedId(JSON.stringify([modifiedTime, ...what]))}`;
}

/** Whether a move only tidies the map, as a GM's does in a combat when it is out of turn. */
function isTidying(scene: Scene, token: TokenDocument, movement: Movement, user: User): boolean {
  if (NOT_WALKED.includes(movement.method)) return true;
  const clock = clockOf(scene);
  return user.isGM && clock !== null && clock.order[clock.turn] !== token.id;
}

/** Splits a move into the stretches that were walked. A teleport crosses nothing, and ends one. */
function walks(scene: Scene, { origin, passed }: Movement): Point[][] {
  const scale = new SceneScale(scene);
  const stretches = [[scale.squares(origin)]];
  for (const waypoint of passed.waypoints) {
    const [point, stretch = []] = [scale.squares(waypoint), stretches.at(-1)];
    if (CONFIG.Token.movement.actions[waypoint.action]?.teleport) stretches.push([point]);
    else if (String(point) !== String(stretch.at(-1))) stretch.push(point);
  }
  return stretches.filter((path) => path.length > 1).map((path) => path.slice(0, LONGEST_PATH));
}

function watchMoves(): void {
  Hooks.on("moveToken", (token, movement, options, user) => {
    const scene = token.parent;
    if (!scene?.id || !token.actor || isOurs(options)) return;
    if (isCarriedByRideable(token, options)) return;
    const paths = isTidying(scene, token, movement, user) ? [] : walks(scene, movement);
    if (paths.length === 0 || worldSetting.get().paused) liftCoverMark(token.actor, user);
    const moves: Array<Record<string, unknown>> = paths.map((path) => ({ path }));
    // A vehicle takes its riders along however it was moved.
    if (paths.length === 0 && sceneHasRiders(scene) && isVehicleToken(token)) {
      const scale = new SceneScale(scene);
      const path = [scale.squares(movement.origin), scale.squares(token._source)];
      moves.push({ path, placed: true });
    }
    for (const [index, options] of moves.entries()) {
      const id = `move-${derivedId(`${token.id}/${movement.id}/${index}`)}`;
      report(token, { id, do: "move", options });
    }
  });
}

function watchCombats(): void {
  const reportTurn = (combat: Combat, options: object, disturbed: boolean) => {
    for (const scene of scenesOf(combat)) {
      if (disturbed) emit({ kind: "disturbed", scene });
      const id = eventId("turn", options, scene, combat.id, combat.round, combat.turn);
      if (combat.started) emitReport(scene, { id, do: "turn" });
    }
  };
  for (const combat of game.combats) noteTurn(combat);
  Hooks.on("createCombat", (combat) => void noteTurn(combat));
  // D35E also calls this hook itself, with a combatant or nothing in place of the changes.
  Hooks.on("updateCombat", (combat, changes, options) => {
    if (!changes || !options || !("round" in changes || "turn" in changes)) return;
    const { direction = 1 } = options as { direction?: number };
    noteTurn(combat);
    reportTurn(combat, options, direction < 0 || !combat.started);
  });
  // A change to the combatants can pass the turn on, with no update to the combat.
  const lookAgain = (combat: Combat | null, options: object) => {
    if (combat?.started && game.combats.has(combat.id ?? "") && noteTurn(combat)) {
      reportTurn(combat, options, false);
    }
  };
  // Foundry rebuilds the order only after it has called these hooks.
  Hooks.on("deleteCombatant", ({ parent }, options) => {
    queueMicrotask(() => lookAgain(parent, options));
  });
  Hooks.on("createCombatant", ({ parent }, options) => {
    setTimeout(() => lookAgain(parent, options), REORDER_MS);
  });
  Hooks.on("updateCombatant", ({ parent }, changes, options) => {
    if ("initiative" in changes) setTimeout(() => lookAgain(parent, options), REORDER_MS);
  });
  Hooks.on("deleteCombat", (combat) => {
    for (const scene of combat.started ? scenesOf(combat) : []) {
      emit({ kind: "disturbed", scene });
      emit({ kind: "combat-ended", scene, combat: combat.id ?? "" });
    }
  });
}

export function watchTable(): void {
  watchMoves();
  watchCombats();
  worldSetting.onChange(() => emit({ kind: "world" }));
  Hooks.on("deleteToken", ({ parent }) => emit({ kind: "disturbed", scene: parent?.id ?? "" }));
  Hooks.on("deleteScene", ({ id }) => emit({ kind: "disturbed", scene: id ?? "" }));
  Hooks.on("userConnected", () => emit({ kind: "people" }));
}
