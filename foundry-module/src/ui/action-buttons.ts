/** Sends a window's requests, shows a refusal with the GM's waiver, and draws the offers. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ActionRequest } from "../contracts/client";
import type { Point } from "../contracts/geometry";
import type { Scalar, Values } from "../contracts/sheets";
import type { OfferPreview, Refusal } from "../contracts/wire";
import { ruleTag } from "./cards/trace";
import type { UiContext } from "./context";
import { button } from "./controls/buttons";
import { fields, withButton } from "./controls/fields";
import type { Surface } from "./surface";

type Refused = Omit<Refusal, "kind">;
type Who = { scene: string; by: string };
export type Waivers = Record<string, true>;

/** Draws a refusal, with a button by which a GM waives it or a player appeals against it. */
export function refusalNote(
  { t, say, client }: UiContext,
  { rule, text, waiver }: Refused,
  waive: (calls: Waivers) => unknown,
  appeal?: () => unknown,
): TemplateResult {
  const allow = waiver && button("waive", t("fire.waive"), () => waive({ [waiver]: true }));
  // Players are not told whether there is a waiver. Nearly every refusal that cites a rule has one.
  const ask = rule && appeal && button("appeal", t("appeal.ask"), appeal);
  return html`<div class="sa-note sa-warn sa-spread" role="alert" data-refusal>
    <span>${ruleTag(rule)} ${say(text)}</span>${client.isGm ? allow : ask}
  </div>`;
}

/** Makes the request that takes an offer, with what was typed in its fields. */
export function offerRequest(
  who: Who,
  { offer, prospect }: OfferPreview,
  typed: Values,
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
  #refused?: { why: Refused; basis: string; isOffer: boolean; waive(calls: Waivers): unknown };
  /** What has been typed beside each offer. */
  #typed = new Map<string, Values>();

  constructor(private readonly surface: Surface) {}

  /** Sends a request, and calls `done` unless it is refused. */
  async send(request: ActionRequest, done?: () => unknown, isOffer = false): Promise<void> {
    this.#refused = undefined;
    const { client, host, t } = this.surface.context;
    // Waivers add up, since a second rule may say no after the first.
    const waive = (calls: Waivers) => {
      const waived = { ...request, calls: { ...request.calls, ...calls } };
      return this.surface.attempt(() => this.send(waived, done));
    };
    const result = await client.act(request);
    // A GM sees what is awaited. A player who is not the one asked would see nothing happen.
    const asked = client.isGm || client.prompts().some(({ questions }) => questions.length > 0);
    if (result.state === "waiting" && !asked) host.notify("info", t("fire.pending"));
    if (result.state !== "refused") await done?.();
    else this.#refused = { why: result, basis: client.previewBasis(request.scene), isOffer, waive };
  }

  /** Clears the refusal and the surface's failure. Returns whether there was either. */
  clearErrors(): boolean {
    const refused = this.#refused !== undefined;
    this.#refused = undefined;
    return this.surface.clearFailure() || refused;
  }

  /** Clears the refusal once the scene has changed, since it may no longer apply. */
  clearIfOutdated(basis: string): void {
    if (this.#refused?.basis !== basis) this.#refused = undefined;
  }

  /** Draws the last refusal. An appeal puts a shot to the GM, so a refused offer has none. */
  refusal(appeal?: () => unknown): TemplateResult | null {
    if (!this.#refused) return null;
    const { why, isOffer, waive } = this.#refused;
    return refusalNote(this.surface.context, why, waive, isOffer ? undefined : appeal);
  }

  /** Draws a button for each offer. `name` begins each button's id. */
  offers(scene: string, by: string, all: OfferPreview[], done: () => unknown, name = "offer") {
    if (all.length === 0) return nothing;
    // Keyed, so that a button which goes does not hand its focus to the one that follows it.
    const each = (offer: OfferPreview) => this.#offer({ scene, by }, offer, done, name);
    return html`<div class="sa-inline sa-offers">${repeat(all, (one) => keyOf(by, one), each)}</div>`;
  }

  #offer(who: Who, previewed: OfferPreview, done: () => unknown, name: string): TemplateResult {
    const { surface } = this;
    const { t, say } = surface.context;
    const { offer, prospect } = previewed;
    const key = keyOf(who.by, previewed);
    const typed = this.#typed.get(key) ?? {};
    this.#typed.set(key, typed);
    const finish = () => {
      this.#typed.delete(key);
      return done();
    };
    const take = (at?: Point) =>
      surface.attempt(() => this.send(offerRequest(who, previewed, typed, at), finish, true));
    const press = () => {
      if (offer.aims === "point") return surface.withSquare(who.scene, take);
      return prospect.unaimed ? surface.fail(t("fire.needs_target")) : take();
    };
    // An offer that takes a square was previewed against the target, which says nothing of it.
    const why = offer.aims !== "point" && prospect.refusal ? say(prospect.refusal.text) : undefined;
    const usual = offer.options.weapon ? undefined : "quiet";
    const look = { kind: why ? "dim" : usual, hint: why, off: surface.occupied } as const;
    const act = button(`${name}-${offer.do}`, say(offer.label), press, look);
    if (offer.fields.length === 0) return act;
    const set = (field: string, value: Scalar | null) => Object.assign(typed, { [field]: value });
    return withButton(fields(surface.context, offer.fields, typed, set), act, press);
  }
}
