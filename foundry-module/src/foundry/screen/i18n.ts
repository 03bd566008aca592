/** Words, errors and notifications of the Foundry host. */

import { SidearmError } from "../../contracts/client";
import type { Text } from "../../contracts/wire";

export const text = (key: string, values: Text["values"] = {}): Text => ({
  key: `sidearm.foundry.${key}`,
  values,
});

export const sidearmError = (key: string, values: Text["values"] = {}): SidearmError =>
  new SidearmError(text(key, values));

/** Puts a key into words through Foundry, which works before Sidearm's windows exist. */
export const localize = (key: string, values: Record<string, string> = {}): string =>
  game.i18n.format(`sidearm.foundry.${key}`, values);

/** Shows plain text as a notification. Foundry would take it for HTML, and log it as an error. */
export function notify(level: "info" | "warn" | "error", message: string, permanent = false): void {
  ui.notifications[level](foundry.utils.escapeHTML(message), { console: false, permanent });
}
