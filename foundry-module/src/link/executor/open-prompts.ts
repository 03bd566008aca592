/** Keeps the open prompts and held outcomes, and sends each user the part that they may see. */

import { actionId } from "../../contracts/ids";
import type { Person, Table } from "../../contracts/table";
import type { Asked, Delivery, Prompt, Text } from "../../contracts/wire";
import { addressees } from "../tabs/authorize";
import type { Posted, Relay } from "../tabs/messages";

/** An open prompt, and when its defaults are taken. */
type TimedPrompt = Prompt & { due: number | null };

export class OpenPrompts {
  private readonly open = new Map<string, TimedPrompt>();
  private readonly held = new Map<string, { delivery: Delivery; why?: Text }>();
  /** Players known to have no prompt. They are not told again, since that would hint at others'. */
  private readonly idle = new Set<string>();
  private advice: Text | null = null;
  /** Until the bridge has said what is pending, the other tabs keep what they are showing. */
  private live = false;

  constructor(
    private readonly table: Table,
    private readonly relay: Relay,
  ) {}

  get(action: string): Prompt | undefined {
    return this.open.get(action);
  }

  all(): TimedPrompt[] {
    return [...this.open.values()];
  }

  heldOutcome(outcome: string): Delivery | undefined {
    return this.held.get(outcome)?.delivery;
  }

  put(prompt: Prompt): void {
    const due = prompt.seconds === null ? null : Date.now() + prompt.seconds * 1000;
    this.open.set(prompt.action, { ...prompt, due });
    this.publish();
  }

  /** Asks the GM about an outcome. `why` is what keeps it from being written. */
  hold(delivery: Delivery, why?: Text): void {
    this.open.delete(delivery.outcome);
    this.held.set(delivery.outcome, { delivery, why });
    this.publish();
  }

  remove(action: string): void {
    if (this.open.delete(action) || this.held.delete(action)) this.publish();
  }

  advise(advice: Text | null): void {
    if (advice === this.advice) return;
    this.advice = advice;
    this.publish();
  }

  setLive(live: boolean): void {
    this.live = live;
    this.publish();
  }

  /** Sends the GMs a notice, and also the user with the id `alsoTo`, if that is a player. */
  notify(level: "info" | "warn" | "error", text: Text, alsoTo?: unknown): void {
    const player = this.table.people().filter(({ id, gm }) => id === alsoTo && !gm);
    const to = [...this.relay.gms(), ...player.map(({ id }) => id)];
    this.relay.send({ kind: "notice", level, text }, to);
  }

  publish(only?: Person): void {
    if (!this.live) return;
    const players = this.table.people().filter(({ gm }) => !gm);
    if (!only || only.gm) this.publishToGms(players);
    for (const player of players) if (!only || only.id === player.id) this.publishTo(player);
  }

  private publishToGms(online: Person[]): void {
    const prompts = this.all().map((prompt): Posted => {
      const awaited = (asked: Asked) => online.some((player) => this.asks(player, asked, prompt));
      const owned = (asked: Asked) => addressees(asked, prompt.scene, this.table).length > 0;
      return {
        ...bare(prompt, prompt.due),
        card: prompt.gm_card,
        revises: prompt.kind !== "act",
        standIn: prompt.questions.filter(owned).map(({ question }) => question.key),
        questions: prompt.questions.filter((a) => !awaited(a)).map(({ question }) => question),
        awaited: prompt.questions.filter(awaited).map(({ question }) => question),
        review: prompt.review,
      };
    });
    const held = [...this.held.values()].map(({ delivery: { outcome, card, gm_card }, why }) => {
      return { outcome, card: gm_card?.lines.length ? gm_card : card, why };
    });
    this.relay.sendToGms({ kind: "waiting", prompts, held, advice: this.advice });
  }

  private publishTo(player: Person): void {
    const prompts = this.all().flatMap((prompt): Posted[] => {
      const theirs = prompt.questions.filter((asked) => this.asks(player, asked, prompt));
      const questions = theirs.flatMap((asked) => asked.public ?? []);
      // A move's id never has this form: showing that it waits could give away a hidden reaction.
      const sentIt = prompt.action.startsWith(actionId(player.id, ""));
      if (!questions.length) return sentIt ? [bare(prompt, null)] : [];
      const card = this.table.shows(prompt.context, player) ? prompt.card : null;
      return [{ ...bare(prompt, prompt.due), card, questions }];
    });
    if (prompts.length) this.idle.delete(player.id);
    else if (this.idle.has(player.id)) return;
    else this.idle.add(player.id);
    this.relay.send({ kind: "waiting", prompts, held: [], advice: null }, [player.id]);
  }

  private asks(player: Person, asked: Asked, prompt: Prompt): boolean {
    return addressees(asked, prompt.scene, this.table).includes(player.id);
  }
}

/** Makes a prompt that says only that the action is open, and until when. */
function bare({ action, scene }: Prompt, due: number | null): Posted {
  const left = due === null ? null : due - Date.now();
  return { action, scene, left, card: null, questions: [], awaited: [], review: null };
}
