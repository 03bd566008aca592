/** Keeps a window open for each prompt that waits for this user. */

import type { Change, OpenPrompt } from "../../contracts/client";
import type { UiContext } from "../context";
import { automaticAnswer } from "./auto-answers";
import { askAboutStale, type Stale } from "./dialogs";
import { PromptWindow } from "./window";

/** Gives a key that changes when there is something new to decide, or "" if there is nothing. */
function decisionKey({ questions, review }: OpenPrompt): string {
  return review ? "review" : questions.map(({ key }) => key).join();
}

export class PromptManager {
  /** What each action last opened a window for, so that one put aside stays closed. */
  #shown = new Map<string, string>();
  /** The questions answered automatically, by action. */
  #answered = new Map<string, Map<string, "sent" | "failed">>();
  #stale = new Map<string, Stale>();

  constructor(private readonly context: UiContext) {}

  /** How many prompts and held outcomes wait for this user. */
  get count(): number {
    return this.#readable().length + this.#stale.size;
  }

  /** Whether an action that this player ordered waits for somebody else. */
  get awaitsOthers(): boolean {
    return this.#readable().length < this.context.client.prompts().length;
  }

  #readable(): OpenPrompt[] {
    const { client } = this.context;
    return client.prompts().filter((prompt) => client.isGm || decisionKey(prompt));
  }

  heard(change: Change): void {
    if (change.kind === "prompts") this.sync();
    if (change.kind !== "stale" && change.kind !== "decided") return;
    this.#stale.delete(change.outcome);
    this.context.panels.get(`stale-${change.outcome}`)?.close();
    if (change.kind === "decided") return;
    this.#stale.set(change.outcome, change);
    askAboutStale(this.context, change);
  }

  sync(): void {
    const open = this.context.client.prompts();
    for (const action of [...this.#shown.keys()]) {
      if (open.some((prompt) => prompt.action === action)) continue;
      this.#window(action)?.close();
      for (const map of [this.#shown, this.#answered]) map.delete(action);
    }
    for (const prompt of open.map((each) => this.#afterAutoAnswers(each))) {
      const [before, now] = [this.#shown.get(prompt.action), decisionKey(prompt)];
      this.#shown.set(prompt.action, now);
      const window = this.#window(prompt.action);
      window?.update(prompt);
      if (!window && now && now !== before) new PromptWindow(this.context, prompt, true).open();
      else if (!now && before) window?.close();
    }
  }

  /** Brings back what was put aside, and shows a GM what the players are being asked. */
  showAll(): void {
    for (const prompt of this.#readable()) {
      new PromptWindow(this.context, this.#afterAutoAnswers(prompt), false).open();
    }
    for (const stale of this.#stale.values()) askAboutStale(this.context, stale);
  }

  #window(action: string): PromptWindow | undefined {
    return this.context.panels.get(`prompt-${action}`) as PromptWindow | undefined;
  }

  /** Sends the standing answers, and leaves their questions out. */
  #afterAutoAnswers(prompt: OpenPrompt): OpenPrompt {
    const answered = this.#answered.get(prompt.action) ?? new Map<string, "sent" | "failed">();
    this.#answered.set(prompt.action, answered);
    const answers: Record<string, boolean> = {};
    // A question that has gone may be asked again, as when the GM moves a blast.
    for (const key of answered.keys()) {
      if (!prompt.questions.some((question) => question.key === key)) answered.delete(key);
    }
    for (const question of prompt.questions) {
      if (prompt.standIn?.includes(question.key)) continue;
      const answer = automaticAnswer(this.context, question);
      if (answer === undefined || answered.has(question.key)) continue;
      answers[question.key] = answer;
      answered.set(question.key, "sent");
    }
    if (Object.keys(answers).length > 0) {
      this.context.client.answer(prompt.action, answers).catch(() => {
        // The user is asked after all, and sees the cause if it fails again.
        for (const key of Object.keys(answers)) answered.set(key, "failed");
        this.sync();
      });
    }
    const questions = prompt.questions.filter(({ key }) => answered.get(key) !== "sent");
    return { ...prompt, questions };
  }
}
