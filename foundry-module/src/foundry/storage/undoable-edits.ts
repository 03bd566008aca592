/** Changes that someone makes by hand, recorded so that they can be taken back. */

import { SidearmError } from "../../contracts/client";
import { sameJson } from "../../contracts/json";
import { COLLIDED, type Edit } from "../../contracts/sheets";
import { placedTokens } from "../documents";
import { whileListening } from "../listening";
import { sidearmError } from "../screen/i18n";
import { updateDocument } from "../systems/updates";
import { listOf, type StoredFact } from "./flags";
import { FORMAT } from "./migrations";
import { valueAt } from "./paths";
import { ownFlags } from "./sheet";
import { together } from "./together";

type Editable = Actor | Item | TokenDocument | Scene;
/** By full path. An object given here must have all its keys, since Foundry merges it. */
type Update = Record<string, unknown>;

const FLAGS = "flags.sidearm.";

/** Makes changes to Sidearm's own flags, from their paths below `flags.sidearm`. */
export const flagChanges = (changes: Update): Update =>
  Object.fromEntries(Object.entries(changes).map(([path, value]) => [FLAGS + path, value]));

/** Reads a stored value. A flag that a token only inherits reads as null, which puts that back. */
function storedAt(document: Editable, path: string): unknown {
  const inheritable = document instanceof Actor && path.startsWith(FLAGS);
  const root = inheritable ? { flags: { sidearm: ownFlags(document) } } : document._source;
  return foundry.utils.deepClone(valueAt(root, path) ?? null);
}

/** Writes the changes. Returns the values that they replaced, which may have arrived meanwhile. */
async function write(document: Editable, changes: Update): Promise<unknown[]> {
  const read = (from: Editable) => Object.keys(changes).map((path) => storedAt(from, path));
  const mark = { sidearmEdit: foundry.utils.randomID() };
  let latest = read(document);
  let replaced = latest;
  const note = (actor: Actor, _changes: object, options: object) => {
    if (actor.uuid !== document.uuid) return;
    if ((options as Partial<typeof mark>).sidearmEdit === mark.sidearmEdit) replaced = latest;
    else latest = read(actor);
  };
  const versioned: object = { ...changes, [`${FLAGS}version`]: FORMAT };
  await whileListening("updateActor", note, () => updateDocument(document, versioned, { ...mark }));
  return replaced;
}

/**
 * Gives the value that takes a change back, or undefined if it has been changed again. Facts count
 * one by one: a shot from one gun does not keep another's rounds from coming back.
 */
function reverted(path: string, before: unknown, after: unknown, now: unknown): unknown {
  if (sameJson(now, after)) return before;
  if (!path.endsWith(".facts")) return undefined;
  const facts = (list: unknown) => listOf(list as StoredFact[]);
  const under = (list: unknown, key: string) => facts(list).find((fact) => fact.key === key);
  const edited = ({ key }: StoredFact) => !sameJson(under(before, key), under(after, key));
  const own = (list: unknown) => facts(list).filter(edited);
  if (!sameJson(own(now), own(after))) return undefined;
  return [...facts(now).filter((fact) => !edited(fact)), ...own(before)];
}

export class Edits implements Edit {
  /** Each gives false if it could not put everything back. */
  readonly #reversals: Array<() => Promise<boolean>> = [];
  #gunsAreAsLeft = () => true;

  get empty(): boolean {
    return this.#reversals.length === 0;
  }

  async update(document: Editable, wanted: Update): Promise<void> {
    const found = () => fromUuidSync(document.uuid) as Editable | null;
    const read = (from: Editable) => paths.map((path) => storedAt(from, path));
    const paths = Object.keys(wanted).filter(
      (path) => !sameJson(storedAt(document, path), wanted[path]),
    );
    if (paths.length === 0) return;
    const seen = read(document);
    const before = await write(document, Object.fromEntries(paths.map((p) => [p, wanted[p]])));
    const after = read(found() ?? document);
    this.#reversals.push(async () => {
      const now = found();
      if (!now) return true;
      const restored = paths
        .map((path, at) => [path, reverted(path, before[at], after[at], storedAt(now, path))])
        .filter(([, value]) => value !== undefined);
      await write(now, Object.fromEntries(restored));
      return restored.length === paths.length;
    });
    // Foundry replaces a list whole, so this write has wiped out one that was made meanwhile.
    if (before.some((value, at) => Array.isArray(value) && !sameJson(value, seen[at]))) {
      throw new SidearmError({ key: COLLIDED, values: {} });
    }
  }

  /**
   * Refuses to take anything back once `read` gives something else than it does now. Half of a
   * change to guns could copy one, lose one or fill one.
   */
  dependsOnGuns(read: () => unknown): void {
    const left = JSON.stringify(read());
    this.#gunsAreAsLeft = () => JSON.stringify(read()) === left;
  }

  /** Does the work for all at once, and takes it back at once. No two may write to one document. */
  async together<One, Result>(
    all: Iterable<One>,
    work: (edits: Edits, one: One) => Promise<Result>,
  ): Promise<Result[]> {
    const parts = [...all].map((one) => ({ one, edits: new Edits() }));
    const reverse = async () =>
      (await together(parts, ({ edits }) => edits.#reverse())).every(Boolean);
    try {
      return await together(parts, ({ edits, one }) => work(edits, one));
    } finally {
      if (parts.some(({ edits }) => !edits.empty)) this.#reversals.push(reverse);
    }
  }

  createdActor({ uuid }: Actor): void {
    this.#reversals.push(async () => {
      const now = fromUuidSync(uuid) as Actor | null;
      // Tokens that were made from it since would be left without an actor.
      if (now && placedTokens(now).length > 0) return false;
      await now?.delete();
      return true;
    });
  }

  createdTokens(scene: Scene, tokens: TokenDocument[]): void {
    this.#reversals.push(async () => {
      const ids = tokens.flatMap(({ id, uuid }) => (id && fromUuidSync(uuid) ? id : []));
      if (ids.length) await scene.deleteEmbeddedDocuments("Token", ids);
      return true;
    });
  }

  async undo(): Promise<void> {
    if (!this.#gunsAreAsLeft()) throw sidearmError("error.guns_changed");
    if (!(await this.#reverse())) throw sidearmError("error.changed_since");
  }

  async #reverse(): Promise<boolean> {
    let whole = true;
    for (const reverse of this.#reversals.splice(0).reverse()) whole = (await reverse()) && whole;
    return whole;
  }
}

/** Makes several changes as one. If one fails, those before it are taken back. */
export async function edit(work: (edits: Edits) => Promise<unknown>): Promise<Edit> {
  const edits = new Edits();
  try {
    await work(edits);
  } catch (error) {
    await edits.undo().catch(() => {});
    throw error;
  }
  return edits;
}
