/** Sends a window's requests, shows a refusal with the GM's waiver, and draws the offers. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { ActionRequest } from "../contracts/client";
import type { Scalar } from "../contracts/ui-host";
import type { OfferPreview, Text } from "../contracts/wire";
import { ruleTag } from "./cards/lines";
import type { UiContext } from "./context";
import { button } from "./controls/buttons";
import { fields } from "./controls/fields";
import type { Panel } from "./panel";

interface Refused {
  rule: string;
  text: Text;
  waiver: string | null;
}

export function refusalNote(
  context: UiContext,
  { rule, text, waiver }: Refused,
  waive: (calls: Record<string, true>) => unknown,
  appeal?: () => unknown,
): TemplateResult {
  const allow = (key: string) =>
    button("waive", context.t("fire.waive"), () => waive({ [key]: true }));
  // Players are not told whether there is a waiver. Nearly every refusal that cites a rule has one.
  const ask = rule && appeal ? button("appeal", context.t("appeal.ask"), appeal) : nothing;
  return html`<div class="sa-note sa-warn sa-spread" role="alert" data-refusal>
    <span>${ruleTag(rule)} ${context.say(text)}</span>
    ${context.client.isGm ? (waiver && allow(waiver)) || nothing : ask}
  </div>`;
}

export class ActionButtons {
  #refused: { why: Refused; request: ActionRequest; done: () => unknown } | null = null;
  /** What has been typed beside each offer. */
  #typed = new Map<string, Record<string, Scalar | null>>();

  constructor(private readonly panel: Panel) {}

  async send(request: ActionRequest, done: () => unknown): Promise<void> {
    this.#refused = null;
    const { client, host, t } = this.panel.context;
    const result = await client.act(request);
    // A GM sees what is awaited. A player who is not the one asked would see nothing happen.
    const unseen =
      result.state === "waiting" &&
      !client.isGm &&
      !client.prompts().some(({ questions }) => questions.length > 0);
    if (unseen) host.notify("info", t("fire.pending"));
    if (result.state === "refused") this.#refused = { why: result, request, done };
    else await done();
  }

  forget(): void {
    this.#refused = null;
  }

  /** The last refusal, if any. Waivers add up, since a second rule may say no after the first. */
  refusal(appeal?: () => unknown): TemplateResult | null {
    if (!this.#refused) return null;
    const { why, request, done } = this.#refused;
    const waive = (calls: Record<string, true>) =>
      this.panel.attempt(() =>
        this.send({ ...request, calls: { ...request.calls, ...calls } }, done),
      );
    return refusalNote(this.panel.context, why, waive, appeal);
  }

  offers(scene: string, by: string, offers: OfferPreview[], done: () => unknown): unknown {
    if (offers.length === 0) return nothing;
    return html`<div class="sa-inline sa-offers">
      ${offers.map((offer) => this.#offer(scene, by, offer, done))}
    </div>`;
  }

  #offer(scene: string, by: string, { offer, prospect }: OfferPreview, done: () => unknown) {
    const { context } = this.panel;
    const id = JSON.stringify([by, offer.do, offer.options]);
    const typed = this.#typed.get(id) ?? {};
    this.#typed.set(id, typed);
    const press = () => {
      if (prospect.unaimed) return this.panel.fail(context.t("fire.needs_target"));
      const filled = offer.fields
        .map(({ key, default: usual }) => [key, typed[key] ?? usual])
        .filter(([, value]) => value !== null);
      const options = { ...prospect.options, ...Object.fromEntries(filled) };
      const finish = () => {
        this.#typed.delete(id);
        return done();
      };
      return this.panel.attempt(() => this.send({ scene, by, do: offer.do, options }, finish));
    };
    const why = prospect.refusal && context.say(prospect.refusal.text);
    const usual = offer.options.weapon ? {} : ({ kind: "quiet" } as const);
    const look = why ? ({ kind: "dim", hint: why } as const) : usual;
    const act = button(`offer-${offer.do}`, context.say(offer.label), press, look);
    if (offer.fields.length === 0) return act;
    const inputs = fields(context, offer.fields, typed, (key, value) => {
      typed[key] = value;
    });
    return html`<span class="sa-inline sa-offer">${inputs}${act}</span>`;
  }
}
