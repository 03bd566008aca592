/** Reports changes to hit points, statuses and guns that something other than Sidearm made. */

import { numberOf } from "../sheets/values";
import { isOurs, rawFlags } from "../storage/flags";
import { find } from "../storage/paths";
import { sheetSetting, worldSetting } from "../storage/settings";
import { hostMap } from "../systems/maps";
import { isOutsideStatus, KEPT_STATUSES } from "../systems/statuses";
import { clockOf } from "./combat";
import { type Emit, eventId } from "./events";
import { overkillOf } from "./overkill";

/** Each actor's hit points as last seen, since Foundry's hooks give only the new value. */
const lastSeen = new Map<string, number | null>();

function hitPoints(token: TokenDocument): number | null {
  try {
    return token.actor && numberOf({ actor: token.actor, token }, "hp");
  } catch {
    return null; // A sheet of a later format is refused when someone acts, with the reason.
  }
}

function note(token: TokenDocument): void {
  if (token.actor) lastSeen.set(token.actor.uuid, hitPoints(token));
}

export function noteHitPoints(scene: Scene): void {
  for (const token of scene.tokens) note(token);
}

/** Notes hit points on the scenes in play only, since reading an actor makes Foundry prepare it. */
function noteScenesInPlay(): void {
  for (const scene of game.scenes) {
    if (scene.active || scene.isView || clockOf(scene)) noteHitPoints(scene);
  }
}

/** Picks the one token that an actor's changes are reported for, even if it has many. */
export function tokenInPlay(actor: Actor): TokenDocument | undefined {
  if (actor.token) return actor.token;
  const rank = ({ id, parent }: TokenDocument) =>
    2 * Number(!!parent && !!clockOf(parent)?.order.includes(id ?? "")) + Number(!!parent?.active);
  const placed = ({ id, parent }: TokenDocument) => !!id && !!parent?.tokens.has(id);
  return actor
    .getDependentTokens({ linked: true })
    .filter(placed)
    .sort((a, b) => rank(b) - rank(a) || (a.uuid < b.uuid ? -1 : 1))[0];
}

function report(emit: Emit, token: TokenDocument, id: string, options = {}): void {
  const action = { id, do: "changed", by: token.id, options };
  emit({ kind: "report", scene: token.parent?.id ?? "", action });
}

function actorChanged(emit: Emit, actor: Actor, changes: object, options: object): void {
  const token = tokenInPlay(actor);
  if (!token) return;
  const [before, now] = [lastSeen.get(actor.uuid), hitPoints(token)];
  note(token);
  if (isOurs(options)) return;
  const id = eventId("changed", options, actor.uuid, now);
  const statusPaths = [KEPT_STATUSES, hostMap().conditions ?? []].flat();
  // An actor not seen before may have been healed: the rules then look at its statuses afresh.
  const changed = before === undefined ? "system" in changes : before !== now;
  const overkill = now === 0 ? overkillOf(actor, changes) : 0;
  const wound = { hp_before: before ?? now, ...(overkill > 0 && { overkill }) };
  if ((changed || overkill > 0) && now !== null) report(emit, token, id, wound);
  else if (statusPaths.some((path) => find(changes, path).length)) report(emit, token, id);
}

function effectChanged(emit: Emit, effect: ActiveEffect, options: object, how: string): void {
  const actor = effect.parent;
  if (!(actor instanceof Actor) || !isOutsideStatus(actor, effect)) return;
  const token = tokenInPlay(actor);
  if (token) report(emit, token, eventId("changed", options, effect.uuid, how));
}

/** Reports that a gun with a state, such as a jam, may have come or gone. A status follows it. */
function gunsChanged(emit: Emit, actor: Actor | null, options: object, what: string): void {
  const token = actor && !isOurs(options) && tokenInPlay(actor);
  if (!token) return;
  const action = { id: eventId("rearmed", options, what), do: "rearmed", by: token.id };
  emit({ kind: "report", scene: token.parent?.id ?? "", action });
}

function watchGuns(emit: Emit): void {
  const itemMoved = (item: Item, options: object) => {
    const hasState = find(rawFlags(item), "state.facts.0").length > 0;
    if (hasState) gunsChanged(emit, item.actor, options, item.uuid);
  };
  Hooks.on("createItem", itemMoved);
  Hooks.on("deleteItem", itemMoved);
  Hooks.on("updateItem", (item, changes, options) => {
    if (find(changes, "flags.sidearm.gun").length) itemMoved(item, options);
  });
  Hooks.on("updateActor", (actor, changes, options) => {
    const both = ["sheet.weapons", "*.facts"].every(
      (path) => find(changes, `flags.sidearm.${path}`).length,
    );
    if (both) gunsChanged(emit, actor, options, actor.uuid);
  });
}

/** Watches in a GM's tab only, since no other can act on a report. */
export function watchOutsideChanges(emit: Emit): void {
  if (!game.user.isGM) return;
  noteScenesInPlay();
  for (const setting of [worldSetting, sheetSetting]) {
    setting.onChange(() => {
      lastSeen.clear();
      noteScenesInPlay();
    });
  }
  Hooks.on("canvasReady", noteScenesInPlay);
  Hooks.on("updateScene", (scene, changes) => void (changes.active && noteHitPoints(scene)));
  Hooks.on("updateCombat", (combat, changes) => {
    if (changes && "round" in changes && combat.round === 1) noteScenesInPlay();
  });
  Hooks.on("createToken", note);
  watchGuns(emit);
  Hooks.on("updateActor", (actor, changes, options) => {
    actorChanged(emit, actor, changes, options);
    // Editing a base actor also changes its unlinked copies, but that is not a wound to report.
    if (actor.isToken || !("system" in changes)) return;
    for (const token of actor.getDependentTokens()) if (token.parent?.active) note(token);
  });
  Hooks.on("createActiveEffect", (effect, options) => effectChanged(emit, effect, options, "on"));
  Hooks.on("deleteActiveEffect", (effect, options) => effectChanged(emit, effect, options, "off"));
  Hooks.on("updateActiveEffect", (effect, changes, options) => {
    if ("disabled" in changes) effectChanged(emit, effect, options, String(changes.disabled));
  });
}
