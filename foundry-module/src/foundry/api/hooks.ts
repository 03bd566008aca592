/** The hooks that tell other modules of each outcome. They must keep working in later releases. */

import type { Delivery, Text } from "../../contracts/wire";
import { createWords } from "../../ui";
import { isScratch } from "../storage/flags";
import { worldSetting } from "../storage/settings";

const isText = (value: unknown): value is Text =>
  typeof value === "object" && value !== null && "key" in value && "values" in value;

/** Calls the hook with the outcome, whose attacks are in words and as players may know them. */
export function announce(moment: "before" | "after", delivery: Delivery): void {
  const { outcome: id, kind, scene, by, effects, undoes, card, context } = delivery;
  if (isScratch(game.scenes.get(scene))) return;
  const { say } = createWords(game.i18n.lang, () => [worldSetting.get().catalog?.words]);
  const inWords = (_: string, value: unknown) => (isText(value) ? say(value) : value);
  const attacks = JSON.parse(JSON.stringify(card?.attacks ?? [], inWords));
  const whispered = (context.mode ?? "public") !== "public";
  const notice = { id, kind, scene, by, effects, undoes, attacks, whispered };
  // Listeners get a copy, so that none can change what is written.
  Hooks.callAll(`sidearm.${moment}Outcome`, structuredClone(notice));
}
