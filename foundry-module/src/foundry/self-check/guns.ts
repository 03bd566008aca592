/** The self-check's steps for a token's own gun sheet, and for guns that are linked to items. */

import { STOCK } from "../../contracts/gear";
import { countOf, quantityOf, withCount } from "../guns/items";
import { whileListening } from "../listening";
import { hostItemsOf } from "../read/host-items";
import { heldBy } from "../read/snapshot";
import { sheets } from "../sheets/sheets";
import { valueAt } from "../storage/paths";
import { ownFlags, storedSheet } from "../storage/sheet";
import { edit, flagChanges } from "../storage/undoable-edits";
import { updateActor, updateDocument } from "../systems/updates";
import { type Probes, Skipped, same } from "./probe";
import { actorOf, idOf, made } from "./scratch";

const GUN = "sidearm-check";

/** Copies a real item, which has whatever its game system needs. A blank one may lack that. */
async function countedItem(actor: Actor, system: object): Promise<Item> {
  const model = actor.items.find((item) => quantityOf(item) !== null);
  const types: string[] = game.documentTypes.Item;
  const type = ["weapon", "item"].find((one) => types.includes(one));
  if (!model && !type) throw new Skipped("no_items");
  const data = { type, ...model?.toObject(), name: GUN, flags: {} };
  foundry.utils.setProperty(data, "system", { ...data.system, ...system });
  const created = await actor.createEmbeddedDocuments("Item", [data as unknown as Item.CreateData]);
  return made(created?.[0], "item");
}

export const GUN_PROBES: Probes = {
  async own_sheet({ actor, copy }) {
    const set = (on: Actor, value: number) =>
      edit((edits) => edits.update(on, flagChanges({ [`sheet.values.${GUN}`]: value })));
    const found = () =>
      [ownFlags(actorOf(copy)).sheet, storedSheet(actorOf(copy))].map(
        (sheet) => sheet?.values?.[GUN] ?? null,
      );
    await set(actor, 1);
    same("inherited", found(), [null, 1]);
    const typed = await set(actorOf(copy), 2);
    same("its own", found(), [2, 2]);
    await typed.undo();
    await set(actor, 3);
    same("inherited again", found(), [null, 3]);
  },

  async echo({ actor, copy }) {
    const heard = new Set<unknown>();
    const note = (_actor: Actor, _changes: object, options: object) =>
      void heard.add(valueAt(options, "sidearmEdit"));
    const mark = (on: Actor, id: string) =>
      updateActor(on, flagChanges({ [`sheet.values.${GUN}`]: id }), { sidearmEdit: id });
    await whileListening("updateActor", note, async () => {
      await mark(actor, "actor");
      await mark(actorOf(copy), "token");
    });
    same("an update's option in its hook", [heard.has("actor"), heard.has("token")], [true, true]);
  },

  async adjectives({ actor, copy, other, sceneId }) {
    await updateActor(actor, { "prototypeToken.prependAdjective": true });
    const { name } = await actor.getTokenDocument({ actorLink: false });
    await other.update({ name: `Angry ${name}` });
    const row = sheets.kinds(sceneId).find(({ tokens }) => tokens.includes(idOf(copy)));
    same("both copies share a row", row?.tokens.includes(idOf(other)), true);
  },

  async linked_item({ copy: giver, other: receiver, seen, apply }) {
    const [from, to] = [idOf(giver), idOf(receiver)];
    const item = await countedItem(actorOf(giver), { quantity: 3 });
    await sheets.link(giver.uuid, GUN, { type: GUN }, item.id, true);
    const resource = STOCK + seen(giver).guns?.[GUN]?.supply;
    const count = seen(giver).sheet[resource];
    if (typeof count !== "number") throw new Error("the item has no quantity");
    await apply({ kind: "resource", token: from, resource, delta: -1, before: count });
    same("quantity", seen(giver).sheet[resource], count - 1);

    const gun = made(seen(giver).guns?.[GUN], "linked gun");
    await apply(
      { kind: "gun", token: from, gun: GUN, value: null, before: gun, ahead_of: null },
      { kind: "gun", token: to, gun: GUN, value: gun, before: null, ahead_of: null },
      { kind: "resource", token: from, resource, delta: 1 - count, before: count - 1 },
      { kind: "resource", token: to, resource, delta: count - 1, before: 0 },
    );
    const held = (token: TokenDocument) => actorOf(token).items.filter(({ name }) => name === GUN);
    same("items held", [held(giver).length, held(receiver).map(quantityOf)], [0, [count - 1]]);
  },

  /** Reads a real actor's attacks, since only the game system can make one whole. */
  async own_attacks({ client, catalog }) {
    const actor = game.actors.find((one) => hostItemsOf(one) !== null);
    if (!actor || client.status().state !== "ready") throw new Skipped("no_attacks");
    const token = { id: GUN, x: 0, y: 0, ...heldBy({ actor, token: null }) };
    const { stat_line: _, ...sheet } = token.sheet;
    const asked = { ruleset: catalog().id, token: { ...token, sheet } };
    const { line } = await client.ask({ type: "get_stat_line", ...asked });
    const isWhole = line.routines.length > 0 && !line.routines.join().includes("+?");
    same("its attacks are read whole", isWhole, true);
  },

  async charges({ actor }) {
    // Four of ten are left, both as D35E and pf1 store that and as dnd5e does.
    const uses = { max: 10, per: "charges", value: 4, spent: 6, recovery: [] };
    const box = await countedItem(actor, { quantity: 1, uses });
    if (!valueAt(box, "system.uses")) throw new Skipped("no_charges");
    const before = countOf(box);
    await updateDocument(box, withCount(box, 3));
    same("charges, before and after one is used", [before, countOf(box)], [4, 3]);
  },
};
