/**
 * Writes what an outcome does to guns. A gun on a sheet changes in its actor's one update. A linked
 * item is a document of its own, so it gets its own receipt, after every actor has been written.
 * Items are created, then updated, then removed, so an interruption can never lose one.
 */

import { gunOrder } from "../../contracts/gun-order";
import type { ChangeResource, Delivery, SetGun, StoreFact } from "../../contracts/wire";
import { carriedBy, fromStored, gunOf, isFactOf, onItem, STOCK, toStored } from "../guns/carried";
import {
  fedBy,
  flaggedItems,
  itemFlags,
  itemState,
  linkOf,
  quantityOf,
  withQuantity,
} from "../guns/items";
import { sidearmError } from "../screen/i18n";
import {
  FORMAT,
  type ItemFlags,
  ownWriteMarker,
  type StoredSheet,
  withFlags,
  withOutcome,
} from "../storage/flags";
import { derivedId } from "../storage/ids";
import { storedSheet } from "../storage/sheet";

type Write = () => Promise<void>;
export type ActorEffect = ChangeResource | StoreFact | SetGun;

/** A gun that changes hands, and the items that go with it. */
interface Handover {
  leaving: SetGun;
  arriving: SetGun | undefined;
  item: Item | null;
  ammunition: Item | null;
}

const actorOf = (scene: Scene, token: string | null): Actor | null =>
  scene.tokens.get(token ?? "")?.actor ?? null;

function handovers(scene: Scene, effects: Delivery["effects"]): Handover[] {
  const changes = effects.filter((one) => one.kind === "gun");
  const arrivals = changes.filter(({ before }) => !before);
  return changes.flatMap((leaving) => {
    const { before, value, gun: id } = leaving;
    const actor = actorOf(scene, leaving.token);
    if (value || !before || !actor) return [];
    const note = before.item ?? null;
    const place = arrivals.findIndex(
      ({ value }) => value?.type === before.type && (value.item ?? null) === note,
    );
    const held = carriedBy(actor).find((one) => one.id === id && (one.gun.item ?? null) === note);
    // A gun on a sheet is gone by the time that its ammunition is moved.
    const supply = held?.supply ?? flaggedItems(actor).find((one) => fedBy(one).includes(id));
    const item = held?.item ?? null;
    const arriving = place < 0 ? undefined : arrivals.splice(place, 1)[0];
    return [{ leaving, arriving, item, ammunition: supply && supply !== item ? supply : null }];
  });
}

/** An actor's share of an outcome, less what is written to its items. */
export function actorsShare(scene: Scene, actor: Actor, own: ActorEffect[], delivery: Delivery) {
  const withItems = handovers(scene, delivery.effects).filter(({ item }) => item);
  const changes = own.filter((one) => one.kind === "gun");
  const arrivesLinked = (one: SetGun) => withItems.some(({ arriving }) => arriving === one);
  const linked = [
    ...carriedBy(actor).flatMap(({ id, item }) => (item ? id : [])),
    ...changes.filter(arrivesLinked).map(({ gun }) => gun),
  ];
  const onSheet = changes.filter(({ gun }) => !linked.includes(gun));
  const guns = fromStored(storedSheet(actor).weapons);
  const order = onSheet.reduce(gunOrder, [...guns.keys()]);
  for (const { gun, value } of onSheet) if (value) guns.set(gun, value);
  const weapons = [...guns]
    .filter(([id]) => order.includes(id))
    .sort(([one], [other]) => order.indexOf(one) - order.indexOf(other))
    .map(([id, gun]) => toStored(id, gun));
  const sheet: StoredSheet = onSheet.length ? { weapons } : {};
  return {
    resources: own
      .filter((one) => one.kind === "resource")
      .filter(({ resource }) => !resource.startsWith(STOCK)),
    facts: own
      .filter((one) => one.kind === "fact")
      .filter((fact) => !linked.some((gun) => isFactOf(gun, fact))),
    sheet,
  };
}

interface ItemChange {
  facts: StoreFact[];
  delta: number;
  flags: ItemFlags;
}

class ItemWrites {
  readonly #creations: Write[] = [];
  readonly #changes = new Map<Item, ItemChange>();
  readonly #removals: Item[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly delivery: Delivery,
  ) {}

  plan(): Write[] {
    const { scene, delivery } = this;
    const onActors = delivery.effects.filter(
      (one) => one.kind === "fact" || one.kind === "resource",
    );
    const moves = (actor: Actor | null, id: string) =>
      delivery.effects
        .filter((one) => one.kind === "gun")
        .filter(({ value, before }) => !(value && before))
        .some((one) => one.gun === id && actorOf(scene, one.token) === actor);
    for (const actor of new Set(onActors.map(({ token }) => actorOf(scene, token)))) {
      for (const { id, item, supply } of actor ? carriedBy(actor) : []) {
        if (moves(actor, id)) continue;
        const { facts, delta } = this.#effectsOn(actor, id);
        if (item && facts.length) this.#change(item).facts.push(...facts);
        if (supply && delta) this.#change(supply).delta += delta;
      }
    }
    for (const handover of handovers(scene, delivery.effects)) {
      this.#arrive(handover);
      this.#leave(handover);
    }
    const updated = [...this.#changes].filter(([item]) => !this.#removals.includes(item));
    return [
      ...this.#creations,
      ...updated.map(
        ([item, change]) =>
          () =>
            this.#update(item, change),
      ),
      ...this.#removals.map((item) => () => this.#remove(item)),
    ];
  }

  #effectsOn(actor: Actor | null, gun: string): Pick<ItemChange, "facts" | "delta"> {
    const facts: StoreFact[] = [];
    let delta = 0;
    for (const effect of this.delivery.effects) {
      if (effect.kind !== "fact" && effect.kind !== "resource") continue;
      if (actorOf(this.scene, effect.token) !== actor) continue;
      if (effect.kind === "fact" && isFactOf(gun, effect)) facts.push(onItem(gun, effect));
      if (effect.kind === "resource" && effect.resource === STOCK + gun) delta += effect.delta;
    }
    return { facts, delta };
  }

  #change(item: Item): ItemChange {
    const change = this.#changes.get(item) ?? { facts: [], delta: 0, flags: {} };
    this.#changes.set(item, change);
    return change;
  }

  #arrive({ arriving, item, ammunition }: Handover): void {
    const actor = arriving && actorOf(this.scene, arriving.token);
    if (!actor || !arriving.value) return;
    const id = arriving.gun;
    const { facts, delta } = this.#effectsOn(actor, id);
    if (item) {
      const counted = itemFlags(item).counted ?? false;
      const flags = { gun: { id, ...gunOf(arriving.value) }, counted };
      this.#create(actor, item, counted ? delta : 1, flags, facts);
    }
    if (!ammunition) return;
    const same = flaggedItems(actor).find((one) => linkOf(one) === linkOf(ammunition));
    if (same) {
      const change = this.#change(same);
      change.delta += delta;
      change.flags.feeds = [...new Set([...fedBy(same), id])];
    } else this.#create(actor, ammunition, delta, { feeds: [id] }, []);
  }

  #leave({ leaving, item, ammunition }: Handover): void {
    const actor = actorOf(this.scene, leaving.token);
    if (!actor) return;
    const { facts, delta } = this.#effectsOn(actor, leaving.gun);
    if (ammunition) {
      const change = this.#change(ammunition);
      change.delta += delta;
      const shared = carriedBy(actor).some(
        ({ id, supply }) => id !== leaving.gun && supply === ammunition,
      );
      const emptied = (quantityOf(ammunition) ?? 0) + change.delta <= 0;
      if (!shared && emptied && !this.#has(ammunition)) this.#removals.push(ammunition);
    }
    if (!item) return;
    // Of a stack of guns, only one is handed over.
    if (itemFlags(item).counted || (quantityOf(item) ?? 1) <= 1) this.#removals.push(item);
    else Object.assign(this.#change(item), { facts, delta: -1, flags: { gun: null } });
  }

  #has(item: Item): boolean {
    return itemState(item).receipts.includes(this.delivery.outcome);
  }

  #create(actor: Actor, model: Item, count: number, flags: ItemFlags, facts: StoreFact[]): void {
    const { outcome } = this.delivery;
    const id = derivedId(`${outcome}/${model.uuid}`);
    this.#creations.push(async () => {
      if (actor.items.has(id)) return;
      const state = withOutcome({ facts: [], receipts: [] }, outcome, facts);
      const data = model.toObject();
      const own = { version: FORMAT, ...flags, link: linkOf(model), state };
      const changes = { _id: id, "flags.sidearm": own, ...withQuantity(model, count) };
      for (const [path, value] of Object.entries(changes)) {
        foundry.utils.setProperty(data, path, value);
      }
      await actor.createEmbeddedDocuments("Item", [data], { keepId: true, ...ownWriteMarker() });
      if (!actor.items.has(id)) throw sidearmError("error.blocked");
    });
  }

  async #update(planned: Item, { facts, delta, flags }: ItemChange): Promise<void> {
    const item = current(planned);
    if (!item || this.#has(item)) return;
    const state = withOutcome(itemState(item), this.delivery.outcome, facts);
    const quantity = delta ? withQuantity(item, (quantityOf(item) ?? 0) + delta) : {};
    await item.update(
      { ...withFlags<ItemFlags>({ ...flags, state }), ...quantity },
      ownWriteMarker(),
    );
    const written = current(item);
    if (written && !this.#has(written)) throw sidearmError("error.blocked");
  }

  async #remove(item: Item): Promise<void> {
    await current(item)?.delete(ownWriteMarker());
    if (current(item)) throw sidearmError("error.blocked");
  }
}

/** An unlinked token may make its items anew whenever it changes. */
const current = (item: Item): Item | undefined => item.actor?.items.get(item.id ?? "");

/** Each is safe to repeat. */
export const itemWrites = (scene: Scene, delivery: Delivery): Write[] =>
  new ItemWrites(scene, delivery).plan();
