/** Sorts a scene's tokens into kinds for the roster, changes a kind, and adds tokens. */

import type { ActorTools, KindChange, Preparation, Sheets } from "../../contracts/sheets";
import { holdingsOf } from "../guns/edits";
import { conductOf } from "../read/snapshot";
import { sidearmError } from "../screen/i18n";
import { type Edits, edit, flagChanges } from "../storage/undoable-edits";
import { addCopies } from "./copies";
import { checkedValues, followActor } from "./edits";
import { addNewcomers } from "./newcomers";
import { prepareActor, readBack, tokenFlagsOf } from "./preparation";
import { blindTokens, mendSight } from "./sight";
import { requireGm } from "./subjects";

function sceneOf(id: string): Scene {
  requireGm();
  const scene = game.scenes.get(id);
  if (!scene) throw sidearmError("error.gone");
  return scene;
}

const unnumbered = (name: string): string => name.replace(/\s+[(#]?\d+\)?$/, "");

/**
 * Gives the name of a copy that has one of its own, such as "Guard Sergeant". Foundry's own numbers
 * and adjectives, as in "Angry Guard (2)", do not count.
 */
function ownName({ name, actorLink, baseActor }: TokenDocument): string | null {
  if (actorLink || !baseActor) return null;
  const { prototypeToken } = baseActor;
  const plain = unnumbered(name).toLowerCase();
  const isUsual = [baseActor.name, prototypeToken.name]
    .map((usual) => unnumbered(usual).toLowerCase())
    .some((usual) => plain === usual || (prototypeToken.prependAdjective && plain.endsWith(usual)));
  return isUsual ? null : unnumbered(name);
}

/** Gives the actor whose plain, unlinked copy the token is. */
const copiedFrom = (token?: TokenDocument): Actor | null =>
  token && !token.actorLink && ownName(token) === null ? (token.baseActor ?? null) : null;

function byKind(scene: Scene | undefined): Map<string, TokenDocument[]> {
  const tokens = scene?.tokens.filter(({ actor }) => !!actor) ?? [];
  return Map.groupBy(tokens, (one) => JSON.stringify([one.actorId, one.actorLink, ownName(one)]));
}

async function changeKind(edits: Edits, scene: Scene, change: KindChange, toActor: boolean) {
  const [kind, wanted] = change;
  const tokens = byKind(scene).get(kind) ?? [];
  const [first] = tokens;
  const shared = first?.actorLink ? first.baseActor : toActor && copiedFrom(first);
  const source = first && shared && { actor: shared, token: first };
  const taken = source && (await prepareActor(edits, scene, source, wanted));
  const flags = flagChanges({ ...tokenFlagsOf(wanted) });
  await edits.together(tokens, async (edits, token) => {
    await edits.update(token, flags);
    if (token.actorLink || !token.actor) return;
    const copy = { actor: token.actor, token };
    await (shared ? followActor(edits, copy, wanted) : prepareActor(edits, scene, copy, wanted));
    if (taken) readBack(copy, taken);
  });
  if (shared && toActor) {
    const next = Object.entries(flags).map(([path, value]) => [`prototypeToken.${path}`, value]);
    await edits.update(shared, Object.fromEntries(next));
  }
}

const checked = <Wanted extends Preparation>(wanted: Wanted): Wanted => ({
  ...wanted,
  values: checkedValues(wanted.values ?? {}),
});

function nameOf([first, ...rest]: TokenDocument[]): string {
  if (!first) return "";
  return rest.length === 0 ? first.name : (ownName(first) ?? first.baseActor?.name ?? first.name);
}

/** Makes an edit that adds tokens. */
const adding = (scene: Scene, add: (edits: Edits) => Promise<void>) =>
  edit(async (edits) => {
    const old = new Set(scene.tokens.map(({ id }) => id));
    await add(edits);
    // A token that has given or taken a gun cannot be removed as if it had never been there.
    const added = scene.tokens.filter(({ id }) => !old.has(id));
    edits.dependsOnGuns(() => added.map(({ actor }) => holdingsOf(actor)));
  });

export const rosterTools = {
  actors: () =>
    game.actors.map(({ uuid, name, prototypeToken }) => ({
      sheet: uuid,
      name,
      role: prototypeToken.actorLink ? "character" : "foe",
    })),

  kinds: (scene) =>
    [...byKind(game.scenes.get(scene))].map(([id, tokens]) => ({
      id,
      name: nameOf(tokens),
      tokens: tokens.map((token) => token.id ?? ""),
      conducts: tokens.map(conductOf),
      actor: copiedFrom(tokens[0])?.uuid ?? null,
    })),

  async prepare(id, changes, toActor) {
    const scene = sceneOf(id);
    const valid = changes.map(([kind, wanted]): KindChange => [kind, checked(wanted)]);
    // The kinds of one actor take turns, since a change to it shows on its copies.
    const kinds = byKind(scene);
    const byActor = Map.groupBy(valid, ([kind]) => kinds.get(kind)?.[0]?.actorId);
    return edit((edits) =>
      edits.together(byActor.values(), async (edits, changes) => {
        for (const change of changes) await changeKind(edits, scene, change, toActor);
      }),
    );
  },

  async addTokens(id, newcomers) {
    const scene = sceneOf(id);
    const valid = newcomers.map(checked);
    return adding(scene, (edits) => addNewcomers(edits, scene, valid));
  },

  async addCopies(id, copies) {
    const scene = sceneOf(id);
    return adding(scene, (edits) => addCopies(edits, scene, copies));
  },

  blindTokens: (scene) => blindTokens(game.scenes.get(scene)),
  mendSight: (scene, cause) => edit((edits) => mendSight(edits, sceneOf(scene), cause)),
} satisfies Partial<ActorTools & Sheets>;
