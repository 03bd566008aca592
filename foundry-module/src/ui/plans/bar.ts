/** The GM's part of the action bar: the current turn's plans, and the buttons that play them. */

import { html, nothing } from "lit-html";
import type { Given } from "../../contracts/calls";
import type { Point } from "../../contracts/geometry";
import type { PlanDrawing } from "../../contracts/ui-host";
import type { Plan, Question } from "../../contracts/wire";
import { Docked } from "../bar/docked";
import { explain, tokenName, type UiContext } from "../context";
import { button, quietButton } from "../controls/buttons";
import { motionOf } from "../effects/preferences";
import { missingNumbers, missingNumbersForm } from "../prompts/missing-numbers";
import { questionRow } from "../prompts/questions";
import { LivePlans, turnOn } from "./live-plans";
import { type Order, Playing } from "./playing";

/** The preference that holds whether the GM has folded the plans away. None are asked for then. */
const FOLDED = "plansFolded";
/** The time between two actions, for the table to watch the first and the GM to press Stop. */
const PAUSE_MS = { full: 900, reduced: 900, off: 100 };

/** Turns a plan's corners into the centers of its token, which stands at `center`. */
function drawingOf({ path, shot }: Plan, center: Point): PlanDrawing {
  const [[left, top] = center] = path;
  return { path: path.map(([x, y]) => [x - left + center[0], y - top + center[1]]), shot };
}

export class PlanBar extends Docked {
  /** Null while there is no combat to plan. */
  #live: LivePlans | null = null;
  #playing: Playing | null = null;
  /** The place of the plan that is shown, among the best. */
  #chosen = 0;
  /** The turn in which the GM has opened the form for missing numbers. */
  #fillingIn: string | null = null;
  /** The turn that `failure` is about. */
  #failedIn = "";
  #drawn = false;

  constructor(context: UiContext, element: HTMLElement) {
    super(context, element, "sa-plan-bar", context.t("plans.name"));
    this.onClose(context.client.subscribe(() => this.#live?.outdate()));
    this.follow(() => this.#follow());
    this.onClose(() => this.#playing?.stop());
    this.onClose(() => this.#showOnMap());
    this.#follow();
  }

  override fail(message: string): void {
    this.#failedIn = this.#turn;
    if (this.#live) super.fail(message);
    else this.context.host.notify("warn", message);
  }

  get #turn(): string {
    return this.#live ? turnOn(this.context, this.#live.scene) : "";
  }

  get #isAsking(): boolean {
    return this.context.client.status().state === "ready" && !this.context.host.recall(FOLDED);
  }

  /** Follows the viewed scene's combat. While turns are played, it stays with their scene. */
  #follow(): void {
    const { client, host } = this.context;
    const [scene, { state }] = [host.scene(), client.status()];
    if (!this.#playing) {
      const inPlay = client.world().settings && state !== "unpaired" && state !== "paused";
      if (!(inPlay && scene && host.clock(scene))) this.#live = null;
      else if (this.#live?.scene !== scene) {
        this.#live = new LivePlans(this.context, scene, () => this.#choose(0));
      }
      if (this.#isAsking) void this.#live?.refresh();
    }
    if (this.#failedIn !== this.#turn) this.clearFailure();
    this.draw();
  }

  #choose(place: number): void {
    this.#chosen = place;
    this.draw();
  }

  #fold(folded: boolean): void {
    this.context.host.keep(FOLDED, folded);
    this.#follow();
  }

  /** Gives the plan that a click would play. One that the scene has outdated is not offered. */
  #plan(live: LivePlans): Plan | undefined {
    const plan = live.plans?.plans[this.#chosen];
    return plan && this.#isAsking && !live.outdated ? plan : undefined;
  }

  async #play(live: LivePlans, foes: boolean): Promise<void> {
    const plan = this.#plan(live);
    if (this.#playing || !(foes || plan)) return;
    const endsTurn = live.plans?.state === "by_hand";
    const order: Order = { foes, endsTurn, plan, pause: PAUSE_MS[motionOf(this.context)] };
    this.#playing = new Playing(this.context, live, order);
    this.clearFailure();
    this.draw();
    const cause = await this.#playing.run().catch((error) => explain(this.context, error));
    this.#playing = null;
    this.#follow();
    if (cause && !this.closed) this.fail(this.context.t("plans.stopped", { cause }));
  }

  #showOnMap(plan?: Plan): void {
    const { host } = this.context;
    if (!plan && !this.#drawn) return;
    this.#drawn = Boolean(plan);
    const scene = this.#live?.scene ?? "";
    const token = plan && host.tokens(scene).find(({ id }) => id === this.#live?.plans?.token);
    host.showPlan(scene, token ? drawingOf(plan, token.center) : null);
  }

  override draw(): void {
    if (this.closed) return;
    this.#showOnMap(this.#live ? this.#plan(this.#live) : undefined);
    super.draw();
  }

  protected view(): unknown {
    const { t, host } = this.context;
    const live = this.#live;
    this.root.hidden = !live;
    if (!live) return nothing;
    if (host.recall(FOLDED))
      return button("plans-unfold", t("plans.name"), () => this.#fold(false));
    const { state = "", missing = [] } = live.plans ?? {};
    const filling = missing.length > 0 && (this.#playing || this.#fillingIn === this.#turn);
    return html`
      ${this.alerts()}${filling ? this.#form(live.scene, missing) : nothing}
      <div class="sa-inline" data-turn=${state} ?data-playing=${this.#playing !== null}>
        <p data-plan>${this.#words(live)}</p>
        <span class="sa-inline">${this.#turnButtons(live)}</span>
        <span class="sa-inline">${this.#foesButtons(live)}</span>
      </div>
    `;
  }

  #words({ scene, plans, error }: LivePlans): unknown {
    const { context } = this;
    const { t, say, client } = context;
    const { state, advice } = client.status();
    if (state !== "ready") return advice ? say(advice) : t("status.connecting");
    if (!plans) return error ? explain(context, error) : t("plans.planning");
    const plan = plans.plans[this.#chosen];
    if (!plan) return plans.note && say(plans.note);
    return html`<b>${tokenName(context, scene, plans.token ?? "")}:</b> ${say(plan.reason)}`;
  }

  /** Draws what the GM can do about this one turn, or Stop. */
  #turnButtons(live: LivePlans): unknown {
    const { t, say } = this.context;
    const { state, token, plans = [] } = live.plans ?? {};
    const offer = (id: "anyone" | "again" | "fill_in", change: () => unknown) =>
      quietButton(`plans-${id}`, t(`plans.${id}`), () => {
        change();
        this.#follow();
      });
    if (this.#playing) {
      const look = { kind: "danger", focus: true } as const;
      return button("plans-stop", t("plans.stop"), () => this.#playing?.stop(), look);
    }
    if (!this.#isAsking) return nothing;
    if (live.error) return offer("again", () => live.outdate());
    if (state === "missing" && this.#fillingIn !== this.#turn) {
      return offer("fill_in", () => (this.#fillingIn = this.#turn));
    }
    if (state === "by_hand" && token && !live.anyone) {
      return offer("anyone", () => (live.anyone = true));
    }
    if (plans.length === 0) return nothing;
    const choice = ({ reason }: Plan, place: number) => {
      const [number, look] = [place + 1, { pressed: place === this.#chosen, hint: say(reason) }];
      const choose = () => this.#choose(place);
      return button(`plan-${number}`, t("plans.number", { number }), choose, look);
    };
    const play = () => this.#play(live, false);
    return html`
      ${button("plans-play", t("plans.play"), play, { kind: "primary", off: !this.#plan(live) })}
      ${plans.length > 1 ? html`<span class="sa-segments">${plans.map(choice)}</span>` : nothing}
    `;
  }

  /** Draws Play the foes. Stop never takes its place, or a late click could end a player's turn. */
  #foesButtons(live: LivePlans): unknown {
    const { t } = this.context;
    const [playing, state] = [this.#playing, live.plans?.state];
    const label = t(state === "by_hand" && !playing ? "plans.end_turn" : "plans.foes");
    const off = playing !== null || !this.#isAsking || state === "over";
    const look = { off, hint: t("plans.foes_hint") };
    return html`
      ${button("plans-foes", label, () => this.#play(live, true), look)}
      ${quietButton("plans-fold", "–", () => this.#fold(true), { name: t("plans.fold"), off: playing !== null })}
    `;
  }

  #form(scene: string, missing: Question[]): unknown {
    const { context } = this;
    const save = (answers: Record<string, Given>) =>
      this.attempt(() => context.client.saveAnswers(scene, missing, answers));
    const [numbers, [first]] = [missingNumbers(missing), missing];
    if (numbers.length > 0) return missingNumbersForm(context, scene, numbers, save);
    const answer = (given: Given) => save({ [first?.key ?? ""]: given });
    return first && questionRow(context, first, { answer, pick() {}, first: false });
  }
}
