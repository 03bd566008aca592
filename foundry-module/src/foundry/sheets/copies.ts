/** Places the copies of a token that a rehearsal advises. */

import type { Copy } from "../../contracts/wire";
import { SceneScale } from "../read/grid";
import { sidearmError } from "../screen/i18n";
import { actorState, rawFlags } from "../storage/flags";
import { FORMAT } from "../storage/migrations";
import type { Edits } from "../storage/undoable-edits";
import { setStatus, statusesOf } from "../systems/statuses";

/** Describes a copy. That of a linked token has its actor's numbers of now as its own. */
function copyOf(model: TokenDocument, actor: Actor, scale: SceneScale, copy: Copy) {
  const { _id, delta, ...token } = model.toObject();
  const { system, flags: actorFlags } = actor.toObject();
  const own = model.actorLink ? { system, flags: actorFlags } : delta;
  const flags = own?.flags ?? {};
  const facts = actorState(actor).facts.filter(({ key }) => copy.facts.includes(key));
  const sidearm = { ...rawFlags({ flags }), version: FORMAT, tokenState: { facts, receipts: [] } };
  const fresh = { ...own, flags: { ...flags, sidearm } };
  const data = { ...token, ...scale.pixels(copy.at), actorLink: false, delta: fresh };
  return data as TokenDocument.CreateData;
}

/** Enters the copies in each combat of their model, at its initiative. Deleting them undoes it. */
async function joinCombats(model: TokenDocument, copies: TokenDocument[]): Promise<void> {
  for (const combat of game.combats) {
    const [place] = combat.getCombatantsByToken(model);
    if (!place || (place.sceneId ?? combat.scene?.id) !== model.parent?.id) continue;
    const { initiative, hidden, sceneId } = place;
    const entries = copies.map(({ id, actorId }) => {
      return { tokenId: id, actorId, sceneId, initiative, hidden };
    });
    await combat.createEmbeddedDocuments("Combatant", entries);
  }
}

export async function addCopies(edits: Edits, scene: Scene, all: Copy[]): Promise<void> {
  for (const [id, copies] of Map.groupBy(all, ({ of }) => of)) {
    const model = scene.tokens.get(id);
    const actor = model?.actor;
    if (!model || !actor) throw sidearmError("error.gone");
    const data = copies.map((copy) => copyOf(model, actor, new SceneScale(scene), copy));
    const tokens = (await scene.createEmbeddedDocuments("Token", data)) ?? [];
    edits.createdTokens(scene, tokens);
    for (const copy of tokens.flatMap((token) => token.actor ?? [])) {
      for (const status of statusesOf(copy)) await setStatus(copy, status, false);
    }
    await joinCombats(model, tokens);
  }
}
