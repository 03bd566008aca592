/** Changes that someone makes by hand, recorded so that they can be taken back. */

import type { Edit } from "../../contracts/sheets";
import { sidearmError } from "../screen/i18n";
import { FORMAT } from "./flags";
import { find } from "./paths";
import { ownFlags } from "./sheet";

type Editable = Actor | Item | TokenDocument;
/** By full path. An object given here must have all its keys, since Foundry merges it. */
type Changes = Record<string, unknown>;

const FLAGS = "flags.sidearm.";

/** Changes to Sidearm's own flags, by their paths below `flags.sidearm`. */
export const flagChanges = (changes: Changes): Changes =>
  Object.fromEntries(Object.entries(changes).map(([path, value]) => [FLAGS + path, value]));

/** A token's flag that it only inherits reads as null, which is what puts that back. */
function storedAt(document: Editable, path: string): unknown {
  const inheritable = document instanceof Actor && path.startsWith(FLAGS);
  const root = inheritable ? { flags: { sidearm: ownFlags(document) } } : document._source;
  return foundry.utils.deepClone(find(root, path)[0]?.value ?? null);
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

async function write(document: Editable, changes: Changes): Promise<void> {
  await (document as Actor).update({ ...changes, [`${FLAGS}version`]: FORMAT } as object);
}

export class Edits implements Edit {
  /** Each gives false if it could not put everything back. */
  readonly #reversals: Array<() => Promise<boolean>> = [];

  async update(document: Editable, wanted: Changes): Promise<void> {
    const { uuid } = document;
    const found = () => fromUuidSync(uuid) as Editable | null;
    const read = (from: Editable, paths: string[]) => paths.map((path) => storedAt(from, path));
    const paths = Object.keys(wanted).filter(
      (path) => !same(storedAt(document, path), wanted[path]),
    );
    if (paths.length === 0) return;
    const before = read(document, paths);
    await write(document, Object.fromEntries(paths.map((path) => [path, wanted[path]])));
    const after = read(found() ?? document, paths);
    this.#reversals.push(async () => {
      const now = found();
      if (!now) return true;
      const untouched = read(now, paths).map((value, index) => same(value, after[index]));
      const restored = paths.map((path, index) => [path, before[index]]);
      await write(now, Object.fromEntries(restored.filter((_, index) => untouched[index])));
      return untouched.every(Boolean);
    });
  }

  created(document: Actor | TokenDocument): void {
    const { uuid } = document;
    this.#reversals.push(async () => {
      const now = fromUuidSync(uuid) as Actor | TokenDocument | null;
      const placed = ({ id, parent }: TokenDocument) => !!parent?.tokens.has(id ?? "");
      // Tokens that were made from it since would be left without an actor.
      if (now instanceof Actor && now.getDependentTokens().some(placed)) return false;
      await now?.delete();
      return true;
    });
  }

  async undo(): Promise<void> {
    let whole = true;
    for (const reverse of this.#reversals.splice(0).reverse()) whole = (await reverse()) && whole;
    if (!whole) throw sidearmError("error.changed_since");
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
