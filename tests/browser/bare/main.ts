// The module's Foundry folder with no link and no windows, so that tests can call it directly.

import { createUiHost } from "../../../foundry-module/src/foundry/screen/ui-host";
import { sheets } from "../../../foundry-module/src/foundry/sheets/sheets";
import { SETTINGS } from "../../../foundry-module/src/foundry/storage/settings";
import {
  guardStatuses,
  registerStatuses,
} from "../../../foundry-module/src/foundry/systems/statuses";
import { createTable } from "../../../foundry-module/src/foundry/table";

Hooks.once("init", () => {
  for (const setting of SETTINGS) setting.register();
});

Hooks.once("ready", () => {
  const table = createTable(
    ({ card, undone }) => `<p>${undone ? "Undone: " : ""}${card?.title.key ?? "GM only"}</p>`,
  );
  const heard = { events: [], messages: [] };
  table.onEvent((event) => heard.events.push(event));
  table.onMessage((message, sender) => heard.messages.push([message, sender.id]));
  registerStatuses(({ key }) => key);
  guardStatuses();
  Object.assign(globalThis, { table, sheets, stage: createUiHost(), heard });
});
