/**
 * Writes what an outcome does to guns. A gun on a sheet changes in its actor's one update. A linked
 * item is a document of its own, so it gets its own receipt, after every actor has been written.
 * Items are created, then updated, then removed, so an interruption can never lose one.
 */

import { gunOrder, isFactOf, STOCK } from "../../contracts/gear";
import type { ChangeResource, Delivery, SetGun, StoreFact } from "../../contracts/wire";
import * as carried from "../guns/carried";
import * as items from "../guns/items";
import { actorIn } from "../read/absent-actors";
import { sidearmError } from "../screen/i18n";
import { type ItemFlags, ownWriteMarker, withFlags, withOutcome } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { FORMAT } from "../storage/migrations";
import { updateDocument } from "../systems/updates";
import type { Write } from "./stages";

export type ActorEffect = ChangeResource | StoreFact | SetGun;

/** A gun that changes hands, and the item that it is linked to. */
interface Handover {
  leaving: SetGun;
  arriving: SetGun | undefined;
  item: Item | null;
}

function handovers(scene: Scene, effects: Delivery["effects"]): Handover[] {
  const changes = effects.filter((one) => one.kind === "gun");
  const arrivals = changes.filter(({ before }) => !before);
  return changes.flatMap((leaving) => {
    const { before, value, gun: id } = leaving;
    const actor = actorIn(scene, leaving.token);
    if (value || !before || !actor) return [];
    const note = before.item ?? null;
    const place = arrivals.findIndex(
      ({ value }) => value?.type === before.type && (value.item ?? null) === note,
    );
    const held = carried
      .carriedBy(actor)
      .find((one) => one.id === id && (one.gun.item ?? null) === note);
    const arriving = place < 0 ? undefined : arrivals.splice(place, 1)[0];
    return [{ leaving, arriving, item: held?.item ?? null }];
  });
}

/** Gives an actor's share of an outcome, less what is written to its items. */
export function actorsShare(scene: Scene, actor: Actor, own: ActorEffect[], delivery: Delivery) {
  const withItems = handovers(scene, delivery.effects).filter(({ item }) => item);
  const changes = own.filter((one) => one.kind === "gun");
  const arrivesLinked = (one: SetGun) => withItems.some(({ arriving }) => arriving === one);
  const linked = [
    ...carried.carriedBy(actor).flatMap(({ id, item }) => (item ? id : [])),
    ...changes.filter(arrivesLinked).map(({ gun }) => gun),
  ];
  const onSheet = changes.filter(({ gun }) => !linked.includes(gun));
  const guns = new Map(carried.sheetGuns(actor).map((gun) => [gun.id, gun]));
  const order = onSheet.reduce(gunOrder, [...guns.keys()]);
  for (const { gun: id, value } of onSheet) if (value) guns.set(id, { ...value, id });
  const weapons = order.flatMap((id) => guns.get(id) ?? []).map(carried.toStored);
  const resources = own.filter((one) => one.kind === "resource");
  const facts = own.filter((one) => one.kind === "fact");
  return {
    resources: resources.filter(({ resource }) => !resource.startsWith(STOCK)),
    facts: facts.filter((fact) => !linked.some((gun) => isFactOf(gun, fact))),
    sheet: onSheet.length ? { weapons } : {},
  };
}

interface ItemChange {
  facts: StoreFact[];
  /** What is added to its bullets or grenades. */
  delta: number;
  /** One gun of its stack leaves. */
  unstacked?: boolean;
  flags: ItemFlags;
}

/** Plans the writes to linked items that one outcome needs. */
class ItemWrites {
  readonly #creations: Write[] = [];
  readonly #changes = new Map<Item, ItemChange>();
  readonly #removals: Item[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly delivery: Delivery,
  ) {}

  plan(): Record<"creations" | "updates" | "removals", Write[]> {
    const { scene, delivery } = this;
    const moved = handovers(scene, delivery.effects);
    for (const actor of this.#actors()) {
      for (const { id, item } of carried.carriedBy(actor)) {
        const moves = ({ leaving, arriving }: Handover) =>
          [leaving, arriving].some((one) => one?.gun === id && actorIn(scene, one.token) === actor);
        const facts = item && !moved.some(moves) ? this.#factsOn(actor, id) : [];
        if (item && facts.length) this.#change(item).facts.push(...facts);
      }
      this.#restock(actor, moved);
    }
    for (const handover of moved) {
      this.#arrive(handover);
      this.#leave(handover);
    }
    const updated = [...this.#changes].filter(([item]) => !this.#removals.includes(item));
    const toItem = (item: Item, run: Write["run"]) => ({ to: item.actor?.uuid ?? "", run });
    return {
      creations: this.#creations,
      updates: updated.map(([item, change]) => toItem(item, () => this.#update(item, change))),
      removals: this.#removals.map((item) => toItem(item, () => this.#remove(item))),
    };
  }

  #actors(): Actor[] {
    const tokens = this.delivery.effects.flatMap((one) => ("token" in one ? [one.token] : []));
    return [...new Set(tokens.flatMap((token) => actorIn(this.scene, token) ?? []))];
  }

  #factsOn(actor: Actor, gun: string): StoreFact[] {
    return this.delivery.effects
      .filter((one) => one.kind === "fact")
      .filter((one) => actorIn(this.scene, one.token) === actor && isFactOf(gun, one))
      .map((one) => carried.onItem(gun, one));
  }

  /** Gives what the outcome adds to each of an actor's supplies, by key. */
  #deltas(actor: Actor): Map<string, number> {
    const stocks = this.delivery.effects
      .filter((one) => one.kind === "resource")
      .filter((one) => one.resource.startsWith(STOCK) && actorIn(this.scene, one.token) === actor);
    return new Map(stocks.map(({ resource, delta }) => [resource.slice(STOCK.length), delta]));
  }

  /** Changes the quantity of an actor's supplies, and copies those that come from someone else. */
  #restock(actor: Actor, moved: Handover[]): void {
    const [own, deltas] = [carried.suppliesOf(actor), this.#deltas(actor)];
    const arrivals = moved.flatMap(({ arriving }) =>
      arriving && actorIn(this.scene, arriving.token) === actor ? [arriving] : [],
    );
    for (const key of new Set([...deltas.keys(), ...arrivals.map((one) => one.value?.supply)])) {
      if (!key) continue;
      const delta = deltas.get(key) ?? 0;
      const fed = arrivals.filter(({ value }) => value?.supply === key).map(({ gun }) => gun);
      // An outcome that an earlier release stored names a stock by its gun.
      const held = own.get(key) ?? carried.carriedBy(actor).find(({ id }) => id === key)?.supply;
      const [model] = this.#actors().flatMap((other) => carried.suppliesOf(other).get(key) ?? []);
      // A grenade is its own supply, and arrives as a gun.
      const arrives = model && (delta > 0 || fed.length) && !moved.some((m) => m.item === model);
      const item = held ?? (arrives && items.unlinkedLike(actor, model));
      if (item) {
        this.#change(item).delta += delta;
        if (!held || (own.has(key) && !items.itemFlags(item).gun))
          this.#change(item).flags.stock = key;
        if (fed.length) this.#feed(item, fed);
      } else if (arrives) {
        this.#create(actor, model, items.withCount(model, delta), { stock: key, feeds: fed }, []);
      }
    }
  }

  #feed(ammunition: Item, guns: string[]): void {
    const { flags } = this.#change(ammunition);
    flags.feeds = [...new Set([...(flags.feeds ?? items.fedBy(ammunition)), ...guns])];
  }

  #change(item: Item): ItemChange {
    const change = this.#changes.get(item) ?? { facts: [], delta: 0, flags: {} };
    this.#changes.set(item, change);
    return change;
  }

  #arrive({ arriving, item }: Handover): void {
    const actor = arriving && actorIn(this.scene, arriving.token);
    if (!actor || !arriving.value || !item) return;
    const counted = items.itemFlags(item).counted ?? false;
    const link = (counted && arriving.value.supply) || items.linkOf(item);
    if (counted && carried.suppliesOf(actor).has(link)) return; // The grenades have joined their own stack.
    const flags = { link, gun: { id: arriving.gun, ...carried.gunOf(arriving.value) }, counted };
    const grenades = this.#deltas(actor).get(link) ?? items.countOf(item) ?? 1;
    const count = counted ? items.withCount(item, grenades) : items.withQuantity(item, 1);
    this.#create(actor, item, count, flags, this.#factsOn(actor, arriving.gun));
  }

  #leave({ leaving, arriving, item }: Handover): void {
    const actor = actorIn(this.scene, leaving.token);
    if (!actor) return;
    const ammunition = carried.suppliesOf(actor).get(arriving?.value?.supply ?? "");
    const { gun, counted } = item ? items.itemFlags(item) : {};
    if (item && gun && !counted && (items.quantityOf(item) ?? 1) > 1) {
      // The next of the stack is a gun of its own, so that an undo finds this one's id free.
      const id = `${gun.type.slice(0, 58)}-${derivedId(this.delivery.outcome).slice(0, 4)}`;
      if (ammunition) this.#feed(ammunition, [id]);
      const facts = this.#factsOn(actor, leaving.gun);
      Object.assign(this.#change(item), { facts, unstacked: true, flags: { gun: { ...gun, id } } });
      return;
    }
    if (ammunition && ammunition !== item) {
      const staying = carried.carriedBy(actor).filter(({ id }) => id !== leaving.gun);
      const shared = staying.some(({ supply }) => supply === ammunition);
      const emptied = (items.countOf(ammunition) ?? 0) + this.#change(ammunition).delta <= 0;
      if (!shared && emptied && !this.#has(ammunition)) this.#removals.push(ammunition);
    }
    if (item) this.#removals.push(item);
  }

  #has(item: Item): boolean {
    return items.itemState(item).receipts.includes(this.delivery.outcome);
  }

  #create(actor: Actor, model: Item, count: object, flags: ItemFlags, facts: StoreFact[]): void {
    const { outcome } = this.delivery;
    const id = derivedId(`${outcome}/${model.uuid}`);
    const run = async () => {
      if (actor.items.has(id)) return;
      const state = withOutcome({ facts: [], receipts: [] }, outcome, facts);
      const data = model.toObject();
      const own = { version: FORMAT, ...flags, state };
      const changes = { _id: id, "flags.sidearm": own, ...count };
      for (const [path, value] of Object.entries(changes)) {
        foundry.utils.setProperty(data, path, value);
      }
      await actor.createEmbeddedDocuments("Item", [data], { keepId: true, ...ownWriteMarker() });
      if (!actor.items.has(id)) throw sidearmError("error.blocked");
    };
    this.#creations.push({ to: actor.uuid, run });
  }

  async #update(planned: Item, { facts, delta, unstacked, flags }: ItemChange): Promise<void> {
    const item = current(planned);
    if (!item || this.#has(item)) return;
    const state = withOutcome(items.itemState(item), this.delivery.outcome, facts);
    const quantity = {
      ...(delta && items.withCount(item, (items.countOf(item) ?? 0) + delta)),
      ...(unstacked && items.withQuantity(item, (items.quantityOf(item) ?? 0) - 1)),
    };
    const changes = { ...withFlags<ItemFlags>({ ...flags, state }), ...quantity };
    await updateDocument(item, changes, ownWriteMarker());
    const written = current(item);
    if (written && !this.#has(written)) throw sidearmError("error.blocked");
  }

  async #remove(item: Item): Promise<void> {
    await current(item)?.delete(ownWriteMarker());
    if (current(item)) throw sidearmError("error.blocked");
  }
}

/** Finds an item again, since an unlinked token may make its items anew whenever it changes. */
const current = (item: Item): Item | undefined => item.actor?.items.get(item.id ?? "");

/** Lists an outcome's writes to items. Each is safe to repeat. */
export const itemWrites = (scene: Scene, delivery: Delivery) =>
  new ItemWrites(scene, delivery).plan();
