/** Foundry as a `Table`. */

import type { Table } from "../contracts/table";
import type { Question } from "../contracts/wire";
import { announce } from "./api/hooks";
import { onMessage, personOf, send } from "./channel";
import { type CardHtml, guardCards, rollMode } from "./chat/cards";
import { tokenOn } from "./documents";
import { factsOf } from "./guns/carried";
import { begun, lastReceipts, writes } from "./outcomes/writes";
import { absentActors } from "./read/absent-actors";
import { onEvent, watchTable } from "./read/events";
import { noteHitPoints, watchOutsideChanges } from "./read/external-changes";
import { unitOf } from "./read/grid";
import { recordOverkill } from "./read/overkill";
import { snapshotOf } from "./read/snapshot";
import { watchSystemAttacks } from "./read/system-attacks";
import { watchWalls } from "./read/walls";
import { setValues } from "./sheets/sheets";
import { sceneState } from "./storage/flags";
import { pairingSetting, sheetSetting, type Unit, worldSetting } from "./storage/settings";
import { setMakeup } from "./storage/walls";

async function saveAnswer(id: string, question: Question, answer: number | string): Promise<void> {
  const scene = game.scenes.get(id);
  const token = scene?.tokens.get(question.token ?? "");
  if (scene && question.kind === "unit") {
    const unit = unitOf(scene);
    await sheetSetting.change(({ units }) => ({
      units: [...units.filter((known) => known.unit !== unit), { unit, means: answer as Unit }],
    }));
  } else if (scene && question.wall) {
    const chosen = worldSetting.get().catalog?.materials.find(({ id }) => id === answer);
    if (chosen) await setMakeup(scene, [question.wall], { material: chosen.id });
  } else if (token?.actor && question.field && typeof answer === "number") {
    await setValues({ actor: token.actor, token }, { [question.field]: answer });
  }
}

/** Whether a scene holds facts. Only the active one's actors count: reading one prepares it. */
function hasFacts(scene: Scene): boolean {
  const holds = ({ actor }: TokenDocument) => !!actor && factsOf(actor).length > 0;
  return sceneState(scene).facts.length > 0 || (scene.active && scene.tokens.some(holds));
}

export function createTable(cardHtml: CardHtml): Table {
  guardCards();
  watchWalls();
  watchTable();
  watchOutsideChanges();
  watchSystemAttacks();
  recordOverkill();
  const worldId = game.world.id;

  return {
    me: personOf(game.user),
    worldId,
    worldTitle: game.world.title,
    people: () => game.users.filter(({ active }) => active).map(personOf),
    owners(scene, token) {
      const actor = tokenOn(scene, token)?.actor;
      return game.users
        .filter((user) => !user.isGM && !!actor?.testUserPermission(user, "OWNER"))
        .map(({ id }) => id);
    },

    world: () => worldSetting.get(),
    saveWorld: (changes) => worldSetting.change(() => changes),
    pairing: () => (game.user.isGM && pairingSetting.get().worlds[worldId]) || null,
    savePairing: (pairing) =>
      pairingSetting.change(({ worlds }) => ({ worlds: { ...worlds, [worldId]: pairing } })),
    context: () => ({ mode: rollMode(), user: game.user.id }),
    shows: ({ mode = "public", user }, player) =>
      mode === "public" || (mode !== "blind" && user === player.id),

    snapshot(id) {
      const scene = game.scenes.get(id);
      if (!scene) return null;
      noteHitPoints(scene);
      return snapshotOf(scene);
    },
    scenesWithFacts: () => game.scenes.filter(hasFacts).map(({ id }) => id),
    absentActors,
    receipts: lastReceipts,
    saveAnswer,
    begun,
    writes: (delivery) => writes(delivery, cardHtml),

    send,
    onMessage,
    onEvent,
    announce,
  };
}
