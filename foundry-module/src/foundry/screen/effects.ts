/** Plays a card's attacks as its message arrives. A page that loads old messages plays none. */

import type { Ui } from "../../ui";
import { postedCard } from "../store/cards";
import { untilDiceLand } from "../store/rolls";
import { startAutomatedAnimations } from "./animators";

export function watchForEffects(windows: Ui): void {
  Hooks.on("createChatMessage", async (message) => {
    // A private roll reaches every browser, but plays only for those who may read it.
    const posted = message.visible && message.isContentVisible ? postedCard(message) : null;
    const attacks = posted?.kind === "act" ? (posted.card?.attacks ?? []) : [];
    const scene = game.scenes.get(posted?.scene ?? "");
    if (!posted || !scene || attacks.length === 0) return;
    await untilDiceLand(message.id ?? "", async () => message);
    const isPublic = message.whisper.length === 0;
    windows.playEffects(posted.scene, attacks, isPublic);
    if (!isPublic) return;
    setTimeout(() =>
      startAutomatedAnimations(scene, attacks, ({ weapon_label }) =>
        weapon_label ? windows.say(weapon_label) : "",
      ),
    );
  });
}
