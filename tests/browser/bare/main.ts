// The module's Foundry folder with no link and no windows, so that tests can call it directly.

import { createUiHost } from "../../../foundry-module/src/foundry/screen/ui-host";
import { SETTINGS } from "../../../foundry-module/src/foundry/store/settings";
import { sheets } from "../../../foundry-module/src/foundry/store/sheets";
import {
  guardStatuses,
  registerStatuses,
} from "../../../foundry-module/src/foundry/store/statuses";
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
