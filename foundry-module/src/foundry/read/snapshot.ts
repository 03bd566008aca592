/** A scene as the rules see it. It reads documents only: the GM may be looking at another scene. */

import { type Conduct, TACTICS } from "../../contracts/sheets";
import type { Snapshot, Token } from "../../contracts/wire";
import { levelOf } from "../compat";
import { gearOf } from "../guns/carried";
import { ceilingsOf, countedOf, floorsOf, knownValues } from "../sheets/values";
import { factValues, flagsOf, keptNumbers, sceneState, type TokenFlags } from "../storage/flags";
import type { Subject } from "../storage/paths";
import { storedSheet } from "../storage/sheet";
import { impliedOf } from "../systems/side-effects";
import { statusesOf } from "../systems/statuses";
import { clockOf } from "./combat";
import { gridOf, hexCells, SceneScale } from "./grid";
import { hostItemsOf } from "./host-items";
import { mountOf } from "./riders";
import { wallsAndDoorsOf } from "./walls";

export const SIDES = ["friends", "foes", "neutral"];

const LARGEST = 50;

export function sideOf(token: TokenDocument): string {
  const { side } = flagsOf<TokenFlags>(token);
  if (side && SIDES.includes(side)) return side;
  if (token.disposition === CONST.TOKEN_DISPOSITIONS.NEUTRAL) return "neutral";
  // Foundry makes every new token hostile, even a player's.
  const friendly = token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  return friendly || token.actor?.hasPlayerOwner ? "friends" : "foes";
}

/** Says whether the GM has set the token flat-footed by hand. Null leaves it to the rules. */
export function flatFootedOf(token: TokenDocument): boolean | null {
  const { flatFooted } = flagsOf<TokenFlags>(token);
  return typeof flatFooted === "boolean" ? flatFooted : null;
}

export function conductOf(token: TokenDocument): Conduct {
  const { tactics, flees } = flagsOf<TokenFlags>(token);
  return { tactics: TACTICS.find((known) => known === tactics) ?? null, flees: flees === true };
}

/** Whether players are kept from reading the token's name on the map. */
export function isNameConcealed(token: TokenDocument): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const secret = token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET;
  const shown = !secret && (token.displayName === HOVER || token.displayName === ALWAYS);
  return !shown && !token.actor?.hasPlayerOwner;
}

/** Whether anyone has filled in a sheet. A neutral token's guns do not count: it may be loot. */
function hasGunSheet(token: TokenDocument, actor: Actor): boolean {
  const { values, preset, weapons } = storedSheet(actor);
  const armed = !!weapons?.length && sideOf(token) !== "neutral";
  return armed || !!preset || Object.values(values ?? {}).some((value) => value !== null);
}

function describe(scene: Scene, token: TokenDocument, actor: Actor): Token {
  const { x, y, width, height } = new SceneScale(scene).boxOf(token);
  const held = heldBy({ actor, token });
  return {
    id: token.id ?? "",
    name: token.name.slice(0, 500).toWellFormed(),
    x,
    y,
    width: Math.min(width, LARGEST),
    height: Math.min(height, LARGEST),
    cells: hexCells(scene, token).slice(0, LARGEST ** 2),
    elevation: token._source.elevation,
    level: levelOf(token),
    actor: token.actorLink ? actor.id : null,
    riding: mountOf(token),
    side: sideOf(token),
    number: keptNumbers(scene).get(token.id ?? "") ?? null,
    hidden: token.hidden,
    concealed_name: isNameConcealed(token),
    scenery: !("hp" in held.sheet || hasGunSheet(token, actor)),
    flat_footed: flatFootedOf(token),
    ...conductOf(token),
    ...held,
  };
}

/** Describes the part of a token that is its actor's. */
export function heldBy(subject: Subject) {
  const { actor } = subject;
  const { stocks, ...gear } = gearOf(actor);
  return {
    player: actor.hasPlayerOwner,
    sheet: { ...knownValues(subject), ...stocks },
    floors: floorsOf(subject),
    ceilings: ceilingsOf(subject),
    ...gear,
    host_items: hostItemsOf(actor),
    statuses: statusesOf(actor),
    counted: countedOf(subject),
    implied: impliedOf(actor),
  };
}

export function snapshotOf(scene: Scene): Snapshot {
  const { sceneWidth, sceneHeight, size } = scene.dimensions;
  return {
    scene: scene.id ?? "",
    grid: gridOf(scene),
    // A token with no actor is left out: it has nowhere to keep hit points.
    tokens: scene.tokens.contents.flatMap((token) =>
      token.actor ? [describe(scene, token, token.actor)] : [],
    ),
    bounds: [sceneWidth / size, sceneHeight / size],
    ...wallsAndDoorsOf(scene),
    clock: clockOf(scene),
    facts: factValues(sceneState(scene)),
  };
}
