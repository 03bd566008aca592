/** Talks to the bridge and writes to the table, in the one tab that holds the lease. */

import { type Call, type CallOf, isQuery, type Query } from "../../contracts/calls";
import { actionId, randomId } from "../../contracts/ids";
import { sameJson } from "../../contracts/json";
import type { Queue } from "../../contracts/queue";
import type { Person, Table } from "../../contracts/table";
import type { Delivery, Pending, Plans, Prompt, Welcome } from "../../contracts/wire";
import type { Lease } from "../bridge/lease";
import type { Ask } from "../bridge/socket";
import { Offline, sidearmError, text, textForPlayer, textOf } from "../errors";
import { authorize, Throttle } from "../tabs/authorize";
import { PATIENCE_MS } from "../tabs/caller";
import type { FromExecutor, Relay, ToExecutor } from "../tabs/messages";
import { ActionRunner, NOTHING, requestContext, WAITING } from "./action-runner";
import type { HeardReport } from "./backlog";
import { GivenPlans } from "./given-plans";
import { OpenPrompts } from "./open-prompts";
import { Writer } from "./writer";

/** A call that has not reached the head of the queue by then is refused, and never carried out. */
const QUEUE_MS = 20_000;
const RECOVERY_RETRY_MS = 3000;
const OUTDATED = { state: "outdated" };

export class Executor {
  readonly prompts: OpenPrompts;
  private readonly term = randomId();
  private readonly writer: Writer;
  private readonly runner: ActionRunner;
  private readonly plans: GivenPlans;
  private readonly throttle = new Throttle();
  /** Calls in progress or just done, since one may be sent twice before it is heard. */
  private readonly served = new Map<string, Promise<unknown>>();

  constructor(
    private readonly table: Table,
    private readonly lease: Lease,
    private readonly relay: Relay,
    private readonly queue: Queue,
    private readonly welcome: Welcome,
  ) {
    this.prompts = new OpenPrompts(table, relay);
    this.plans = new GivenPlans(table);
    this.writer = new Writer(table, lease, this.prompts);
    this.runner = new ActionRunner(table, lease, relay, this.prompts, this.writer);
    // An outcome can make a question pointless, and a revision can make a waiting action void.
    this.runner.onApplied = ({ scene, kind }) => {
      const mayChange = ({ questions }: Prompt) => kind !== "act" || questions.length > 0;
      this.reopen((prompt) => prompt.scene === scene && prompt.kind === "act" && mayChange(prompt));
    };
  }

  /** Finishes unfinished outcomes first, then the reports made while no tab was executing. */
  begin(backlog: { reports: HeardReport[]; missed: number }): void {
    this.lease.onOverdue = (action) => this.reopen((prompt) => prompt.action === action);
    this.enqueueBackground(() => this.recover());
    for (const report of backlog.reports) this.report(report);
    this.beacon();
    if (backlog.missed) this.prompts.notify("warn", text("missed", { count: backlog.missed }));
    this.refreshCatalog();
  }

  end(): void {
    this.prompts.setLive(false);
    this.writer.decide(true);
    this.relay.send({ kind: "resign", term: this.term });
  }

  hear(message: ToExecutor, sender: Person): void {
    const looking = message.kind === "hail" || message.call?.type === "get_preview";
    const allowed = this.throttle.allows(sender, looking ? "look" : "do");
    if (message.kind === "hail") {
      if (!allowed) return;
      this.beacon([sender.id]);
      this.prompts.publish(sender);
    } else if (typeof message.id === "string" && /^\w{8,40}$/.test(message.id)) {
      const { id, term, expires, call } = message;
      if (!allowed) this.reply(sender, { kind: "trouble", id, text: text("too_fast") });
      // A sender that is still waiting calls again once it has this tab's term and clock.
      else if (term !== this.term || !(Date.now() <= expires)) this.beacon([sender.id]);
      else void this.serve(id, call, sender);
    }
  }

  report(report: HeardReport): void {
    this.enqueueBackground(() => this.runner.report(report));
  }

  /** Resolves the chosen open actions again, on the scene as it stands. */
  reopen(chosen: (prompt: Prompt) => boolean): void {
    this.enqueueBackground(async () => {
      for (const prompt of this.prompts.all().filter(chosen)) {
        await this.runner.proceed(prompt).catch(this.notifyError);
      }
    });
  }

  /** Keeps the world's copy of the catalog equal to the bridge's. */
  refreshCatalog(): void {
    const { settings } = this.table.world();
    if (!settings) return;
    const refresh = async () => {
      const { ruleset, armory } = settings;
      const { catalog } = await this.lease.ask<"catalog">({ type: "get_catalog", ruleset, armory });
      const world = this.table.world();
      if (sameJson(world.settings, settings) && !sameJson(world.catalog, catalog)) {
        await this.table.saveWorld({ catalog });
      }
    };
    refresh().catch(this.notifyError);
  }

  private async serve(id: string, call: unknown, sender: Person): Promise<void> {
    const action = actionId(sender.id, id);
    this.reply(sender, { kind: "heard", id });
    try {
      const work =
        this.served.get(action) ??
        this.carryOut(action, authorize(call, sender, this.table), sender);
      this.served.set(action, work);
      this.reply(sender, { kind: "result", id, result: (await work) ?? NOTHING });
      setTimeout(() => this.served.delete(action), PATIENCE_MS);
    } catch (error) {
      this.served.delete(action);
      // The sender has heard this tab resign, and calls its successor.
      if (error instanceof Offline) return;
      const told = sender.gm ? textOf(error) : textForPlayer(error);
      this.reply(sender, { kind: "trouble", id, text: told ?? text("ask_the_gm") });
      if (!told) this.notifyError(error);
    }
  }

  private async carryOut(id: string, call: Call, sender: Person): Promise<unknown> {
    const { runner } = this;
    if (call.type === "get_plans") return this.askInTurn(id, call, sender);
    if (isQuery(call)) return this.forward(id, call, sender);
    switch (call.type) {
      case "appeal":
        return this.relay.sendToGms({ kind: "appeal", from: sender.name, appeal: call.appeal });
      case "act":
        return this.inTurn(() => runner.act(id, call, sender));
      case "play":
        return this.inTurn(async () =>
          this.plans.holds(call.onScene, call.plan) ? runner.play(call, sender) : OUTDATED,
        );
      case "answer":
        return this.inTurn(() => runner.answer(call, sender));
      case "proceed":
        return this.inTurn(() => runner.rule(call));
      case "cancel":
        return this.inTurn(() => runner.cancel(call));
      case "undo":
      case "amend":
        return this.inTurn(() => runner.revise(id, call, sender));
      case "resume":
        return this.inTurn(() => runner.resume());
      case "decide":
        if (this.writer.stuck === call.outcome) return this.writer.decide(call.apply);
        return this.inTurn(() => runner.decide(call));
      default:
        throw sidearmError("bad_message");
    }
  }

  /** Sends a query to the bridge, with the scene as it stands if the query names one. */
  private forward(id: string, query: Query | CallOf<"get_preview">, sender: Person) {
    const { onScene, ...fields } = { onScene: undefined, ...query };
    const now = onScene === undefined ? {} : requestContext(this.table, onScene);
    const action = query.type === "get_preview" && { ...query.action, id, from_player: !sender.gm };
    return this.lease.ask({ ...fields, ...now, ...(action && { action }) } as Ask);
  }

  /** Sends a query once all that is queued has been written. The queue does not wait for it. */
  private async askInTurn(id: string, query: CallOf<"get_plans">, sender: Person) {
    let reply: unknown;
    await this.inTurn(async () => {
      reply = this.plans.note(query.onScene, this.forward(id, query, sender) as Promise<Plans>);
    });
    return reply;
  }

  /** Queues a call's work, and refuses it if it has to wait too long. */
  private inTurn(job: () => Promise<unknown>): Promise<unknown> {
    if (this.writer.stuck) throw sidearmError("held_up");
    return new Promise((resolve, reject) => {
      const latest = Date.now() + QUEUE_MS;
      // The timer and the job both check the deadline: a hidden tab's timers are late, and a clock
      // can be set back.
      let refused = false;
      const timer = setTimeout(() => {
        refused = true;
        reject(sidearmError("held_up"));
      }, QUEUE_MS);
      const run = async () => {
        clearTimeout(timer);
        if (!this.lease.held) throw new Offline();
        if (refused || Date.now() >= latest) throw sidearmError("held_up");
        this.writer.onStuck = () => resolve(WAITING);
        return job();
      };
      this.queue.add(run).then(resolve, reject);
    });
  }

  /** Queues work that nobody is waiting for. */
  private enqueueBackground(job: () => Promise<unknown>): void {
    this.queue.add(async () => this.lease.held && job()).catch(this.notifyError);
  }

  /** Takes over what was unfinished when this tab gained the lease. */
  private async recover(): Promise<void> {
    const { outcomes, prompts, set_aside } = await this.listPending();
    for (const notice of set_aside) this.prompts.notify("error", notice);
    for (const prompt of prompts) this.prompts.put(prompt);
    this.prompts.setLive(this.lease.held);
    // The outcomes that were begun are finished first.
    const begun = (delivery: Delivery) => Number(this.table.begun(delivery));
    for (const delivery of outcomes.toSorted((a, b) => begun(b) - begun(a))) {
      await this.runner.catchUp(delivery).catch(this.notifyError);
    }
    // Tokens may have been deleted, and time may have run out, while nobody was executing.
    for (const prompt of prompts) await this.runner.proceed(prompt).catch(this.notifyError);
  }

  /** Asks what is pending until the bridge answers. No new action may be resolved before that. */
  private async listPending(): Promise<Pending> {
    for (let failures = 0; ; failures++) {
      try {
        const receipts = this.table.receipts?.() ?? {};
        return await this.lease.ask<"pending">({ type: "list_pending", receipts });
      } catch (error) {
        if (error instanceof Offline) throw error;
        if (!failures) this.notifyError(error);
        await this.writer.sleep(RECOVERY_RETRY_MS);
      }
    }
  }

  private beacon(to?: string[]): void {
    const { words, rulesets } = this.welcome;
    this.relay.send({ kind: "beacon", term: this.term, now: Date.now(), words, rulesets }, to);
  }

  private reply(sender: Person, message: FromExecutor): void {
    this.relay.send(message, [sender.id]);
  }

  private readonly notifyError = (error: unknown): void => {
    if (!(error instanceof Offline)) this.prompts.notify("error", textOf(error));
  };
}
