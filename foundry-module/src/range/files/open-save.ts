/** Opens a scenario or a battle map from the visitor's computer, and saves a scenario there. */

import { type Client, SidearmError } from "../../contracts/client";
import { randomId } from "../../contracts/ids";
import type { Settings, Snapshot } from "../../contracts/wire";
import { downloadScenario } from "../../ui";
import { type Encounter, SCENE } from "../game/game";
import { type Ground, groundOf } from "../game/ground";
import { LANGUAGES, message } from "../i18n";

export const MAP_ENDINGS = [".dd2vtt", ".df2vtt", ".uvtt"];
/** In megabytes. A map holds its picture. What is sent to the bridge must fit one frame. */
const [LARGEST_MAP, LARGEST_SENT] = [100, 4];
/** By the first letters of a picture in base64. */
const PICTURE_TYPES = { iVBOR: "png", "/9j/": "jpeg", UklGR: "webp" };

type OpenedScenario = { encounter: Encounter; steps: number };

function checkSize({ size }: Blob, limit: number): void {
  if (size > limit * 2 ** 20) throw new SidearmError(message("file.too_big", { limit }));
}

/** A JSON file may be a map or a scenario, so it is told by what it holds. */
export async function openFile(
  client: Client,
  file: File,
): Promise<{ map: Ground } | OpenedScenario> {
  const name = file.name.toLowerCase();
  const named = MAP_ENDINGS.some((ending) => name.endsWith(ending));
  if (named || name.endsWith(".json")) {
    checkSize(file, LARGEST_MAP);
    const parsed = await new Response(file).json().catch(() => null);
    if (parsed?.resolution) return { map: await openMap(client, name, parsed) };
    if (named) throw new SidearmError(message("file.no_map"));
  }
  return openScenario(client, file);
}

/** The bridge reads the walls. The picture stays in this browser. */
async function openMap(client: Client, name: string, { image, ...rest }: { image?: unknown }) {
  const content = JSON.stringify(rest);
  checkSize(new Blob([content]), LARGEST_SENT);
  const layout = await client.ask({ type: "read_map", name, content });
  const starts = ([start]: string[]) => typeof image === "string" && image.startsWith(start ?? "");
  const [, type] = Object.entries(PICTURE_TYPES).find(starts) ?? [];
  return groundOf(layout, [], type && `data:image/${type};base64,${image}`);
}

export async function openScenario(client: Client, file: File): Promise<OpenedScenario> {
  checkSize(file, LARGEST_SENT);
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
