/** The action bar's place above Foundry's hotbar, and the key that reaches it. */

import type { Running } from "./running";

/** Call it in `init`: Foundry takes no keybinding later. */
export function registerBarKey(current: () => Running | null): void {
  game.keybindings.register("sidearm", "bar", {
    name: "sidearm.foundry.bar_key",
    // The value of Foundry's `MODIFIER_KEYS.SHIFT`, which the types brand.
    editable: [{ key: "KeyG", modifiers: ["Shift" as never] }],
    onDown() {
      // With nobody to fire, the key is left to the other modules that bind it.
      if (!canvas.tokens?.controlled.some(({ actor }) => actor)) return false;
      current()?.windows.enterBar();
      return true;
    },
  });
}

export function showActionBar({ windows }: Running): void {
  const dock = document.createElement("div");
  dock.className = "sidearm-bar-dock";
  document.getElementById("ui-bottom")?.prepend(dock);
  windows.mountBar(dock);
}
