/** The link between a table and its bridge. See docs/reliability.md for what it promises. */

import { type Client, SidearmError } from "../contracts/client";
import { randomId } from "../contracts/ids";
import type { Table, World } from "../contracts/table";
import { explain, sidearmError } from "./errors";
import { Link } from "./link";
import { Deduplicator } from "./tabs/dedupe";
import type { Call, Result } from "./tabs/messages";

const MAX_ARMORY_BYTES = 1_000_000;

export function createClient(table: Table): Client {
  const link = new Link(table);

  async function call<Made extends Call>(made: Made, id = randomId()): Promise<Result<Made["op"]>> {
    const reason = link.unavailableReason();
    if (reason) throw reason;
    return link.caller.call(id, made);
  }

  const deduplicator = new Deduplicator(table.me.id, (id, order) =>
    call({ op: "act", order, context: table.context() }, id),
  );

  async function asGm<Value>(work: () => Promise<Value>): Promise<Value> {
    if (!table.me.gm) throw sidearmError("gm_only");
    try {
      return await work();
    } catch (error) {
      throw new SidearmError(explain(error));
    }
  }

  async function configure(changes: Parameters<Client["configure"]>[0]): Promise<void> {
    const [world, { settings }] = [table.world(), changes];
    const saved: Partial<World> = { ...changes };
    if (settings === null) saved.catalog = null;
    else if (settings && !describes(world, settings)) {
      saved.catalog = await call({ op: "catalog", settings });
    }
    // The pause ends last, so that nothing can catch up if this tab closes in between.
    const resuming = world.paused && changes.paused === false && world.settings;
    if (resuming && table.scenesWithFacts().length) await call({ op: "resume" });
    await table.saveWorld(saved);
  }

  function readArmory(name: string, bytes: Uint8Array) {
    const { settings } = table.world();
    if (!settings) throw sidearmError("no_ruleset");
    if (bytes.length > MAX_ARMORY_BYTES) throw sidearmError("big_file", { name });
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return call({ op: "armory", ruleset: settings.ruleset, name, content });
  }

  const undoOrAmend =
    (op: "undo" | "amend") =>
    (scene: string, outcome: string, withLater = false) =>
      call({ op, scene, outcome, withLater, context: table.context() });

  link.onLanded = (outcome) => deduplicator.landed(outcome);
  link.start();

  return {
    isGm: table.me.gm,
    status: () => link.status(),
    world: () => table.world(),
    prompts: () => link.prompts,
    words: () => link.words(),
    subscribe(listener) {
      link.listeners.add(listener);
      return () => link.listeners.delete(listener);
    },

    preview: (order, odds = true) => call({ op: "preview", order, odds }),
    act: (order) => deduplicator.submit(order),
    answer: async (action, answers) => void (await call({ op: "answer", action, answers })),
    appeal: async (appeal) => void (await call({ op: "appeal", appeal })),

    pair: (url, code) => asGm(() => link.connection.pair(url, code)),
    unpair: () => asGm(() => link.connection.unpair()),
    address: () => table.pairing()?.url ?? null,
    rulesets: () => link.bridge().rulesets,
    configure: (changes) => asGm(() => configure(changes)),
    readArmory: (name, bytes) => asGm(() => readArmory(name, bytes)),
    rule: async (action, calls, accept) => void (await call({ op: "rule", action, calls, accept })),
    cancel: async (action) => void (await call({ op: "cancel", action })),
    undo: undoOrAmend("undo"),
    amend: undoOrAmend("amend"),
    detail: (outcome) => call({ op: "detail", outcome }),
    decideStale: async (outcome, apply) => void (await call({ op: "decide", outcome, apply })),
  };
}

/** Whether the world's catalog still holds, so that an option can be changed without the bridge. */
function describes({ catalog, settings: old }: World, settings: NonNullable<World["settings"]>) {
  const sameArmory = JSON.stringify(old?.armory) === JSON.stringify(settings.armory);
  return catalog?.id === settings.ruleset && sameArmory;
}
