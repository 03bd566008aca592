/** Offers to tidy up after a combat: at once or, if the link is down, when it is back. */

import { html } from "lit-html";
import type { Change } from "../../contracts/client";
import { type UiContext, unlessRefused } from "../context";
import { Dialog } from "../dialog";

/** The scenes that are waiting are kept under this key, so that a reload does not lose them. */
const DUE = "rest-due";

export function offerRest(context: UiContext, scene: string): void {
  const { t, client } = context;
  if (client.status().state !== "ready") return;
  const rest = async () => unlessRefused(await client.act({ scene, do: "rest" }));
  new Dialog(context, {
    id: `rest-${scene}`,
    title: t("rest.title"),
    body: html`<p>${t("rest.body")}</p>`,
    yes: [t("rest.yes"), rest],
    no: [t("rest.no")],
    unasked: true,
  }).open();
}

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
