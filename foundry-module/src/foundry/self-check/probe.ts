/**
 * What a step of the self-check is made of. Steps and reasons for skipping are written in English,
 * for the bug report. The window translates each by finding the same words in `lang/module/`.
 */

import type { Table, TableEvent } from "../../contracts/table";
import type { Delivery } from "../../contracts/wire";
import type { Scratch } from "./scratch";

export interface Bench extends Scratch {
  table: Table;
  /** What was reported from the scratch scene. None of it reaches the bridge. */
  heard: TableEvent[];
}

export type Probes = Record<string, (bench: Bench) => Promise<void> | void>;

/** Thrown by a step that cannot run in this world. */
export class Skipped extends Error {}

const PATIENCE_MS = 5000;

export function same(what: string, found: unknown, expected: unknown): void {
  const round = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(2)) : value;
  const [got, wanted] = [found, expected].map((value) => JSON.stringify(value, round));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

export async function eventually<T>(what: string, look: () => T): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const found = look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`${what}: it did not happen`);
}

/** Applies a made-up outcome twice over, which must come to the same as once. */
export async function apply({ table, scene }: Bench, parts: Partial<Delivery>): Promise<string> {
  const delivery: Delivery = {
    id: null,
    type: "outcome",
    outcome: `self-check-${foundry.utils.randomID()}`,
    scene: scene.id ?? "",
    by: null,
    effects: [],
    card: null,
    gm_card: null,
    kind: "act",
    undoes: [],
    revised: [],
    context: {},
    stale: false,
    ...parts,
  };
  for (const write of table.writes(delivery)) await write();
  same("the outcome's receipt", table.begun(delivery), true);
  for (const write of table.writes(delivery)) await write();
  return delivery.outcome;
}

export function seen({ table, scene }: Bench, token: TokenDocument) {
  const found = table.snapshot(scene.id ?? "")?.tokens.find(({ id }) => id === token.id);
  if (!found) throw new Error("the token is not in the snapshot");
  return found;
}
