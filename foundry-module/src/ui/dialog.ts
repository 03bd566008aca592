/** A small window that puts one decision to the user. */

import { html } from "lit-html";
import type { UiContext } from "./context";
import { button } from "./controls/buttons";
import { Panel } from "./panel";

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
        this.close();
      });
    const buttons = html`<span></span>${button("no", no[0], then(no[1]), { focus: risky })}
      ${button("yes", yes[0], then(yes[1]), { kind: "primary", focus: !risky, off: this.busy })}`;
    return html`<div class="sa-stack">${body}</div>${this.footer(buttons)}`;
  }
}

/** Asks before something is lost. The focus starts on Keep. */
export function confirmLoss(context: UiContext, question: Omit<Decision, "no" | "risky">): void {
  new Dialog(context, { ...question, no: [context.t("common.keep")], risky: true }).open();
}
