/** Draws the gun sheet inside any actor sheet that leaves room for it, as Sidearm Basic's does. */

import type { Ui } from "../../ui";
import { sheetOf } from "../sheets/sheets";

export function embedGunSheets(windows: Ui): void {
  const mounted = new WeakMap<object, { slot: HTMLElement; sheet: string; remove: () => void }>();
  const unmount = (app: object) => {
    mounted.get(app)?.remove();
    mounted.delete(app);
  };
  Hooks.on("renderActorSheetV2", (app, element) => {
    const slot = element.querySelector<HTMLElement>("[data-sidearm-sheet]");
    if (!slot || app.actor.pack) return unmount(app);
    const [last, sheet] = [mounted.get(app), sheetOf(app.actor)];
    if (last?.slot === slot && last.sheet === sheet) return;
    unmount(app);
    mounted.set(app, { slot, sheet, remove: windows.mountSheet(slot, sheet) });
  });
  Hooks.on("closeActorSheetV2", unmount);
}
