/** Plays a turn, or every foe's turn, one action at a time. The bridge decides what each one is. */

import { type Change, SidearmError } from "../../contracts/client";
import type { Plan } from "../../contracts/wire";
import { problem } from "../i18n";
import { type AtTable, type LivePlans, turnOn } from "./live-plans";

export interface Order {
  /** It goes on from turn to turn, until one is a person's to play. */
  foes: boolean;
  /** It begins by ending the turn that is running. */
  endsTurn?: boolean;
  /** The plan that the GM has chosen for the first action. */
  plan?: Plan;
  /** How long each other plan shows before it is played, in milliseconds. */
  pause: number;
}

export class Playing {
  /** Once it is stopped: the error that did it, or none for the GM's Stop. */
  #stopped: { error?: SidearmError } | null = null;
  /** The turn that is being played. Null while it is passing to the next. */
  #turn: string | null;
  /** The places in the order whose turns it has ended. */
  readonly #ended = new Set<number>();
  /** An action has been sent, and no outcome has been heard of since. */
  #unlanded = false;
  #wake = () => {};

  constructor(
    private readonly table: AtTable,
    private readonly live: LivePlans,
    private readonly order: Order,
  ) {
    this.#turn = turnOn(table, live.scene);
  }

  /** Plays until the order is carried out or the GM stops it. Rejects with any other cause. */
  async run(): Promise<void> {
    const { client, host } = this.table;
    const { endsTurn, plan, foes } = this.order;
    const listening = [
      client.subscribe((change) => this.#heard(change)),
      host.onChange(this.#look),
    ];
    try {
      if (endsTurn) await this.#nextTurn();
      else if (plan && !(await this.#play(plan)) && !foes) this.stop(problem("plans.why.outdated"));
      while (!this.#stopped && (await this.#goOn()));
    } finally {
      for (const stop of listening) stop();
    }
    if (this.#stopped?.error) throw this.#stopped.error;
  }

  /** Lets no further action begin. */
  stop(error?: SidearmError): void {
    this.#stopped ??= { error };
    this.#wake();
  }

  get #place(): number {
    return this.table.host.clock(this.live.scene)?.turn ?? -1;
  }

  #heard(change: Change): void {
    if (this.table.client.status().state !== "ready") this.stop(problem("plans.why.link"));
    if (change.kind === "applied") this.#unlanded = false;
    if (change.kind === "applied" && change.revised) this.stop(problem("plans.why.revised"));
    this.live.outdate();
    this.#wake();
  }

  readonly #look = (): void => {
    const turn = turnOn(this.table, this.live.scene);
    if (this.#turn !== null && this.#turn !== turn) this.stop(problem("plans.why.turn"));
    this.#wake();
  };

  /** Waits for `work`, or without it until the plans are outdated. Stop ends the wait. */
  async #wait(work?: Promise<unknown>): Promise<void> {
    let done = false;
    void work?.then(() => {
      done = true;
      this.#wake();
    });
    while (!this.#stopped && !(work ? done : this.live.outdated)) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  /** Does the next thing that the turn needs. Returns whether there is more to do. */
  async #goOn(): Promise<boolean> {
    const { live, order } = this;
    await this.#wait(live.refresh());
    if (live.plans?.state === "planned") {
      await this.#wait(new Promise((resolve) => setTimeout(resolve, order.pause)));
    }
    this.#look();
    if (this.#stopped || live.outdated) return true;
    if (!live.plans) throw live.error;
    const { state, plans } = live.plans;
    const [plan] = plans;
    if (state === "waiting" || state === "missing") await this.#wait();
    else if (!plan && !(state === "done" && order.foes)) return false;
    else if (this.#ended.has(this.#place)) throw problem("plans.why.round");
    else if (!plan) await this.#nextTurn();
    else if (this.#unlanded) throw problem("plans.why.cancelled");
    else await this.#play(plan);
    return true;
  }

  /** Sends a plan's first action. Returns false if the scene had outdated it by then. */
  async #play(plan: Plan): Promise<boolean> {
    this.#unlanded = true;
    const result = await this.table.client.play(this.live.scene, plan);
    this.live.outdate();
    if (result.state === "refused") throw new SidearmError(result.text);
    if (result.state === "nothing") throw problem("plans.why.cancelled");
    if (result.state !== "waiting") this.#unlanded = false;
    return result.state !== "outdated";
  }

  async #nextTurn(): Promise<void> {
    const { table, live } = this;
    const before = this.#turn;
    this.#ended.add(this.#place);
    this.#unlanded = false;
    this.#turn = null;
    await table.host.nextTurn(live.scene);
    this.#turn = turnOn(table, live.scene);
    if (this.#turn === before) throw problem("plans.why.tracker");
  }
}
