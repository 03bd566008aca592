import { SidearmError } from "../../contracts/client";
import type { Text } from "../../contracts/wire";

export const text = (key: string, values: Text["values"] = {}): Text => ({
  key: `sidearm.foundry.${key}`,
  values,
});

export const sidearmError = (key: string, values: Text["values"] = {}): SidearmError =>
  new SidearmError(text(key, values));

/** For Foundry's own interface, which is drawn before Sidearm's windows exist. */
export const localize = (key: string, values: Record<string, string> = {}): string =>
  game.i18n.format(`sidearm.foundry.${key}`, values);

/** Foundry's notifications are HTML, and log themselves as errors unless told not to. */
export function notify(level: "info" | "warn" | "error", message: string, permanent = false): void {
  ui.notifications[level](foundry.utils.escapeHTML(message), { console: false, permanent });
}
