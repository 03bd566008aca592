/** The mark on a token that stands behind something which is only painted on the map. */

import { IN_COVER } from "../../contracts/sheets";
import { worldSetting } from "../storage/settings";
import { setStatus, statusesOf } from "./statuses";

/** Whether the mark exists yet. The bridge lists it once a ruleset is chosen. */
export const canMarkCover = (): boolean =>
  worldSetting.get().catalog?.statuses.some(({ id }) => id === IN_COVER) ?? false;

export const isInCover = (actor: Actor): boolean => statusesOf(actor).includes(IN_COVER);

export const markCover = (actor: Actor, on: boolean): Promise<void> =>
  setStatus(actor, IN_COVER, on);

/** Lifts the mark after a move that the rules do not hear of. They lift it after the others. */
export function liftCoverMark(actor: Actor, mover: User): void {
  if (mover.isSelf && actor.isOwner && isInCover(actor)) void markCover(actor, false);
}
