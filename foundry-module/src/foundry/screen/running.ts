/** The parts of Sidearm that exist once it has started. */

import type { Client } from "../../contracts/client";
import type { Table } from "../../contracts/table";
import type { Ui } from "../../ui";

export interface Running {
  client: Client;
  windows: Ui;
  table: Table;
}

/** Null until Sidearm has started. Foundry draws its interface earlier, so controls look when used. */
export let running: Running | null = null;

export function setRunning(started: Running): void {
  running = started;
}
