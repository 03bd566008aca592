/** The module's entry point. Foundry is touched in this folder and nowhere else. */

import { SidearmError } from "../contracts/client";
import { createClient } from "../link";
import { createUi, type Ui } from "../ui";
import { createApi } from "./api";
import { markSystemsDefeats } from "./outcomes/defeated";
import { registerControls, showControls } from "./screen/controls";
import { embedGunSheets } from "./screen/embedded-sheet";
import { watchGuns } from "./screen/guns";
import { hotbar, registerHotbar } from "./screen/hotbar";
import { notify } from "./screen/i18n";
import { setRunning } from "./screen/running";
import { createUiHost } from "./screen/ui-host";
import { keepVehiclesUnderRiders } from "./screen/vehicles";
import { guardLockedSheets } from "./sheets/lock";
import { sheets } from "./sheets/sheets";
import { SETTINGS, worldSetting } from "./storage/settings";
import { guardStatuses, registerStatuses } from "./systems/statuses";
import { createTable } from "./table";

/** Whether the settings can be read. If a later Sidearm wrote them, it tells the user so. */
function settingsAreReadable(): boolean {
  try {
    for (const setting of SETTINGS) setting.get();
    return true;
  } catch (error) {
    if (!(error instanceof SidearmError)) throw error;
    const { key, values } = error.text;
    notify("error", game.i18n.format(key, values as Record<string, string>), true);
    return false;
  }
}

function start(): void {
  if (!settingsAreReadable()) return;
  const host = { ...createUiHost(), hotbar };
  const table = createTable((card) => windows.cardHtml(card));
  const client = createClient(table);
  const windows: Ui = createUi({ client, host, sheets, language: game.i18n.lang });
  const running = { client, windows, table };
  setRunning(running);

  const listStatuses = () => registerStatuses((label) => windows.say(label));
  listStatuses();
  worldSetting.onChange(listStatuses);
  guardStatuses();
  guardLockedSheets();
  keepVehiclesUnderRiders();
  markSystemsDefeats(client);
  watchGuns(running);
  showControls(running);
  embedGunSheets(windows);

  const api = createApi(client, windows);
  Object.assign(game.modules.get("sidearm") ?? {}, { api });
  Hooks.callAll("sidearm.ready", api);

  // Setup opens once by itself, and again for as long as it is half done: paired, with no ruleset.
  const due = !host.recall("welcomed") || client.address() !== null;
  if (game.user.isGM && !table.world().settings && due) {
    host.keep("welcomed", true);
    windows.openSettings();
  }
}

Hooks.once("init", () => {
  for (const setting of SETTINGS) setting.register();
  registerControls();
  registerHotbar();
});
Hooks.once("ready", start);
