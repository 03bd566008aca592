/** Runs the self-check's steps, and writes a report to paste into a bug. */

import english from "../../../lang/module/en.json";
import manifest from "../../../module.json";
import { SidearmError } from "../../contracts/client";
import type { Text } from "../../contracts/wire";
import { viewedScene } from "../documents";
import { sidearmError } from "../screen/i18n";
import type { Running } from "../screen/running";
import { blindTokens } from "../sheets/sight";
import { sheetFields, sheetValue } from "../sheets/values";
import { DOCUMENT_PROBES } from "./documents";
import { DRESS_RUN, promptOn } from "./dress-run";
import { GUN_PROBES } from "./guns";
import { INTERFACE_PROBES } from "./interface";
import { type Bench, benchOn, type ProbeId, Skipped } from "./probe";
import { build, removeAll } from "./scratch";
import { WALL_PROBES } from "./walls";

/** The documents are tried on a scene that is not being viewed, and the dress run on one that is. */
const PROBES = {
  ...DOCUMENT_PROBES,
  ...GUN_PROBES,
  ...WALL_PROBES,
  ...INTERFACE_PROBES,
  ...DRESS_RUN,
};
const TIMEOUT_MS = 60_000;

export interface ProbeResult {
  id: ProbeId;
  state: "ok" | "failed" | "skipped";
  /** Why it failed or was skipped. A string is in English, as Foundry's own errors are. */
  cause?: Text | string;
}

async function attempt(id: ProbeId, work: () => unknown): Promise<ProbeResult> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(sidearmError("check.why.no_answer")), TIMEOUT_MS);
  try {
    await Promise.race([work(), late]);
    return { id, state: "ok" };
  } catch (error) {
    const cause = error instanceof SidearmError ? error.text : (error as Error).message;
    return { id, state: error instanceof Skipped ? "skipped" : "failed", cause };
  } finally {
    clearTimeout(timer);
  }
}

function checkSight(): void {
  if (!game.scenes.active) throw new Skipped("no_active_scene");
  const names = blindTokens(game.scenes.active).flatMap((one) => one.names);
  if (names.length) throw sidearmError("check.why.blind", { names: names.join(", ") });
}

/** Runs every step. `model` is only read: the steps work on a copy of it. */
export async function runSelfCheck(
  running: Running,
  model: Actor | null,
  onResult: (result: ProbeResult) => void,
): Promise<void> {
  const step = async (id: ProbeId, work: () => unknown) => onResult(await attempt(id, work));
  const viewed = viewedScene();
  let bench: Bench | undefined;
  await step("sight", checkSight);
  await step("build", async () => {
    await removeAll();
    bench = benchOn(running, await build(model));
  });
  for (const [id, probe] of Object.entries(PROBES)) {
    if (bench) await step(id as ProbeId, probe.bind(null, bench));
  }
  await step("remove", async () => {
    try {
      if (viewed && !viewed.isView) await viewed.view();
      // A failed step may have left an action waiting at the bridge.
      const prompt = bench && promptOn(bench);
      if (prompt) await running.client.cancel(prompt.action);
    } finally {
      await removeAll();
    }
  });
}

export const readings = (actor: Actor) =>
  sheetFields().map((field) => ({ field, ...sheetValue({ actor, token: actor.token }, field) }));

/** Leaves a text's values out, since they may be names or addresses. */
const inEnglish = (key: string) =>
  (english as Record<string, string>)[key]?.replace(/\{\w+\}/g, "…") ?? key;

/** Writes the report in English. It names no user, actor, world or address. */
export function bugReport(running: Running, actor: Actor | null, results: ProbeResult[]): string {
  const [ruleset, link] = [running.table.world().settings?.ruleset, running.client.status().state];
  const modules = game.modules.filter(({ id, active }) => active && id !== manifest.id);
  const line = ({ id, state, cause = "" }: ProbeResult) => {
    const why = typeof cause === "string" ? cause : inEnglish(cause.key);
    return `[${state}] ${inEnglish(`sidearm.foundry.check.step.${id}`)}${why && `: ${why}`}`;
  };
  const numbers = (actor ? readings(actor) : []).map(
    ({ field, value, from, path }) =>
      `${field.key} = ${value ?? "?"} (${from}${path ? `: ${path}` : ""})`,
  );
  return [
    `Sidearm ${manifest.version} self-check`,
    `Foundry ${game.version}, system ${game.system.id} ${game.system.version}`,
    `Ruleset: ${ruleset ?? "none"}. Bridge: ${link}. Page: ${location.protocol}`,
    `Browser: ${navigator.userAgent}`,
    `Other modules: ${modules.map(({ id }) => id).join(", ") || "none"}`,
    "",
    ...results.map(line),
    ...(actor ? ["", `An actor of type ${actor.type}:`, ...numbers] : []),
  ].join("\n");
}
