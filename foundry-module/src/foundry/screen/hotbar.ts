/**
 * Shots on Foundry's hotbar. Each is a chat macro such as `/sidearm pistol aimed`, because a
 * player may lack the permission to run script macros.
 */

import type { Hotbar, Shortcut } from "../../contracts/ui-host";
import { localize, notify } from "./i18n";
import { running } from "./running";

/** Game systems claim drops of Foundry's own types, such as `Item`. */
const DROP_TYPE = "SidearmShot";
/** A command that is typed into v14's chat editor comes inside a paragraph. */
const COMMAND = /^(?:<p>)?\/sidearm(?:\s+([^<]*))?(?:<\/p>)?$/i;

/** Writes a shot's command. Ids are escaped as in an address, since one may hold spaces. */
function commandOf({ weapon, mode }: Shortcut): string {
  return ["/sidearm", ...[weapon, mode ?? []].flat().map(encodeURIComponent)].join(" ");
}

function shortcutOf(words: string): Shortcut | null {
  try {
    const [weapon, mode, ...rest] = words.trim().split(/\s+/).map(decodeURIComponent);
    return weapon && rest.length === 0 ? { weapon, mode } : null;
  } catch {
    return null;
  }
}

/** Puts a shot in the slot, or in the first free one. It reuses the user's macro for that shot. */
async function assignMacro(shortcut: Shortcut, name: string, slot?: number): Promise<void> {
  const command = commandOf(shortcut);
  const macro =
    game.macros.find((one) => one.isAuthor && one.command === command) ??
    (await Macro.create({ name, type: "chat", command, img: "icons/svg/target.svg" }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

export const hotbar: Hotbar = {
  dragData: (shortcut, name) => JSON.stringify({ type: DROP_TYPE, shortcut, name }),
  add: assignMacro,
};

export function registerHotbar(): void {
  // Neither listener is async: only a plain false stops Foundry's own handling.
  Hooks.on("hotbarDrop", (bar, data, slot) => {
    const dropped = data as unknown as { type?: string; shortcut: Shortcut; name: string };
    if (dropped.type !== DROP_TYPE) return true;
    if (bar.locked) notify("warn", localize("hotbar.locked"));
    else {
      assignMacro(dropped.shortcut, dropped.name, Number(slot)).catch((error) =>
        notify("error", localize("hotbar.failed", { cause: String(error?.message ?? error) })),
      );
    }
    return false;
  });
  Hooks.on("chatMessage", (_log, message) => {
    const match = COMMAND.exec(message.trim());
    if (!match) return true;
    const shortcut = shortcutOf(match[1] ?? "");
    if (shortcut) void running?.windows.fireShortcut(shortcut);
    else notify("warn", localize("hotbar.usage"));
    return false;
  });
}
