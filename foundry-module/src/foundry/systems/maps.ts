/** Game systems as data: where each keeps the numbers of a gun sheet. */

import type { Scalar } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import { evaluate, find, parse, type Subject, sum, toNumber, valueAt } from "../storage/paths";
import { sheetSetting, worldSetting } from "../storage/settings";
import cyberpunkRed from "./maps/cyberpunk-red-core.json";
import d35e from "./maps/D35E.json";
import dnd5e from "./maps/dnd5e.json";
import pf1 from "./maps/pf1.json";
import basic from "./maps/sidearm-basic.json";
import worldbuilding from "./maps/worldbuilding.json";

/** Passes whatever holds one of the given values at each path. */
type Filter = Record<string, Scalar[]>;

/** The actor or some of its items, and in those, the entries of a list. */
interface Search {
  items?: Filter;
  /** Only items with one of these names. */
  named?: string[];
  /** A path with `*`. Other paths say `{each}` for the entry that it finds. */
  each?: string;
  where?: Filter;
}

/** A group of records that the rules are sent as they are. */
export interface Sent extends Search {
  /** The path of each key. Of several, the first that holds a value counts. */
  send: Record<string, string | string[]>;
  /** A record without this key is left out. */
  needs?: string;
  /** By key: the value that the rules assume, and that is therefore left out. */
  usual?: Record<string, Scalar>;
}

/** A reading that a formula cannot express. */
interface Reading {
  formula?: string;
  /** Gives no value unless the actor passes this filter. */
  when?: Filter;
  /** The highest number in any of these places, and at least 0. */
  highest?: Array<Search & { path: string }>;
  /** Whether the actor has an item with one of these names. */
  hasItem?: string[];
  /** Whether anything is in one of these places. */
  any?: Search[];
  /** Takes off what the map gives for another field. */
  less?: string;
  times?: number;
  atLeast?: number;
  /** The system's words for the field's values. */
  means?: Record<string, Scalar>;
}

type Source = string | Reading;

interface HostMap {
  /** By sheet field; the first source that gives a value counts. `*` is for any other `{field}`. */
  fields: Record<string, Source | Source[]>;
  /** By name: what the rules are sent of the actor's items, such as its own attacks. */
  items?: Record<string, Sent>;
  /** The least that the system stores, by field. */
  floors?: Record<string, number>;
  /** Where a resource's maximum is, if it is not the `max` beside its `value`. */
  ceilings?: Record<string, string>;
  /** By a resource's path: the stored number from which the system builds its maximum. */
  maximums?: Record<string, string>;
  /** The types of new actors, if they are not `character` and `npc`. */
  actorTypes?: { character: string; foe: string };
  /** By field: the statuses whose penalties the system has already put into that number. */
  counted?: Record<string, string[]>;
  /** The statuses that the system turns on and off by itself when hit points are written. */
  setByHitPoints?: string[];
  /** By status: another that the system adds with it and never removes. List causes first. */
  implies?: Record<string, string[]>;
  /** The hook that the system calls with an actor, the damage and its update, before writing. */
  damageHook?: string;
  /** How a chat message shows the system's own attacks. */
  attacks?: {
    /** A path with `*` that is true for each attack roll in the message. */
    each: string;
    /** A path that is true if all of its rolls are one attack, as a spell's are. */
    single?: string;
  };
  /** Where the system keeps a true or false for each of its conditions. */
  conditions?: string;
  /** The conditions that the system clears in every update that does not state them again. */
  restated?: string[];
  /** The option with which the system deletes effects that it does not know. */
  sweep?: string;
}

// JSON imports widen to unions with absent keys, which no index signature accepts.
const MAPS = {
  D35E: d35e,
  "cyberpunk-red-core": cyberpunkRed,
  dnd5e,
  pf1,
  "sidearm-basic": basic,
  worldbuilding,
} as unknown as Record<string, HostMap>;

const ANY_SYSTEM: HostMap = { fields: { hp: "bar1" } };

let merged: { catalog: Catalog | null; map: HostMap } | undefined;

/** Gives this game system's map: the module's own, with the ruleset's laid over it. */
export function hostMap(): HostMap {
  const { catalog } = worldSetting.get();
  if (merged?.catalog !== catalog) {
    const own = MAPS[game.system.id] ?? ANY_SYSTEM;
    const given = (catalog?.hosts?.[game.system.id] ?? {}) as Partial<HostMap>;
    merged = { catalog, map: { ...own, ...given, fields: { ...own.fields, ...given.fields } } };
  }
  return merged.map;
}

export function sourcesOf(field: string): Source[] {
  const mapped = sheetSetting.get().paths[field];
  if (mapped) return [mapped];
  const { fields } = hostMap();
  return [fields[field] ?? ANY_SYSTEM.fields[field] ?? fields["*"] ?? []]
    .flat()
    .map((source) => (typeof source === "string" ? source.replace("{field}", field) : source));
}

/** Names a source, for a sheet to show. */
export function sourceName(source: Source): string {
  if (typeof source === "string") return source;
  const [place] = [...(source.highest ?? []), ...(source.any ?? [])];
  const path = place?.each ?? source.highest?.[0]?.path;
  if (path) return place?.items ? `items.${path}` : path;
  const items = source.hasItem ?? Object.values(place?.items ?? {}).flat();
  return source.formula ?? `items: ${items.join(", ")}`;
}

const passes = (holder: unknown, filter: Filter = {}, each = ""): boolean =>
  Object.entries(filter).every(([path, allowed]) =>
    find(holder, path.replace("{each}", each)).some(({ value }) =>
      allowed.includes(value as Scalar),
    ),
  );

/** Whether an item has one of the names, with or without a note, as in "Evasion (Ex)". */
const isNamed = ({ name }: Item, names?: string[]): boolean =>
  names?.some((wanted) => name === wanted || name.startsWith(`${wanted} (`)) ?? true;

/** Finds what is in a place: each document, and the exact path of each of its entries. */
export function entriesAt(actor: Actor, { items, named, each, where }: Search) {
  const fits = (item: Item) => passes(item, items) && isNamed(item, named);
  const holders: Array<Actor | Item> = items || named ? actor.items.filter(fits) : [actor];
  return holders
    .flatMap((holder) =>
      (each ? find(holder, each) : [{ path: "" }]).map(({ path }) => ({ holder, path })),
    )
    .filter(({ holder, path }) => passes(holder, where, path));
}

function highest({ actor }: Subject, places: NonNullable<Reading["highest"]>): number | null {
  const found = places.flatMap((place) =>
    entriesAt(actor, place).flatMap(({ holder, path: each }) => {
      const path = place.path.replace("{each}", each);
      return path.includes("*")
        ? find(holder, path).map(({ value }) => toNumber(value))
        : [sum(parse(path) ?? [], (term) => valueAt(holder, term))];
    }),
  );
  const numbers = found.filter((number) => number !== null);
  return numbers.length > 0 ? Math.max(0, ...numbers) : null;
}

export function readSource(subject: Subject, source: Source): Scalar | null {
  if (typeof source === "string") return evaluate(subject, source);
  const { formula = "", hasItem, less, times = 1, atLeast, means } = source;
  if (!passes(subject.actor, source.when)) return null;
  const places = hasItem ? [{ named: hasItem }] : source.any;
  if (places) return places.some((place) => entriesAt(subject.actor, place).length > 0);
  const value = source.highest ? highest(subject, source.highest) : evaluate(subject, formula);
  if (means) return means[String(value)] ?? null;
  const number = toNumber(value);
  if (number === null) return null;
  if (atLeast !== undefined) return number >= atLeast;
  const [other] = less ? sourcesOf(less) : [];
  const taken = other ? (toNumber(readSource(subject, other)) ?? 0) : 0;
  return Number(((number - taken) * times).toFixed(6));
}
