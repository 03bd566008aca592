/** The self-check's steps for a token's own gun sheet, and for guns that are linked to items. */

import { STOCK } from "../guns/carried";
import { quantityOf } from "../guns/items";
import { sheets } from "../sheets/sheets";
import { ownFlags, storedSheet } from "../storage/sheet";
import { edit, flagChanges } from "../storage/undoable-edits";
import { type Probes, Skipped, same } from "./probe";
import { actorOf, idOf, made } from "./scratch";

const GUN = "sidearm-check";

/** Copies a real item, which has whatever its game system needs. A blank one may lack that. */
async function countedItem(actor: Actor): Promise<Item> {
  const model = actor.items.find((item) => quantityOf(item) !== null);
  const types: string[] = game.documentTypes.Item;
  const type = ["weapon", "item"].find((one) => types.includes(one));
  if (!model && !type) throw new Skipped("no_items");
  const data = { type, ...model?.toObject(), name: GUN, flags: {} };
  foundry.utils.setProperty(data, "system.quantity", 3);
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

  async linked_item({ copy: giver, other: receiver, seen, apply }) {
    const [from, to] = [idOf(giver), idOf(receiver)];
    const item = await countedItem(actorOf(giver));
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
};
