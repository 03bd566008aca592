/**
 * What Sidearm stores on documents. Foundry merges objects and splits their keys at dots, but
 * replaces arrays whole: so whatever can shrink, or has free-form keys, is an array.
 */

import { sameJson } from "../../contracts/json";
import type { Conduct, Scalar } from "../../contracts/sheets";
import type { Gun, Modifier, Text } from "../../contracts/wire";
import { sidearmError } from "../screen/i18n";
import { FORMAT, migrated } from "./migrations";

/** The bridge sends only the latest outcome a second time, so a few ids are enough. */
const RECEIPTS_KEPT = 50;

export interface StoredFact {
  key: string;
  value: string;
  label?: Text | null;
}

export interface State {
  facts: StoredFact[];
  /** The latest outcomes that were written here. */
  receipts: string[];
}

/** A plain gun is its id in the armory. */
export type StoredGun = string | (Gun & { id: string });

export interface StoredSheet {
  values?: Record<string, Scalar | null>;
  weapons?: StoredGun[] | null;
  ammo?: string[] | null;
  modifiers?: Modifier[] | null;
  preset?: { name: string; values: Array<[string, Scalar]> } | null;
}

export interface ActorFlags {
  sheet?: StoredSheet;
  state?: Partial<State>;
  /** An unlinked token sees its base actor's flags under its own, so its state has its own key. */
  tokenState?: Partial<State>;
}

export interface ItemFlags {
  /** The item's id when it was first linked. */
  link?: string;
  /** The key by which outcomes change its quantity. Ammunition of one name shares it. */
  stock?: string;
  /** The gun that this item is. */
  gun?: (Gun & { id: string }) | null;
  /** Its gun uses up the item's own quantity, as grenades do. */
  counted?: boolean;
  /** The ids of the guns for which this item is ammunition. */
  feeds?: string[];
  /** Its gun's rounds and jam, and the outcomes that changed them or the quantity. */
  state?: Partial<State>;
}

export interface TokenFlags extends Partial<Conduct> {
  side?: string | null;
  flatFooted?: boolean | null;
}

export interface SceneFlags extends Partial<State> {
  /** The last outcome that had no card or actor to carry its id in its first write. */
  begun?: string;
  /** Each token's id, with the number that players know it by. A copy of a token has a new id. */
  numbers?: Array<[string, number]>;
}

/** Migrates older flags, and refuses a later Sidearm's, which this one would misread. */
export function checked<T extends object>(stored: unknown): Partial<T> {
  const flags = migrated(stored);
  if (typeof flags !== "object" || flags === null) return {};
  const { version = FORMAT } = flags as { version?: unknown };
  if (version !== FORMAT)
    throw sidearmError("error.newer", { found: String(version), known: FORMAT });
  return flags;
}

type Flagged = { flags: object };

const storedFlags = ({ flags }: Flagged): unknown => (flags as { sidearm?: unknown }).sidearm;

/** Reads a document's flags, migrated if they are older. It does not refuse a later Sidearm's. */
export const rawFlags = <T extends object>(document: Flagged) =>
  migrated(storedFlags(document)) as (Partial<T> & { version?: unknown }) | undefined;

export const flagsOf = <T extends object>(document: Flagged) => checked<T>(storedFlags(document));

/** Whether the self-check made the document. */
export const isScratch = (document: Flagged | undefined): boolean =>
  !!document && rawFlags<{ scratch: true }>(document)?.scratch === true;

/** Makes the part of an update, or of a new document, that sets these flags. */
export const withFlags = <T extends object>(flags: T): object => ({
  flags: { sidearm: { version: FORMAT, ...flags } },
});

/** Marks a write as Sidearm's own, for the hooks on every client. */
export const ownWriteMarker = (): object => ({ sidearm: true });
export const isOurs = (options: object): boolean => "sidearm" in options;

/** Reads a list that may be malformed, since players can write their own actors' flags. */
export const listOf = <T>(stored: T[] | null | undefined): T[] =>
  Array.isArray(stored) ? stored.filter((entry) => entry !== null) : [];

export function normalized(stored: Partial<State> | undefined): State {
  const sound = ({ key, value }: StoredFact) =>
    typeof key === "string" && typeof value === "string";
  return { facts: listOf(stored?.facts).filter(sound), receipts: listOf(stored?.receipts) };
}

export const sceneState = (scene: Scene): State => normalized(flagsOf<SceneFlags>(scene));

export const keptNumbers = (scene: Scene): Map<string, number> =>
  new Map(listOf(flagsOf<SceneFlags>(scene).numbers));

export function actorState(actor: Actor): State {
  const { state, tokenState } = flagsOf<ActorFlags>(actor);
  if (!actor.isToken) return normalized(state);
  // A base actor has a `tokenState` only if it was made from a token.
  const base = actor.token?.baseActor;
  const inherited = base && flagsOf<ActorFlags>(base).tokenState;
  const own = normalized(tokenState);
  return inherited && sameJson(normalized(inherited), own) ? normalized(undefined) : own;
}

export const actorStateFlags = (actor: Actor, state: State): ActorFlags =>
  actor.isToken ? { tokenState: state } : { state };

export const factValues = ({ facts }: State): Record<string, string> =>
  Object.fromEntries(facts.map(({ key, value }) => [key, value]));

/** Gives the state after an outcome has changed these facts. */
export function withOutcome(
  state: State,
  outcome: string,
  changes: Array<{ key: string; value: string | null; label: Text | null }>,
): State {
  const facts = new Map(state.facts.map((fact) => [fact.key, fact]));
  for (const { key, value, label } of changes) {
    if (value === null) facts.delete(key);
    else facts.set(key, label ? { key, value, label } : { key, value });
  }
  return {
    facts: [...facts.values()].sort((a, b) => (a.key < b.key ? -1 : 1)),
    receipts: [...state.receipts, outcome].slice(-RECEIPTS_KEPT),
  };
}
