/** The hooks that tell other modules of each outcome. */

import type { Delivery } from "../../contracts/wire";

export type OutcomeNotice = Pick<Delivery, "scene" | "by" | "effects" | "undoes"> & { id: string };

export function announce(moment: "before" | "after", delivery: Delivery): void {
  const { outcome: id, scene, by, effects, undoes } = delivery;
  // A copy, so that no listener can change what is written.
  Hooks.callAll(`sidearm.${moment}Outcome`, structuredClone({ id, scene, by, effects, undoes }));
}
