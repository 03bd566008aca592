/**
 * Writes what an outcome does to guns. A gun on a sheet changes in its actor's one update. A linked
 * item is a document of its own, so it gets its own receipt, after every actor has been written.
 * Items are created, then updated, then removed, so an interruption can never lose one.
 */

import { gunOrder } from "../../contracts/gun-order";
import type { ChangeResource, Delivery, SetGun, StoreFact } from "../../contracts/wire";
import {
  carriedBy,
  gunOf,
  isFactOf,
  onItem,
  STOCK,
  sheetGuns,
  suppliesOf,
  toStored,
} from "../guns/carried";
import {
  countOf,
  fedBy,
  itemFlags,
  itemState,
  linkOf,
  quantityOf,
  unlinkedLike,
  withCount,
  withQuantity,
} from "../guns/items";
import { subjectIn } from "../read/absent-actors";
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
import { updateDocument } from "../systems/updates";

type Write = () => Promise<void>;
export type ActorEffect = ChangeResource | StoreFact | SetGun;

/** A gun that changes hands, and the item that it is linked to. */
interface Handover {
  leaving: SetGun;
  arriving: SetGun | undefined;
  item: Item | null;
}

const actorOf = (scene: Scene, token: string | null): Actor | null =>
  subjectIn(scene, token)?.actor ?? null;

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
    const arriving = place < 0 ? undefined : arrivals.splice(place, 1)[0];
    return [{ leaving, arriving, item: held?.item ?? null }];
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
  const stored = sheetGuns(actor);
  const guns = [
    ...stored,
    ...onSheet.flatMap(({ gun: id, value }) => (value ? { ...value, id } : [])),
  ];
  const weapons = onSheet
    .reduce(
      gunOrder,
      stored.map(({ id }) => id),
    )
    .flatMap((id) => guns.findLast((gun) => gun.id === id) ?? [])
    .map(toStored);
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
  /** What is added to its bullets or grenades. */
  delta: number;
  /** One gun of its stack leaves. */
  unstacked?: boolean;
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
    const moved = handovers(scene, delivery.effects);
    for (const actor of this.#actors()) {
      for (const { id, item } of carriedBy(actor)) {
        const moves = ({ leaving, arriving }: Handover) =>
          [leaving, arriving].some((one) => one?.gun === id && actorOf(scene, one.token) === actor);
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

  #actors(): Actor[] {
    const tokens = this.delivery.effects.flatMap((one) => ("token" in one ? [one.token] : []));
    return [...new Set(tokens.flatMap((token) => actorOf(this.scene, token) ?? []))];
  }

  #factsOn(actor: Actor, gun: string): StoreFact[] {
    return this.delivery.effects
      .filter((one) => one.kind === "fact")
      .filter((one) => actorOf(this.scene, one.token) === actor && isFactOf(gun, one))
      .map((one) => onItem(gun, one));
  }

  /** What the outcome adds to each of an actor's supplies, by key. */
  #deltas(actor: Actor): Map<string, number> {
    const stocks = this.delivery.effects
      .filter((one) => one.kind === "resource")
      .filter((one) => one.resource.startsWith(STOCK) && actorOf(this.scene, one.token) === actor);
    return new Map(stocks.map(({ resource, delta }) => [resource.slice(STOCK.length), delta]));
  }

  /** Changes the quantity of an actor's supplies, and copies those that come from someone else. */
  #restock(actor: Actor, moved: Handover[]): void {
    const [own, deltas] = [suppliesOf(actor), this.#deltas(actor)];
    const arrivals = moved.flatMap(({ arriving }) =>
      arriving && actorOf(this.scene, arriving.token) === actor ? [arriving] : [],
    );
    for (const key of new Set([...deltas.keys(), ...arrivals.map((one) => one.value?.supply)])) {
      if (!key) continue;
      const delta = deltas.get(key) ?? 0;
      const fed = arrivals.filter(({ value }) => value?.supply === key).map(({ gun }) => gun);
      // An outcome that an earlier release stored names a stock by its gun.
      const held = own.get(key) ?? carriedBy(actor).find(({ id }) => id === key)?.supply;
      const [model] = this.#actors().flatMap((other) => suppliesOf(other).get(key) ?? []);
      // A grenade is its own supply, and arrives as a gun.
      const arrives = model && (delta > 0 || fed.length) && !moved.some((m) => m.item === model);
      const item = held ?? (arrives && unlinkedLike(actor, model));
      if (item) {
        this.#change(item).delta += delta;
        if (!held) this.#change(item).flags.link = key;
        if (fed.length) this.#feed(item, fed);
      } else if (arrives) {
        this.#create(actor, model, withCount(model, delta), { link: key, feeds: fed }, []);
      }
    }
  }

  #feed(ammunition: Item, guns: string[]): void {
    const { flags } = this.#change(ammunition);
    flags.feeds = [...new Set([...(flags.feeds ?? fedBy(ammunition)), ...guns])];
  }

  #change(item: Item): ItemChange {
    const change = this.#changes.get(item) ?? { facts: [], delta: 0, flags: {} };
    this.#changes.set(item, change);
    return change;
  }

  #arrive({ arriving, item }: Handover): void {
    const actor = arriving && actorOf(this.scene, arriving.token);
    if (!actor || !arriving.value || !item) return;
    const counted = itemFlags(item).counted ?? false;
    const link = (counted && arriving.value.supply) || linkOf(item);
    if (counted && suppliesOf(actor).has(link)) return; // The grenades have joined their own stack.
    const flags = { link, gun: { id: arriving.gun, ...gunOf(arriving.value) }, counted };
    const grenades = this.#deltas(actor).get(link) ?? countOf(item) ?? 1;
    const count = counted ? withCount(item, grenades) : withQuantity(item, 1);
    this.#create(actor, item, count, flags, this.#factsOn(actor, arriving.gun));
  }

  #leave({ leaving, arriving, item }: Handover): void {
    const actor = actorOf(this.scene, leaving.token);
    if (!actor) return;
    const ammunition = suppliesOf(actor).get(arriving?.value?.supply ?? "");
    const { gun, counted } = item ? itemFlags(item) : {};
    if (item && gun && !counted && (quantityOf(item) ?? 1) > 1) {
      // The next of the stack is a gun of its own, so that an undo finds this one's id free.
      const id = `${gun.type.slice(0, 58)}-${derivedId(this.delivery.outcome).slice(0, 4)}`;
      if (ammunition) this.#feed(ammunition, [id]);
      const facts = this.#factsOn(actor, leaving.gun);
      Object.assign(this.#change(item), { facts, unstacked: true, flags: { gun: { ...gun, id } } });
      return;
    }
    if (ammunition && ammunition !== item) {
      const shared = carriedBy(actor).some(
        ({ id, supply }) => id !== leaving.gun && supply === ammunition,
      );
      const emptied = (countOf(ammunition) ?? 0) + this.#change(ammunition).delta <= 0;
      if (!shared && emptied && !this.#has(ammunition)) this.#removals.push(ammunition);
    }
    if (item) this.#removals.push(item);
  }

  #has(item: Item): boolean {
    return itemState(item).receipts.includes(this.delivery.outcome);
  }

  #create(actor: Actor, model: Item, count: object, flags: ItemFlags, facts: StoreFact[]): void {
    const { outcome } = this.delivery;
    const id = derivedId(`${outcome}/${model.uuid}`);
    this.#creations.push(async () => {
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
    });
  }

  async #update(planned: Item, { facts, delta, unstacked, flags }: ItemChange): Promise<void> {
    const item = current(planned);
    if (!item || this.#has(item)) return;
    const state = withOutcome(itemState(item), this.delivery.outcome, facts);
    const quantity = {
      ...(delta && withCount(item, (countOf(item) ?? 0) + delta)),
      ...(unstacked && withQuantity(item, (quantityOf(item) ?? 0) - 1)),
    };
    await updateDocument(
      item,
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
