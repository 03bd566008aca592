/** Sends a window's requests, shows a refusal with the GM's waiver, and draws the offers. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ActionRequest } from "../contracts/client";
import type { Point, Scalar } from "../contracts/ui-host";
import type { OfferPreview, Text } from "../contracts/wire";
import { ruleTag } from "./cards/trace";
import type { UiContext } from "./context";
import { button } from "./controls/buttons";
import { fields, withButton } from "./controls/fields";
import type { Surface } from "./surface";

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

/** The request that takes an offer, with what was typed in its fields, and maybe at a square. */
export function offerRequest(
  who: { scene: string; by: string },
  { offer, prospect }: OfferPreview,
  typed: Record<string, Scalar | null>,
  at?: Point,
): ActionRequest {
  const filled = offer.fields
    .map(({ key, default: usual }) => [key, typed[key] ?? usual])
    .filter(([, value]) => value !== null);
  const aimed = at ? { ...offer.options, at } : prospect.options;
  return { ...who, do: offer.do, options: { ...aimed, ...Object.fromEntries(filled) } };
}

const keyOf = (by: string, { offer }: OfferPreview) =>
  JSON.stringify([by, offer.do, offer.options, offer.aims]);

export class ActionButtons {
  #refused: { why: Refused; request: ActionRequest; basis: string; done: () => unknown } | null =
    null;
  /** The last request that took an offer. */
  #taken: ActionRequest | null = null;
  /** What has been typed beside each offer. */
  #typed = new Map<string, Record<string, Scalar | null>>();

  constructor(private readonly surface: Surface) {}

  async send(request: ActionRequest, done: () => unknown): Promise<void> {
    this.#refused = null;
    const { client, host, t } = this.surface.context;
    const result = await client.act(request);
    // A GM sees what is awaited. A player who is not the one asked would see nothing happen.
    const asked = client.isGm || client.prompts().some(({ questions }) => questions.length > 0);
    if (result.state === "waiting" && !asked) host.notify("info", t("fire.pending"));
    if (result.state !== "refused") await done();
    else this.#refused = { why: result, request, basis: client.previewBasis(request.scene), done };
  }

  /** Returns whether there was a refusal to forget. */
  forget(): boolean {
    const had = this.#refused !== null;
    this.#refused = null;
    return had;
  }

  /** Clears the refusal once the scene has changed, since it may no longer apply. */
  forgetIfOutdated(basis: string): void {
    if (this.#refused?.basis !== basis) this.forget();
  }

  /** The last refusal, if any. Waivers add up, since a second rule may say no after the first. */
  refusal(appeal?: () => unknown): TemplateResult | null {
    if (!this.#refused) return null;
    const { why, request, done } = this.#refused;
    const waive = (calls: Record<string, true>) =>
      this.surface.attempt(() =>
        this.send({ ...request, calls: { ...request.calls, ...calls } }, done),
      );
    // An appeal puts the chosen shot to the GM, which is not what was refused here.
    return refusalNote(
      this.surface.context,
      why,
      waive,
      request === this.#taken ? undefined : appeal,
    );
  }

  /** `name` begins each button's id. */
  offers(
    scene: string,
    by: string,
    offers: OfferPreview[],
    done: () => unknown,
    name = "offer",
  ): unknown {
    if (offers.length === 0) return nothing;
    // Keyed, so that a button which goes does not hand its focus to the one that follows it.
    const each = (offer: OfferPreview) => this.#offer(scene, by, offer, done, name);
    return html`<div class="sa-inline sa-offers">
      ${repeat(offers, (offer) => keyOf(by, offer), each)}
    </div>`;
  }

  #offer(scene: string, by: string, previewed: OfferPreview, done: () => unknown, name: string) {
    const [{ surface }, { offer, prospect }] = [this, previewed];
    const { context } = surface;
    const key = keyOf(by, previewed);
    const typed = this.#typed.get(key) ?? {};
    this.#typed.set(key, typed);
    const finish = () => {
      this.#typed.delete(key);
      return done();
    };
    const take = (at?: Point) =>
      surface.attempt(() => {
        this.#taken = offerRequest({ scene, by }, previewed, typed, at);
        return this.send(this.#taken, finish);
      });
    const press = async () => {
      if (offer.aims !== "point") {
        return prospect.unaimed ? surface.fail(context.t("fire.needs_target")) : take();
      }
      const at = await surface.pick(scene);
      if (at) await take(at);
    };
    const [id, label, off] = [`${name}-${offer.do}`, context.say(offer.label), surface.occupied];
    // An offer that takes a square was previewed against the target, which says nothing of it.
    const why = offer.aims !== "point" && prospect.refusal && context.say(prospect.refusal.text);
    const usual = offer.options.weapon ? {} : ({ kind: "quiet" } as const);
    const look = why ? ({ kind: "dim", hint: why } as const) : usual;
    const act = button(id, label, press, { ...look, off });
    if (offer.fields.length === 0) return act;
    const inputs = fields(context, offer.fields, typed, (field, value) => {
      typed[field] = value;
    });
    return withButton(inputs, act, press);
  }
}
