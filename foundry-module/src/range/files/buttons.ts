/** Open, Save and Watch, and what follows from each on the page. */

import { html, nothing } from "lit-html";
import { type Client, SidearmError } from "../../contracts/client";
import type { Text } from "../../contracts/wire";
import type { Encounter, Game } from "../game/game";
import { layMap } from "../game/setting-up";
import { message, type RangeWords } from "../i18n";
import { MAP_ENDINGS, openFile, saveScenario } from "./open-save";

const ACCEPTED = [".toml", ".json", ".txt", ...MAP_ENDINGS].join();

export interface Place {
  game: Game;
  client: Client;
  /** Replaces the fight. */
  open(encounter: Encounter): Promise<void>;
  /** Shows the steps of the scenario that it was opened from. */
  watch(encounter: Encounter): Promise<void>;
  notify(level: "info" | "error", text: Text): void;
}

/** Says why the bridge, the range or the browser refused. Any other error is a bug, and is thrown. */
export function causeOf(error: unknown): Text {
  if (error instanceof SidearmError) return error.text;
  if (error instanceof DOMException) return message("file.unreadable");
  throw error;
}

async function open({ game, client, notify, ...place }: Place, file: File, { t }: RangeWords) {
  try {
    const opened = await openFile(client, file);
    if ("map" in opened) {
      layMap(game, opened.map);
      if (!game.ground.walls.segments?.length) notify("info", message("file.no_walls"));
    } else if (!game.unsaved || confirm(t("file.unsaved"))) {
      await place.open(opened.encounter);
      if (opened.steps > 0) notify("info", message("file.steps", { count: opened.steps }));
    }
  } catch (error) {
    notify("error", message("file.refused", { name: file.name, cause: causeOf(error) }));
  }
}

async function save({ game, client, notify }: Place, language: string): Promise<void> {
  try {
    await saveScenario(client, game.title(language));
    game.unsaved = false;
  } catch (error) {
    notify("error", causeOf(error));
  }
}

export function fileButtons(place: Place, words: RangeWords) {
  const { t, language } = words;
  const choose = ({ target }: Event) =>
    ((target as Element).nextElementSibling as HTMLInputElement).click();
  const chosen = async ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) await open(place, file, words);
    input.value = ""; // So that the same file, once corrected, can be chosen again.
  };
  const { encounter } = place.game;
  const watch = () =>
    place.watch(encounter).catch((error) => place.notify("error", causeOf(error)));
  return html`${encounter.file ? html`<button name="watch" @click=${watch}>${t("file.watch")}</button>` : nothing}
    <button name="open" title=${t("file.open_hint")} @click=${choose}>${t("file.open")}</button>
    <input type="file" name="file" hidden accept=${ACCEPTED} @change=${chosen} />
    <button name="save" title=${t("file.save_hint")} @click=${() => save(place, language)}>${t("file.save")}</button>`;
}
