/** Offers to tidy up after a combat: at once or, if the link is down, when it is back. */

import type { Change } from "../../contracts/client";
import type { UiContext } from "../context";
import { offerRest } from "../prompts/dialogs";

/** The scenes that are waiting are kept under this key, so that a reload does not lose them. */
const DUE = "rest-due";

export function offerRestWhenReady(context: UiContext, change: Change): void {
  const { client, host } = context;
  if (!client.isGm || (change.kind !== "combat-ended" && change.kind !== "status")) return;
  const kept = host.recall(DUE);
  const waiting: string[] = Array.isArray(kept) ? kept : [];
  const due = change.kind === "combat-ended" ? [...new Set([...waiting, change.scene])] : waiting;
  const ready = client.status().state === "ready";
  if (ready ? waiting.length > 0 : due !== waiting) host.keep(DUE, ready ? [] : due);
  if (ready) for (const scene of due) offerRest(context, scene);
}
