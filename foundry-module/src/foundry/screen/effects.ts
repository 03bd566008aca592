/** Plays a card's attacks as its message arrives. A page that loads old messages plays none. */

import type { CardAttack } from "../../contracts/wire";
import type { Ui } from "../../ui";
import { postedCard, postedHere, postedInView } from "../chat/cards";
import { untilDiceLand } from "../chat/rolls";
import { startAutomatedAnimations } from "./animators";

export function watchForEffects(windows: Ui): void {
  const weaponName = ({ weapon_label }: CardAttack) =>
    weapon_label ? windows.say(weapon_label) : "";
  Hooks.on("createChatMessage", async (message, options) => {
    // A private roll reaches every browser, but plays only for those who may read it.
    const posted = message.visible && message.isContentVisible ? postedCard(message) : null;
    const attacks = posted?.kind === "act" ? (posted.card?.attacks ?? []) : [];
    const scene = game.scenes.get(posted?.scene ?? "");
    if (!posted || !scene || attacks.length === 0) return;
    const here = postedHere(posted.outcome);
    await untilDiceLand(message.id ?? "", async () => message);
    const isPublic = message.whisper.length === 0 && postedInView(options);
    windows.playEffects(posted.scene, attacks, isPublic);
    if (isPublic && here) {
      setTimeout(() => startAutomatedAnimations(scene, attacks, weaponName));
    }
  });
}
