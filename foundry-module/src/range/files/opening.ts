/** Opens a scenario or a battle map from the visitor's computer. */

import { type Client, SidearmError } from "../../contracts/client";
import { randomId } from "../../contracts/ids";
import type { Settings, Snapshot, Text } from "../../contracts/wire";
import { base64Of } from "../../ui";
import type { RangeContext } from "../context";
import type { Encounter } from "../game/game";
import { type Ground, groundOf } from "../game/ground";
import { layMap } from "../game/setting-up";
import { LANGUAGES, message } from "../i18n";

export const MAP_ENDINGS = [".dd2vtt", ".df2vtt", ".uvtt"];
/** In megabytes. A map holds its picture. What is sent to the bridge must fit one frame. */
const [LARGEST_MAP, LARGEST_SENT] = [100, 4];
/** By the first letters of a picture in base64. */
const PICTURE_TYPES = { iVBOR: "png", "/9j/": "jpeg", UklGR: "webp" };

/** Says why the bridge, the range or the browser refused. Any other error is a bug, and is thrown. */
export function causeOf(error: unknown): Text {
  if (error instanceof SidearmError) return error.text;
  if (error instanceof DOMException) return message("file.unreadable");
  throw error;
}

function checkSize({ size }: Blob, limit: number): void {
  if (size > limit * 2 ** 20) throw new SidearmError(message("file.too_big", { limit }));
}

export async function openFile(page: RangeContext, file: File): Promise<void> {
  const { game, client, notify } = page;
  try {
    const map = await readMap(client, file);
    if (map) {
      layMap(game, map);
      if (!map.walls.segments?.length) notify("info", message("file.no_walls"));
      return;
    }
    const encounter = await readScenario(client, file);
    if (game.unsaved && !confirm(page.words.t("file.unsaved"))) return;
    await page.open(encounter);
    if (encounter.steps) notify("info", message("file.steps", { count: encounter.steps }));
  } catch (error) {
    notify("error", message("file.refused", { name: file.name, cause: causeOf(error) }));
  }
}

/** Has the bridge read a map's walls, and keeps its picture here. Gives null for a scenario. */
async function readMap(client: Client, file: File): Promise<Ground | null> {
  const name = file.name.toLowerCase();
  const named = MAP_ENDINGS.some((ending) => name.endsWith(ending));
  if (!named && !name.endsWith(".json")) return null;
  checkSize(file, LARGEST_MAP);
  const { image, ...map } = (await new Response(file).json().catch(() => null)) ?? {};
  if (!map.resolution && named) throw new SidearmError(message("file.no_map"));
  if (!map.resolution) return null;
  const content = JSON.stringify(map);
  checkSize(new Blob([content]), LARGEST_SENT);
  const layout = await client.ask({ type: "read_map", name, content });
  const [, type] =
    Object.entries(PICTURE_TYPES).find(([start]) => image?.startsWith?.(start)) ?? [];
  return groundOf(layout, [], type && `data:image/${type};base64,${image}`);
}

export async function readScenario(client: Client, file: File): Promise<Encounter> {
  checkSize(file, LARGEST_SENT);
  const content = await base64Of(file);
  const reply = await client.ask({ type: "read_scenario", content });
  const words = { title: reply.title || file.name.replace(/\.\w+$/, ""), hint: "", ruleset: "" };
  return {
    id: randomId(),
    words: Object.fromEntries(Object.keys(LANGUAGES).map((language) => [language, words])),
    snapshot: reply.snapshot as unknown as Snapshot,
    settings: reply.settings as unknown as Settings,
    has_tracker: reply.has_tracker,
    areas: reply.areas,
    file: content,
    steps: reply.steps,
  };
}
