/** Fires a weapon and mode that the user keeps on the host's hotbar. */

import type { Shortcut } from "../../contracts/ui-host";
import { explain, sendOrNotify, tokenName, type UiContext } from "../context";
import { beginShot, showShot } from "../fire/window";

/** Fires the selected token at the user's targets, or opens the fire window if it cannot. */
export async function fireShortcut(context: UiContext, shortcut: Shortcut): Promise<void> {
  const { client, host, lastShots, previews, t } = context;
  const state = beginShot(context, shortcut);
  if (!state) return;
  state.mode = shortcut.mode;
  state.aimAt(host.targeted());
  try {
    await state.load(previews.on(client.previewBasis(state.scene)), true);
    const { preview, current } = state;
    if (!current || !state.hasWeapon(preview)) {
      const name = tokenName(context, state.scene, state.shooters[0]);
      return host.notify("warn", t("bar.not_carried", { name }));
    }
    const request = state.request();
    const wrongMode = shortcut.mode !== undefined && current.mode.id !== shortcut.mode;
    if (!request || wrongMode || (current.prospect.refusal && !state.mob)) {
      return showShot(context, state);
    }
    if (await sendOrNotify(context, () => client.act(request))) lastShots.fired(state);
  } catch (error) {
    host.notify("error", explain(context, error));
  }
}
