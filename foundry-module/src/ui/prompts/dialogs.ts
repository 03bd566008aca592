/** Small windows that put one decision to the GM. */

import { html, nothing } from "lit-html";
import type { Change } from "../../contracts/client";
import { story } from "../cards/story";
import { tokenName, type UiContext } from "../context";
import { button } from "../controls/buttons";
import { FireState } from "../fire/state";
import { showShot } from "../fire/window";
import { Panel } from "../panel";

export type Stale = Change & { kind: "stale" };
type Appealed = Change & { kind: "appeal" };

interface Decision {
  id: string;
  title: string;
  body: unknown;
  yes: [label: string, work: () => Promise<unknown>];
  no: [label: string, work?: () => Promise<unknown>];
  /** The focus starts on `no`. */
  risky?: boolean;
  unasked?: boolean;
}

export class Dialog extends Panel {
  constructor(
    context: UiContext,
    private readonly decision: Decision,
  ) {
    super(context, { id: decision.id, title: decision.title, width: 400 });
    this.unasked = decision.unasked ?? false;
  }

  protected view(): unknown {
    const { body, yes, no, risky = false } = this.decision;
    const then = (work?: () => Promise<unknown>) => () =>
      this.attempt(async () => {
        await work?.();
        if (!this.failure) this.close();
      });
    const buttons = html`<span></span>${button("no", no[0], then(no[1]), { focus: risky })}
      ${button("yes", yes[0], then(yes[1]), { kind: "primary", focus: !risky, off: this.busy })}`;
    return html`<div class="sa-stack">${body}</div>${this.footer(buttons)}`;
  }
}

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

export function offerRest(context: UiContext, scene: string): void {
  const { t, client } = context;
  if (client.status().state !== "ready") return;
  const rest = async () => {
    const result = await client.act({ scene, do: "rest" });
    if (result.state === "refused") dialog.fail(context.say(result.text));
  };
  const dialog: Dialog = new Dialog(context, {
    id: `rest-${scene}`,
    title: t("rest.title"),
    body: html`<p>${t("rest.body")}</p>`,
    yes: [t("rest.yes"), rest],
    no: [t("rest.no")],
    unasked: true,
  });
  dialog.open();
}
