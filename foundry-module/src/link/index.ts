/** The link between a table and its bridge. See docs/reference/reliability.md for what it promises. */

import type { Answer, Call } from "../contracts/calls";
import { type ActionRequest, type Client, SidearmError } from "../contracts/client";
import { actionId, randomId } from "../contracts/ids";
import { sameJson } from "../contracts/json";
import type { Table, World } from "../contracts/table";
import { sidearmError, textOf } from "./errors";
import { basisOf } from "./executor/given-plans";
import { Link } from "./link";
import { fits } from "./tabs/authorize";
import { Deduplicator } from "./tabs/dedupe";

export function createClient(table: Table): Client {
  const link = new Link(table, (outcome) => deduplicator.landed(outcome));

  async function call<Made extends Call>(made: Made, id = randomId()) {
    const reason = link.unavailableReason();
    if (reason) throw reason;
    return link.caller.call(id, made);
  }

  const contextOf = (quiet?: boolean) => ({ ...table.context(), ...(quiet && { quiet }) });

  const deduplicator = new Deduplicator(table.me.id, async (id, request) => {
    const [rulings, context] = [{ calls: request.calls }, contextOf(request.quiet)];
    const result = await call({ type: "act", ...located(request), rulings, context }, id);
    return request.quiet ? { ...result, outcome: actionId(table.me.id, id) } : result;
  });

  async function asGm<Value>(work: () => Promise<Value>): Promise<Value> {
    if (!table.me.gm) throw sidearmError("gm_only");
    return work().catch((error) => Promise.reject(new SidearmError(textOf(error))));
  }

  async function configure(changes: Parameters<Client["configure"]>[0]): Promise<void> {
    const [world, { settings }] = [table.world(), changes];
    const saved: Partial<World> = { ...changes };
    if (settings === null) saved.catalog = null;
    else if (settings && !describes(world, settings)) {
      const { ruleset, armory } = settings;
      saved.catalog = (await call({ type: "get_catalog", ruleset, armory })).catalog;
    }
    // The pause ends last, so that nothing can catch up if this tab closes in between.
    const resuming = world.paused && changes.paused === false && world.settings;
    if (resuming && table.scenesWithFacts().length) await call({ type: "resume" });
    await table.saveWorld(saved);
  }

  const saveAnswers: Client["saveAnswers"] = async (scene, questions, answers) => {
    for (const question of questions.filter(({ key }) => Object.hasOwn(answers, key))) {
      if (!fits(question, answers[question.key])) throw sidearmError("bad_answer");
      await table.saveAnswer(scene, question, answers[question.key] as number | string);
    }
  };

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

    preview: async (request, odds = true) =>
      (await call({ type: "get_preview", ...located(request), odds })).preview,
    previewBasis: (scene) => basisOf(table, scene),
    act: (request) => deduplicator.submit(request),
    answer: async (action, answers) => void (await call({ type: "answer", action, answers })),
    appeal: async (appeal) => void (await call({ type: "appeal", appeal })),

    ask: (query) => call(query) as Promise<Answer<(typeof query)["type"]>>,
    play: (onScene, plan) => call({ type: "play", onScene, plan, context: contextOf() }),
    saveAnswers: (...given) => asGm(() => saveAnswers(...given)),
    pair: (url, code) => asGm(() => link.connection.pair(url, code)),
    unpair: () => asGm(() => link.connection.unpair()),
    address: () => table.pairing()?.url ?? null,
    scenesWithFacts: () => table.scenesWithFacts(),
    rulesets: () => link.bridge().rulesets,
    configure: (changes) => asGm(() => configure(changes)),
    rule: async (action, calls, accept) =>
      void (await call({ type: "proceed", action, rulings: { calls }, accept })),
    cancel: async (action) => void (await call({ type: "cancel", action })),
    undo: (onScene, outcome, quiet) =>
      call({ type: "undo", onScene, outcome, context: contextOf(quiet) }),
    amend: (onScene, outcome) => call({ type: "amend", onScene, outcome }),
    decideStale: async (outcome, apply) => void (await call({ type: "decide", outcome, apply })),
  };
}

function located({ scene, do: verb, by, options }: ActionRequest) {
  return { onScene: scene, action: { do: verb, by, options } };
}

/** Whether the world's catalog still holds, so that an option can be changed without the bridge. */
function describes({ catalog, settings: old }: World, settings: NonNullable<World["settings"]>) {
  return catalog?.id === settings.ruleset && sameJson(old?.armory, settings.armory);
}
