/** Reports changes to hit points, statuses and guns that something other than Sidearm made. */

import { placedTokens } from "../documents";
import { numberOf } from "../sheets/values";
import { isOurs, rawFlags } from "../storage/flags";
import { find } from "../storage/paths";
import { sheetSetting, worldSetting } from "../storage/settings";
import { hostMap } from "../systems/maps";
import { isOutsideStatus, KEPT_STATUSES } from "../systems/statuses";
import { clockOf } from "./combat";
import { eventId, report } from "./events";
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
  return placedTokens(actor)
    .filter(({ actorLink }) => actorLink)
    .sort((a, b) => rank(b) - rank(a) || (a.uuid < b.uuid ? -1 : 1))[0];
}

function actorChanged(actor: Actor, changes: object, options: object): void {
  const token = tokenInPlay(actor);
  if (!token) return;
  const [before, now] = [lastSeen.get(actor.uuid), hitPoints(token)];
  note(token);
  if (isOurs(options)) return;
  const action = { id: eventId("changed", options, actor.uuid, now), do: "changed", options: {} };
  const statusPaths = [KEPT_STATUSES, hostMap().conditions ?? []].flat();
  // An actor not seen before may have been healed: the rules then look at its statuses afresh.
  const changed = before === undefined ? "system" in changes : before !== now;
  const overkill = now === 0 ? overkillOf(actor, changes) : 0;
  const wound = { hp_before: before ?? now, ...(overkill > 0 && { overkill }) };
  if ((changed || overkill > 0) && now !== null) report(token, { ...action, options: wound });
  else if (statusPaths.some((path) => find(changes, path).length)) report(token, action);
}

function effectChanged(effect: ActiveEffect, options: object, how: string): void {
  const actor = effect.parent;
  if (!(actor instanceof Actor) || !isOutsideStatus(actor, effect)) return;
  const token = tokenInPlay(actor);
  const id = eventId("changed", options, effect.uuid, how);
  if (token) report(token, { id, do: "changed", options: {} });
}

/** Reports that a gun with a state, such as a jam, may have come or gone. A status follows it. */
function gunsChanged(actor: Actor | null, options: object, what: string): void {
  const token = actor && !isOurs(options) && tokenInPlay(actor);
  if (token) report(token, { id: eventId("rearmed", options, what), do: "rearmed" });
}

function watchGuns(): void {
  const itemMoved = (item: Item, options: object) => {
    const hasState = find(rawFlags(item), "state.facts.0").length > 0;
    if (hasState) gunsChanged(item.actor, options, item.uuid);
  };
  Hooks.on("createItem", itemMoved);
  Hooks.on("deleteItem", itemMoved);
  Hooks.on("updateItem", (item, changes, options) => {
    if (find(changes, "flags.sidearm.gun").length) itemMoved(item, options);
  });
  Hooks.on("updateActor", (actor, changes, options) => {
    const changed = (path: string) => find(changes, `flags.sidearm.${path}`).length > 0;
    if (changed("sheet.weapons") && changed("*.facts")) gunsChanged(actor, options, actor.uuid);
  });
}

/** Watches in a GM's tab only, since no other can act on a report. */
export function watchOutsideChanges(): void {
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
  watchGuns();
  Hooks.on("updateActor", (actor, changes, options) => {
    actorChanged(actor, changes, options);
    // Editing a base actor also changes its unlinked copies, but that is not a wound to report.
    if (actor.isToken || !("system" in changes)) return;
    for (const token of actor.getDependentTokens()) if (token.parent?.active) note(token);
  });
  Hooks.on("createActiveEffect", (effect, options) => effectChanged(effect, options, "on"));
  Hooks.on("deleteActiveEffect", (effect, options) => effectChanged(effect, options, "off"));
  Hooks.on("updateActiveEffect", (effect, changes, options) => {
    if ("disabled" in changes) effectChanged(effect, options, String(changes.disabled));
  });
}
