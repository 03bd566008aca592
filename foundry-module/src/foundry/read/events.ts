/** Turns and moves, and whatever may upset an open action, as they reach every client. */

import type { TableEvent } from "../../contracts/table";
import type { Point } from "../../contracts/ui-host";
import { isOurs } from "../store/flags";
import { derivedId } from "../store/ids";
import { clockOf, scenesOf } from "./combat";
import { type Pixel, Ruler } from "./grid";

export type Emit = (event: TableEvent) => void;

/** What the `moveToken` hook is given. A long drag arrives as several, each with its own id. */
export interface Movement {
  id: string;
  method: string;
  origin: Pixel;
  passed: { waypoints: Array<Pixel & { action: string }> };
}

const NOT_WALKED = ["config", "paste", "undo"];
const TELEPORTS = ["displace", "blink"];
const LONGEST_PATH = 2000;

/**
 * An id for what one write did. Foundry stamps each write with a time that every client is told,
 * so all agree on the id, and the same thing happening again gets another.
 */
export function eventId(verb: string, options: object, ...what: unknown[]): string {
  const { modifiedTime = foundry.utils.randomID() } = options as { modifiedTime?: number };
  return `${verb}-${derivedId(JSON.stringify([modifiedTime, ...what]))}`;
}

/** In a combat, a GM who moves a token out of its turn is tidying the map. */
function isTidying(scene: Scene, token: TokenDocument, movement: Movement, user: User): boolean {
  if (NOT_WALKED.includes(movement.method)) return true;
  const clock = clockOf(scene);
  return user.isGM && clock !== null && clock.order[clock.turn] !== token.id;
}

/** The stretches that were walked. A teleport crosses nothing, and ends a stretch. */
function walks(scene: Scene, { origin, passed }: Movement): Point[][] {
  const ruler = new Ruler(scene);
  const stretches = [[ruler.squares(origin)]];
  for (const waypoint of passed.waypoints) {
    const [point, stretch = []] = [ruler.squares(waypoint), stretches.at(-1)];
    if (TELEPORTS.includes(waypoint.action)) stretches.push([point]);
    else if (String(point) !== String(stretch.at(-1))) stretch.push(point);
  }
  return stretches.filter((path) => path.length > 1).map((path) => path.slice(0, LONGEST_PATH));
}

function watchMoves(emit: Emit): void {
  Hooks.on("moveToken", (token, movement, options, user) => {
    const scene = token.parent;
    if (!scene?.id || !token.actor || isOurs(options)) return;
    if (isTidying(scene, token, movement, user)) return;
    for (const [index, path] of walks(scene, movement).entries()) {
      const id = `move-${derivedId(`${token.id}/${movement.id}/${index}`)}`;
      const action = { id, do: "move", by: token.id, options: { path } };
      emit({ kind: "report", scene: scene.id, action });
    }
  });
}

function watchCombats(emit: Emit): void {
  const report = (combat: Combat, options: object, disturbed: boolean) => {
    for (const scene of scenesOf(combat)) {
      if (disturbed) emit({ kind: "disturbed", scene });
      const id = eventId("turn", options, scene, combat.id, combat.round, combat.turn);
      if (combat.started) emit({ kind: "report", scene, action: { id, do: "turn" } });
    }
  };
  Hooks.on("updateCombat", (combat, changes, options) => {
    if (!("round" in changes || "turn" in changes)) return;
    const { direction = 1 } = options as { direction?: number };
    report(combat, options, direction < 0 || !combat.started);
  });
  // Removing whoever is acting begins the next one's turn without changing the turn's number.
  Hooks.on("deleteCombatant", ({ parent }, options) => {
    if (parent?.started) report(parent, options, false);
  });
  Hooks.on("deleteCombat", (combat) => {
    for (const scene of combat.started ? scenesOf(combat) : []) {
      emit({ kind: "disturbed", scene });
      emit({ kind: "combat-ended", scene });
    }
  });
}

export function watchTable(emit: Emit): void {
  watchMoves(emit);
  watchCombats(emit);
  Hooks.on("deleteToken", ({ parent }) => emit({ kind: "disturbed", scene: parent?.id ?? "" }));
  Hooks.on("deleteScene", ({ id }) => emit({ kind: "disturbed", scene: id ?? "" }));
  Hooks.on("userConnected", () => emit({ kind: "people" }));
}
