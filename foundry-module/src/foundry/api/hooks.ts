/** The hooks that tell other modules of each outcome. They must keep working in later releases. */

import type { CardAttack, Delivery, Text } from "../../contracts/wire";
import { createWords } from "../../ui";
import { worldSetting } from "../storage/settings";

/** `Value` with each of its texts put into words. */
type Worded<Value> = Value extends Text
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Worded<Value[Key]> }
    : Value;

export interface OutcomeNotice
  extends Pick<Delivery, "kind" | "scene" | "by" | "effects" | "undoes"> {
  id: string;
  /** As players may know them. */
  attacks: Array<Worded<CardAttack>>;
  /** It was rolled in one of Foundry's private roll modes. */
  whispered: boolean;
}

const isText = (value: unknown): value is Text =>
  typeof value === "object" && value !== null && "key" in value && "values" in value;

export function announce(moment: "before" | "after", delivery: Delivery): void {
  const { say } = createWords(game.i18n.lang, () => [worldSetting.get().catalog?.words]);
  const { outcome: id, kind, scene, by, effects, undoes, card, context } = delivery;
  const inWords = (_: string, value: unknown) => (isText(value) ? say(value) : value);
  const attacks = JSON.parse(JSON.stringify(card?.attacks ?? [], inWords));
  const whispered = (context.mode ?? "public") !== "public";
  // A copy, so that no listener can change what is written.
  const changes = structuredClone({ effects, undoes });
  Hooks.callAll(`sidearm.${moment}Outcome`, {
    id,
    kind,
    scene,
    by,
    ...changes,
    attacks,
    whispered,
  });
}
