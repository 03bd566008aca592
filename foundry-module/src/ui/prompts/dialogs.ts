/** Asks the GM about an outcome that waits, and about a player's appeal. */

import { html, nothing } from "lit-html";
import type { Change } from "../../contracts/client";
import { story } from "../cards/story";
import { tokenName, type UiContext } from "../context";
import { Dialog } from "../dialog";
import { FireState } from "../fire/state";
import { showShot } from "../fire/window";

export type Stale = Change & { kind: "stale" };
type Appealed = Change & { kind: "appeal" };

export function askAboutStale(context: UiContext, { outcome, card, why }: Stale): void {
  const { t, client } = context;
  new Dialog(context, {
    id: `stale-${outcome}`,
    title: t("stale.title"),
    body: html`<p>${why ? context.say(why) : t("stale.body")}</p>${card ? story(context, card) : nothing}`,
    yes: [t("stale.apply"), () => client.decideStale(outcome, true)],
    no: [t("stale.discard"), () => client.decideStale(outcome, false)],
    risky: true,
    unasked: true,
  }).open();
}

export function hearAppeal(context: UiContext, { from, appeal }: Appealed): void {
  const { t } = context;
  const id = `appeal-${appeal.by}`;
  const name = tokenName(context, appeal.scene, appeal.by);
  context.panels.get(id)?.close();
  new Dialog(context, {
    id,
    title: t("appeal.title"),
    body: html`<p>${t("appeal.body", { player: from, name })}</p>`,
    yes: [t("appeal.look"), async () => showShot(context, FireState.of(appeal))],
    no: [t("appeal.ignore")],
    unasked: true,
  }).open();
}
