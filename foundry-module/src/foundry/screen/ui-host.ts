/** Foundry as a `UiHost` for Sidearm's windows. */

import type { Point } from "../../contracts/geometry";
import type { TokenRef, UiHost } from "../../contracts/ui-host";
import { selectedTokens, tokenOn, viewedScene } from "../documents";
import { oncePerBurst } from "../listening";
import { clockOf, combatOn } from "../read/combat";
import { centerOf, SceneScale } from "../read/grid";
import { sheetSetting, userPreferences } from "../storage/settings";
import { statusesOf } from "../systems/statuses";
import { openFrame } from "./frames";
import { notify } from "./i18n";
import { mapView } from "./map-view";
import { showAreas, showLines, showPlan } from "./overlay";
import { pickPoint } from "./picking";
import { namesOn } from "./token-names";
import { selectedWalls } from "./walls";

/** The hooks after which the windows look at the table again. */
const CHANGES = [
  ...(["Token", "Item", "Wall", "AmbientLight", "Combat", "Combatant"] as const).flatMap(
    (kind) => [`create${kind}`, `update${kind}`, `delete${kind}`] as const,
  ),
  "canvasReady",
  "controlToken",
  "controlWall",
  "targetToken",
  "updateActor",
  "deleteActor",
  "createActiveEffect",
  "deleteActiveEffect",
  "updateScene",
] as const;

/** Whether this user knows of a token. A player knows those that they own or can see. */
function isKnown(token: TokenDocument): boolean {
  if (!token.actor) return false;
  return game.user.isGM || token.isOwner || (!token.hidden && (token.object?.visible ?? false));
}

function tokensOf(id: string): TokenRef[] {
  const scene = game.scenes.get(id);
  if (!scene) return [];
  const scale = new SceneScale(scene);
  const nameOf = namesOn(scene);
  return scene.tokens.filter(isKnown).map((token) => ({
    id: token.id ?? "",
    name: nameOf(token),
    center: scale.squares(centerOf(token)),
  }));
}

/** Replaces this user's targets one by one, since v13's types have no call for all at once. */
export function setTargets(ids: string[]): void {
  const keep = { releaseOthers: false };
  for (const token of [...game.user.targets]) {
    if (!ids.includes(token.id)) token.setTarget(false, keep);
  }
  for (const id of ids) canvas.tokens?.get(id)?.setTarget(true, keep);
}

function isOnMap(id: string, point: Point): boolean {
  const scene = game.scenes.get(id);
  if (!scene) return false;
  const { x, y } = new SceneScale(scene).pixels(point);
  return x >= 0 && y >= 0 && x <= scene.dimensions.width && y <= scene.dimensions.height;
}

export async function nextTurn(scene: string): Promise<void> {
  await combatOn(scene)?.nextTurn();
}

export function createUiHost(): UiHost {
  const listeners = new Set<() => void>();
  const tell = () => {
    for (const listener of [...listeners]) listener();
  };
  // Selecting ten tokens is ten hooks, and one change.
  const changed = oncePerBurst(tell, queueMicrotask);
  for (const hook of CHANGES) Hooks.on(hook, changed);
  sheetSetting.onChange(changed);

  return {
    map: mapView,
    openFrame,
    notify,
    scene: () => viewedScene()?.id ?? null,
    tokens: tokensOf,
    clock(id) {
      const scene = game.scenes.get(id);
      return scene ? clockOf(scene) : null;
    },
    nextTurn,
    selected: () => selectedTokens().map(({ id }) => id),
    selectedWalls,
    targeted: () => [...game.user.targets].map(({ id }) => id),
    setTargets,
    statuses(scene, token) {
      const actor = tokenOn(scene, token)?.actor;
      return actor ? statusesOf(actor) : [];
    },
    systemStatuses: () => Object.values(CONFIG.statusEffects).map(({ id }) => id),
    isOnMap,
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    pickPoint,
    showAreas,
    showLines,
    showPlan,
    ...userPreferences,
  };
}
