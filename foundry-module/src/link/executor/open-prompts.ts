/** Keeps the open prompts and held outcomes, and sends each user the part that they may see. */

import { actionId } from "../../contracts/ids";
import type { Person, Table } from "../../contracts/table";
import type { Asked, Delivery, Prompt, Text } from "../../contracts/wire";
import { addressees } from "../tabs/authorize";
import type { Held, Level, Posted, Relay } from "../tabs/messages";

export class OpenPrompts {
  private readonly open = new Map<string, { prompt: Prompt; due: number | null }>();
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

  prompt(action: string): Prompt | undefined {
    return this.open.get(action)?.prompt;
  }

  prompts(): Prompt[] {
    return [...this.open.values()].map(({ prompt }) => prompt);
  }

  heldOutcome(outcome: string): Delivery | undefined {
    return this.held.get(outcome)?.delivery;
  }

  put(prompt: Prompt): void {
    const due = prompt.seconds === null ? null : Date.now() + prompt.seconds * 1000;
    this.open.set(prompt.action, { prompt, due });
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

  /** Sends the GMs a notice. `player` names a player to tell as well, in other words. */
  notify(level: Level, text: Text, player?: { id: unknown; text: Text }): void {
    this.relay.send({ kind: "notice", level, text }, this.relay.gms());
    const person = this.table.people().find(({ id, gm }) => id === player?.id && !gm);
    if (player && person)
      this.relay.send({ kind: "notice", level, text: player.text }, [person.id]);
  }

  publish(only?: Person): void {
    if (!this.live) return;
    const players = this.table.people().filter(({ gm }) => !gm);
    if (!only || only.gm) this.publishToGms(players);
    for (const player of players) if (!only || only.id === player.id) this.publishTo(player);
  }

  private publishToGms(online: Person[]): void {
    const prompts = [...this.open.values()].map(({ prompt, due }): Posted => {
      const awaited = (asked: Asked) => online.some((player) => this.asks(player, asked, prompt));
      const owned = (asked: Asked) => addressees(asked, prompt.scene, this.table).length > 0;
      return {
        ...heading(prompt, due),
        card: prompt.gm_card,
        revises: prompt.kind !== "act",
        standIn: prompt.questions.filter(owned).map(({ question }) => question.key),
        questions: prompt.questions.filter((a) => !awaited(a)).map(({ question }) => question),
        awaited: prompt.questions.filter(awaited).map(({ question }) => question),
        review: prompt.review,
      };
    });
    const held = [...this.held.values()].map(
      ({ delivery, why }): Held => ({
        outcome: delivery.outcome,
        card: delivery.gm_card?.lines.length ? delivery.gm_card : delivery.card,
        why,
      }),
    );
    this.relay.send({ kind: "waiting", prompts, held, advice: this.advice }, this.relay.gms());
  }

  private publishTo(player: Person): void {
    const prompts = [...this.open.values()].flatMap(({ prompt, due }): Posted[] => {
      const theirs = prompt.questions.filter((asked) => this.asks(player, asked, prompt));
      const questions = theirs.flatMap((asked) => asked.public ?? []);
      if (!questions.length) return ordered(player, prompt) ? [bare(prompt)] : [];
      const card = this.table.shows(prompt.context, player) ? prompt.card : null;
      return [{ ...heading(prompt, due), card, questions, awaited: [], review: null }];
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

/**
 * Whether this player sent the action. A move never counts: showing that it waits could give away a
 * hidden token's reaction.
 */
function ordered(player: Person, { action }: Prompt): boolean {
  return action.startsWith(actionId(player.id, ""));
}

/** Makes a prompt that says only that the action is open. */
function bare(prompt: Prompt): Posted {
  return { ...heading(prompt, null), card: null, questions: [], awaited: [], review: null };
}

function heading({ action, scene }: Prompt, due: number | null) {
  return { action, scene, left: due === null ? null : due - Date.now() };
}
