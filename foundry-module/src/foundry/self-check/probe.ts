/**
 * What a step of the self-check is made of. To add one, write a function in one of the `Probes`
 * tables, and give its id two lines in `lang/module/`: `check.step.<id>` names it, and
 * `check.means.<id>` says what its failure means for the evening.
 */

import type english from "../../../lang/module/en.json";
import { SidearmError } from "../../contracts/client";
import type { Delivery } from "../../contracts/wire";
import { viewedScene } from "../documents";
import { text } from "../screen/i18n";
import type { Running } from "../screen/running";
import { made, type Scratch } from "./scratch";

/** The ids that the language file has under `check.<Part>`. */
type Ids<
  Part extends string,
  Key = keyof typeof english,
> = Key extends `sidearm.foundry.check.${Part}.${infer Id}` ? Id : never;

export type ProbeId = Ids<"step"> & Ids<"means">;

/** What the dress run's steps leave for those that follow. */
interface Fight {
  tokens?: [shooter: TokenDocument, foe: TokenDocument];
  /** Set once the foe is down. `before` is how both tokens read until then. */
  kill?: { card: ChatMessage; combat: Combat; before: unknown };
}

export type Bench = ReturnType<typeof benchOn>;
export type Probes = Partial<Record<ProbeId, (bench: Bench) => Promise<void> | void>>;

/** Thrown by a step that cannot run in this world. */
export class Skipped extends SidearmError {
  constructor(reason: Ids<"why">) {
    super(text(`check.why.${reason}`));
  }
}

const PATIENCE_MS = 5000;

export function same(what: string, found: unknown, expected: unknown): void {
  const round = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(2)) : value;
  const [got, wanted] = [found, expected].map((value) => JSON.stringify(value, round));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

/** Views the scratch scene, or skips the step where Foundry draws no canvas. */
export async function view(scene: Scene): Promise<void> {
  if (!viewedScene()) throw new Skipped("no_canvas");
  if (!scene.isView) await scene.view();
}

export const drawn = <Drawn>(document: { object: Drawn }) =>
  eventually("drawing", () => viewedScene() && document.object);

export async function eventually<T>(what: string, look: () => T): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const found = look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`${what}: it did not happen`);
}

/** Gives the steps the scratch documents, and the means to read and change them as a fight does. */
export function benchOn({ table, client }: Running, scratch: Scratch) {
  const sceneId = scratch.scene.id ?? "";
  const snapshot = () => made(table.snapshot(sceneId), "snapshot");

  /** Reads a token as the rules would. */
  function seen(token: TokenDocument) {
    const found = snapshot().tokens.find(({ id }) => id === token.id);
    return made(found, "readable token");
  }

  /** Applies a made-up outcome twice over, which must come to the same as once. */
  async function apply(...effects: Delivery["effects"]) {
    const delivery: Delivery = {
      id: null,
      type: "outcome",
      outcome: `self-check-${foundry.utils.randomID()}`,
      scene: sceneId,
      by: null,
      effects,
      card: null,
      gm_card: null,
      kind: "act",
      undoes: [],
      revised: [],
      context: {},
      stale: false,
    };
    for (const write of table.writes(delivery)) await write();
    same("the outcome's receipt", table.begun(delivery), true);
    for (const write of table.writes(delivery)) await write();
  }

  function catalog() {
    const { catalog } = table.world();
    if (!catalog) throw new Skipped("no_ruleset");
    return catalog;
  }

  return { ...scratch, client, sceneId, snapshot, seen, apply, catalog, fight: {} as Fight };
}
