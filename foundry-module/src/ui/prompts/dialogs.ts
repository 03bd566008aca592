/** Small windows that put one decision to the GM. */

import { html, nothing } from "lit-html";
import type { Change } from "../../contracts/client";
import type { Later } from "../../contracts/wire";
import { story } from "../cards/lines";
import { type Kit, tokenName } from "../context";
import { button } from "../controls/buttons";
import { openAppeal } from "../fire/window";
import { Panel } from "../panel";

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
    kit: Kit,
    private readonly decision: Decision,
  ) {
    super(kit, { id: decision.id, title: decision.title, width: 400 });
    this.unasked = decision.unasked ?? false;
  }

  protected view(): unknown {
    const { body, yes, no, risky = false } = this.decision;
    const then = (work?: () => Promise<unknown>) => () =>
      this.attempt(async () => {
        await work?.();
        if (!this.failure) this.close();
      });
    return html`
      <div class="sa-stack">${body}</div>
      <footer class="sa-stack">
        ${this.alerts()}
        <div class="sa-actions">
          <span></span>${button("no", no[0], then(no[1]), { focus: risky })}
          ${button("yes", yes[0], then(yes[1]), { kind: "primary", focus: !risky, off: this.busy })}
        </div>
      </footer>
    `;
  }
}

export function confirmLater(
  kit: Kit,
  outcome: string,
  later: Later[],
  goOn: () => Promise<unknown>,
): void {
  const { t, say } = kit;
  new Dialog(kit, {
    id: `conflict-${outcome}`,
    title: t("conflict.title"),
    body: html`<p>${t("conflict.body")}</p>
      <ul class="sa-list">${later.map(({ title }) => html`<li>${say(title)}</li>`)}</ul>`,
    yes: [t("conflict.yes"), goOn],
    no: [t("conflict.no")],
    risky: true,
  }).open();
}

export function askAboutStale(kit: Kit, { outcome, card, why }: Change & { kind: "stale" }): void {
  const { t, client } = kit;
  new Dialog(kit, {
    id: `stale-${outcome}`,
    title: t("stale.title"),
    body: html`<p>${why ? kit.say(why) : t("stale.body")}</p>${card ? story(kit, card) : nothing}`,
    yes: [t("stale.apply"), () => client.decideStale(outcome, true)],
    no: [t("stale.discard"), () => client.decideStale(outcome, false)],
    risky: true,
    unasked: true,
  }).open();
}

export function hearAppeal(kit: Kit, { from, appeal }: Change & { kind: "appeal" }): void {
  const { t } = kit;
  const id = `appeal-${appeal.by}`;
  const name = tokenName(kit, appeal.scene, appeal.by);
  kit.panels.get(id)?.close();
  new Dialog(kit, {
    id,
    title: t("appeal.title"),
    body: html`<p>${t("appeal.body", { player: from, name })}</p>`,
    yes: [t("appeal.look"), async () => openAppeal(kit, appeal)],
    no: [t("appeal.ignore")],
    unasked: true,
  }).open();
}

export function offerRest(kit: Kit, scene: string): void {
  const { t, client } = kit;
  if (client.status().state !== "ready") return;
  const dialog: Dialog = new Dialog(kit, {
    id: `rest-${scene}`,
    title: t("rest.title"),
    body: html`<p>${t("rest.body")}</p>`,
    yes: [
      t("rest.yes"),
      async () => {
        const sent = await client.act({ scene, do: "rest" });
        if (sent.state === "refused") dialog.fail(kit.say(sent.text));
      },
    ],
    no: [t("rest.no")],
    unasked: true,
  });
  dialog.open();
}
