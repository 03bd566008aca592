/** Tries each Foundry call that Sidearm relies on, and writes a report to paste into a bug. */

import manifest from "../../../module.json";
import { SidearmError } from "../../contracts/client";
import type { Table, TableEvent } from "../../contracts/table";
import { viewedScene } from "../screen/overlay";
import { sheetFields, sheetValue } from "../sheets/values";
import { scratchListeners } from "../table";
import { DOCUMENT_PROBES } from "./documents";
import { GUN_PROBES } from "./guns";
import { INTERFACE_PROBES } from "./interface";
import { type Bench, Skipped } from "./probe";
import { build, removeAll } from "./scratch";

export interface Step {
  name: string;
  state: "ok" | "failed" | "skipped";
  detail: string;
}

const STEP_TIMEOUT_MS = 60_000;

async function attempt(name: string, work: () => Promise<unknown> | unknown): Promise<Step> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error("Foundry did not answer")), STEP_TIMEOUT_MS);
  try {
    await Promise.race([work(), late]);
    return { name, state: "ok", detail: "" };
  } catch (error) {
    const detail =
      error instanceof SidearmError ? JSON.stringify(error.text) : (error as Error).message;
    return { name, state: error instanceof Skipped ? "skipped" : "failed", detail };
  } finally {
    clearTimeout(timer);
  }
}

/** `model` is only read: the steps work on a copy of it. */
export async function runSelfCheck(
  table: Table,
  model: Actor | null,
  onStep: (step: Step) => void,
): Promise<void> {
  const viewed = viewedScene();
  const heard: TableEvent[] = [];
  const hear = (event: TableEvent) => void heard.push(event);
  let bench: Bench | undefined;
  scratchListeners.add(hear);
  const building = async () => {
    await removeAll();
    bench = { ...(await build(model)), table, heard };
  };
  onStep(await attempt("Building a scratch scene", building));
  for (const [name, probe] of Object.entries({
    ...DOCUMENT_PROBES,
    ...GUN_PROBES,
    ...INTERFACE_PROBES,
  })) {
    if (bench) onStep(await attempt(name, probe.bind(null, bench)));
  }
  const removing = async () => {
    try {
      if (viewed && !viewed.isView) await viewed.view();
    } finally {
      await removeAll();
    }
  };
  onStep(await attempt("Removing the scratch scene", removing));
  scratchListeners.delete(hear);
}

export const readings = (actor: Actor) =>
  sheetFields().map((field) => ({ field, ...sheetValue({ actor, token: actor.token }, field) }));

/** It names no user, actor, world or address. */
export function reportOf(table: Table, link: string, actor: Actor | null, steps: Step[]): string {
  const modules = game.modules.filter(({ id, active }) => active && id !== manifest.id);
  const numbers = (actor ? readings(actor) : []).map(
    ({ field, value, from, path }) =>
      `${field.key} = ${value ?? "?"} (${from}${path ? `: ${path}` : ""})`,
  );
  return [
    `Sidearm ${manifest.version} self-check`,
    `Foundry ${game.version}, system ${game.system.id} ${game.system.version}`,
    `Ruleset: ${table.world().settings?.ruleset ?? "none"}. Bridge: ${link}. Page: ${location.protocol}`,
    `Browser: ${navigator.userAgent}`,
    `Other modules: ${modules.map(({ id }) => id).join(", ") || "none"}`,
    "",
    ...steps.map(({ name, state, detail }) => `[${state}] ${name}${detail && `: ${detail}`}`),
    ...(actor ? ["", `An actor of type ${actor.type}:`, ...numbers] : []),
  ].join("\n");
}
