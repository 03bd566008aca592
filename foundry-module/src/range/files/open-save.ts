/** Opens a scenario or a battle map from the visitor's computer, and saves a scenario there. */

import { type Client, SidearmError } from "../../contracts/client";
import { randomId } from "../../contracts/ids";
import type { Settings, Snapshot } from "../../contracts/wire";
import { downloadScenario } from "../../ui";
import { type Encounter, SCENE } from "../game/game";
import { LANGUAGES, message } from "../i18n";
import { type BattleMap, isBattleMap, readBattleMap } from "./uvtt";

export const MAP_ENDINGS = [".dd2vtt", ".df2vtt", ".uvtt"];
/** In megabytes. A map holds its picture. A scenario must fit one frame to the bridge. */
const [LARGEST_MAP, LARGEST_SCENARIO] = [100, 4];

type OpenedScenario = { encounter: Encounter; steps: number };
export type Opened = { map: BattleMap } | OpenedScenario;

function checkSize(file: File, limit: number): void {
  if (file.size > limit * 2 ** 20) throw new SidearmError(message("file.too_big", { limit }));
}

/** A JSON file may be either kind, so it is told by what it holds. */
async function asBattleMap(file: File): Promise<BattleMap | null> {
  const name = file.name.toLowerCase();
  const named = MAP_ENDINGS.some((ending) => name.endsWith(ending));
  if (!named && !name.endsWith(".json")) return null;
  checkSize(file, LARGEST_MAP);
  const parsed: unknown = await new Response(file).json().catch(() => null);
  if (isBattleMap(parsed)) return readBattleMap(parsed);
  if (named) throw new SidearmError(message("file.no_map"));
  return null;
}

export async function openFile(client: Client, file: File): Promise<Opened> {
  const map = await asBattleMap(file);
  if (map) return { map };
  return openScenario(client, file);
}

export async function openScenario(client: Client, file: File): Promise<OpenedScenario> {
  checkSize(file, LARGEST_SCENARIO);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const reply = await client.ask({ type: "read_scenario", content });
  const words = { title: reply.title || file.name.replace(/\.\w+$/, ""), hint: "", ruleset: "" };
  const encounter = {
    id: randomId(),
    words: Object.fromEntries(Object.keys(LANGUAGES).map((language) => [language, words])),
    snapshot: reply.snapshot as unknown as Snapshot,
    settings: reply.settings as unknown as Settings,
    areas: reply.areas,
    file: reply.steps > 0 ? content : undefined,
  };
  return { encounter, steps: reply.steps };
}

export async function saveScenario(client: Client, title: string): Promise<void> {
  const query = { type: "get_scenario_file", onScene: SCENE, title: title.slice(0, 200) } as const;
  downloadScenario(title, (await client.ask(query)).toml);
}
