/** What a host keeps of an outcome with its card, and how an undo or a correction changes that. */

import type { Card, Delivery, Revised } from "../../contracts/wire";

/** All of it is public. */
export interface PostedCard {
  outcome: string;
  scene: string;
  /** Null if players may see none of it. */
  card: Card | null;
  undone: boolean;
  /** False for the card of an undo. */
  undoable?: boolean;
  /** The ids of the areas that it placed. */
  areas?: string[];
  /** What posted it. 0.1.0 did not store this, nor the next two. */
  kind?: Delivery["kind"];
  /** How it stands, if not as first played. */
  state?: Revised["state"];
  /** The outcome that last revised it. */
  revisedBy?: string;
}

export function postedFrom({ outcome, scene, card, effects, kind }: Delivery): PostedCard {
  const areas = effects.flatMap((one) => (one.kind === "area" && one.shape ? [one.area] : []));
  return { outcome, scene, card, undone: false, undoable: kind !== "undo", areas, kind };
}

/** Applies a revision. An action that no longer counts keeps its old card, shown struck out. */
export function withRevision(posted: PostedCard, { state, card }: Revised, by: string): PostedCard {
  const replaced = state === "corrected" || state === "changed";
  const undone = state === "undone";
  return { ...posted, card: replaced ? card : posted.card, undone, state, revisedBy: by };
}

export type Badge = Revised["state"] | "correction";

export function badgeOf({ undone, state, kind }: PostedCard): Badge | null {
  if (undone) return "undone";
  return state ?? (kind === "amend" ? "correction" : null);
}
