/** Does the work at the head of the queue. Each step takes the scene as it stands right then. */

import type { CallOf, Given } from "../../contracts/calls";
import type { ActionResult } from "../../contracts/client";
import { randomId } from "../../contracts/ids";
import type { Person, Table } from "../../contracts/table";
import type { Asked, Delivery, Prompt, Rulings } from "../../contracts/wire";
import type { Lease } from "../bridge/lease";
import type { Ask, ReplyOf } from "../bridge/socket";
import { Offline, rejected, sidearmError, text } from "../errors";
import { addressees, fits } from "../tabs/authorize";
import type { Context, Relay } from "../tabs/messages";
import type { HeardReport } from "./backlog";
import type { OpenPrompts } from "./open-prompts";
import type { Writer } from "./writer";

type ActionReply = ReplyOf<"outcome" | "prompt" | "refusal" | "done">;

export const NOTHING: ActionResult = { state: "nothing" };
export const WAITING: ActionResult = { state: "waiting" };

/** Gathers the scene, the policy and the settings for a request. */
export function requestContext(table: Table, scene: string) {
  const { settings, policy } = table.world();
  const snapshot = table.snapshot(scene);
  if (!settings) throw sidearmError("no_ruleset");
  if (!snapshot) throw sidearmError("no_scene");
  // The GM's tabs ask for their own version of a card when they show it.
  return { snapshot, policy: { ...policy, brief: true }, settings };
}

/** Whether a question asks for a number or a unit that is saved, and so asked for only once. */
function isMissingNumber({ question }: Asked): boolean {
  return ["sheet", "unit", "material"].includes(question.kind);
}

export class ActionRunner {
  onApplied: (delivery: Delivery) => void = () => {};

  constructor(
    private readonly table: Table,
    private readonly lease: Lease,
    private readonly relay: Relay,
    private readonly prompts: OpenPrompts,
    private readonly writer: Writer,
  ) {}

  async act(id: string, { onScene, ...call }: CallOf<"act">, sender: Person) {
    if (this.table.world().paused) throw sidearmError("paused");
    const action = { ...call.action, id, from_player: !sender.gm };
    const context = { ...call.context, user: sender.id };
    const request = { ...call, ...requestContext(this.table, onScene), action, context };
    return this.handleReply(id, await this.ask(request), sender.gm);
  }

  /** Plays a plan's first action, under the id that the bridge gave it. */
  async play({ onScene, plan, context }: CallOf<"play">, gm: Person) {
    const [action] = plan.actions;
    if (!action) return NOTHING;
    return this.act(action.id, { type: "act", onScene, action, context, played: plan.played }, gm);
  }

  /** Resolves a report. However that ends, the GMs' tabs forget it, unless the link dropped. */
  async report({ scene, action, clock }: HeardReport): Promise<void> {
    let reply: ActionReply;
    try {
      const { paused, settings, policy } = this.table.world();
      const now = paused ? null : this.table.snapshot(scene);
      if (!now || !settings) return;
      const snapshot = clock === undefined ? now : { ...now, clock };
      reply = await this.ask({ type: "act", snapshot, policy, settings, action });
    } finally {
      if (this.lease.held) this.relay.sendToGms({ kind: "reported", action: action.id });
    }
    await this.handleReply(action.id, reply);
  }

  /** Ends a pause by dropping what came due during it, which was played by hand. */
  async resume(): Promise<void> {
    for (const scene of this.table.scenesWithFacts()) {
      const action = { id: randomId(), do: "resume" };
      const request = { type: "act", ...requestContext(this.table, scene), action } as const;
      await this.handleReply(action.id, await this.ask(request));
    }
  }

  async revise(id: string, { onScene, ...call }: CallOf<"undo" | "amend">, gm: Person) {
    const { snapshot, policy } = requestContext(this.table, onScene);
    const absent = this.table.absentActors?.(onScene) ?? [];
    const request = { ...call, snapshot, absent, policy, action: id };
    if (request.type === "undo") request.context = { ...request.context, user: gm.id };
    return this.handleReply(id, await this.ask(request));
  }

  /** Sends a user's answers. A question that is no longer open is passed over. */
  async answer({ action, answers: given }: CallOf<"answer">, sender: Person): Promise<void> {
    const prompt = this.prompts.get(action);
    const answered = prompt?.questions.filter(({ question }) => Object.hasOwn(given, question.key));
    if (!prompt || !answered?.length) return;
    const answers: Record<string, Given> = {};
    for (const asked of answered) {
      const { key } = asked.question;
      const theirs = sender.gm || addressees(asked, prompt.scene, this.table).includes(sender.id);
      if (!theirs) throw sidearmError("not_your_question");
      if (!fits(asked.question, given[key])) throw sidearmError("bad_answer");
      answers[key] = given[key] ?? null;
    }
    const numbers = answered.filter(isMissingNumber);
    for (const { question } of numbers) {
      await this.table.saveAnswer(prompt.scene, question, answers[question.key] as number | string);
    }
    await this.proceed(prompt, { answers });
    if (numbers.length === 0) return;
    for (const other of this.prompts.all()) {
      if (other.action !== action && other.questions.some(isMissingNumber))
        await this.proceed(other);
    }
  }

  async rule({ action, rulings, accept }: CallOf<"proceed">): Promise<unknown> {
    const prompt = this.prompts.get(action);
    return prompt && this.proceed(prompt, rulings, accept);
  }

  async cancel({ action }: CallOf<"cancel">): Promise<void> {
    const prompt = this.prompts.get(action);
    if (!prompt) return;
    await this.drop(action);
    if (prompt.kind === "act") this.prompts.notify("info", text("cancelled"), prompt.context.user);
  }

  /** Applies or discards an outcome from an earlier evening, as the GM has decided. */
  async decide({ outcome, apply }: CallOf<"decide">): Promise<void> {
    const delivery = this.prompts.heldOutcome(outcome);
    if (delivery) await (apply ? this.catchUp(delivery, true) : this.drop(outcome));
  }

  /** Resolves an open action again, with the same dice. */
  async proceed(
    { action, kind, scene, context }: Pick<Prompt, "action" | "kind" | "scene" | "context">,
    rulings: Rulings = {},
    accept = false,
  ): Promise<ActionResult> {
    const snapshot = this.table.snapshot(scene);
    if (!snapshot) return this.dropOrphan(action, context);
    const { policy } = this.table.world();
    const absent = (kind !== "act" && this.table.absentActors?.(scene)) || [];
    const request = { type: "proceed", action, snapshot, absent, policy, rulings, accept } as const;
    const reply = await this.ask(request).catch((error) => {
      if (rejected(error, "unknown")) this.prompts.remove(action);
      throw error;
    });
    // An outcome that the GM has just agreed to needs no second question.
    if (reply.type === "outcome" && accept) reply.stale = false;
    return this.handleReply(action, reply);
  }

  /** Finishes an outcome that has waited or, if none of it is written, resolves it again. */
  async catchUp(delivery: Delivery, agreed = false): Promise<ActionResult> {
    const { outcome, kind, scene, context } = delivery;
    if (this.table.begun(delivery)) return this.write(delivery);
    if (!this.table.snapshot(scene)) return this.dropOrphan(outcome, context);
    if (delivery.stale && !agreed) return this.handleReply(outcome, delivery);
    this.prompts.remove(outcome);
    return this.proceed({ action: outcome, kind, scene, context }, {}, agreed);
  }

  private ask(request: Ask): Promise<ActionReply> {
    return this.lease.ask<ActionReply["type"]>(request);
  }

  /** Shows the bridge's prompt, writes its outcome, or passes on its refusal. */
  private async handleReply(id: string, reply: ActionReply, forGm = true): Promise<ActionResult> {
    if (reply.type === "prompt") {
      this.prompts.put(reply);
      return WAITING;
    }
    if (reply.type === "outcome" && reply.stale && !this.table.begun(reply)) {
      this.prompts.hold(reply);
      return WAITING;
    }
    this.prompts.remove(id);
    if (reply.type === "outcome") return this.write(reply);
    if (reply.type === "done") return reply.state === "applied" ? { state: "applied" } : NOTHING;
    const { rule, text, waiver } = reply.refusal;
    if (forGm) return { state: "refused", rule, text, waiver };
    return { state: "refused", rule, text: reply.public, waiver: null };
  }

  private async write(delivery: Delivery): Promise<ActionResult> {
    try {
      if (!(await this.writer.finish(delivery))) return NOTHING;
    } catch (error) {
      // The bridge has it, and offers it to whoever holds the lease next.
      if (error instanceof Offline) return WAITING;
      throw error;
    }
    const { outcome, kind } = delivery;
    this.relay.send({ kind: "applied", outcome, revised: kind !== "act" });
    this.onApplied(delivery);
    return { state: "applied" };
  }

  private async drop(action: string): Promise<void> {
    await this.lease.ask({ type: "cancel", action }).catch((error) => {
      if (!rejected(error, "unknown")) throw error;
    });
    this.prompts.remove(action);
  }

  /** Cancels an action whose scene has been deleted. */
  private async dropOrphan(action: string, context: Context): Promise<ActionResult> {
    await this.drop(action);
    this.prompts.notify("warn", text("scene_gone"), context.user);
    return NOTHING;
  }
}
