/** The Open and Save buttons. */

import { html } from "lit-html";
import { downloadScenario } from "../../ui";
import type { RangeContext } from "../context";
import { SCENE } from "../game/game";
import { causeOf, MAP_ENDINGS, openFile } from "./opening";

const ACCEPTED = [".toml", ".json", ".txt", ...MAP_ENDINGS].join();

async function save({ game, client, words, notify }: RangeContext): Promise<void> {
  const title = game.title(words.language);
  const about = { title: title.slice(0, 200), has_tracker: !game.isOrderOpen };
  const query = { type: "get_scenario_file", onScene: SCENE, ...about } as const;
  try {
    downloadScenario(title, (await client.ask(query)).toml);
    game.unsaved = false;
  } catch (error) {
    notify("error", causeOf(error));
  }
}

export function fileButtons(page: RangeContext) {
  const { t } = page.words;
  const choose = () => document.querySelector<HTMLElement>("[name=file]")?.click();
  const chosen = async ({ target }: { target: HTMLInputElement }) => {
    if (target.files?.[0]) await openFile(page, target.files[0]);
    target.value = ""; // So that the same file, once corrected, can be chosen again.
  };
  return html`<button name="open" title=${t("file.open_hint")} @click=${choose}>${t("file.open")}</button>
    <input type="file" name="file" hidden accept=${ACCEPTED} @change=${chosen} />
    <button name="save" title=${t("file.save_hint")} @click=${() => save(page)}>${t("file.save")}</button>`;
}
