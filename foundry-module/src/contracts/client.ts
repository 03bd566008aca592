/** What the windows can do. It works alike for a player, a second GM and the executing tab. */

import type { Answer, Appeal, ChosenAction, Given, Query } from "./calls";
import type { World } from "./table";
import type { Card, Plan, Preview, Question, Review, RulesetEntry, Text } from "./wire";

export interface ActionRequest extends ChosenAction {
  scene: string;
  /** The GM's rulings made beforehand, such as a waiver. */
  calls?: Record<string, Given>;
  /** From a macro: the same request straight after the last is meant, and is no double click. */
  scripted?: boolean;
  /** For a GM who is preparing: no card is posted. */
  quiet?: boolean;
}

export type ActionResult =
  /** `waiting`: the bridge has it, and it finishes once a prompt is answered or the link is back. */
  | {
      state: "applied" | "waiting" | "nothing";
      /** For a quiet request, which has no card to be undone from. */
      outcome?: string;
    }
  /** Only a GM is given `waiver`. */
  | { state: "refused"; rule: string; text: Text; waiver: string | null };

/** Every method of `Client` rejects with this. Its text names the cause and the way out. */
export class SidearmError extends Error {
  constructor(readonly text: Text) {
    super(text.key);
  }
}

export interface LinkStatus {
  /** `ready`: shots work, through this tab or another. */
  state: "unpaired" | "connecting" | "ready" | "paused" | "down";
  executing: boolean;
  /** What is wrong, and what to do about it. */
  advice: Text | null;
}

/** An open action that waits for this user, or one that they ordered and that waits for others. */
export interface OpenPrompt {
  action: string;
  /** For a GM: it is an undo or a correction. */
  revises?: boolean;
  /** For a GM: the keys of the questions about players' tokens, which no standing answer settles. */
  standIn?: string[];
  scene: string;
  /** The story so far, as this user may see it. */
  card: Card | null;
  /** Those that are this user's to answer. */
  questions: Question[];
  /** For a GM: the questions that players are still answering. */
  awaited: Question[];
  review: Review | null;
  /** When the defaults are taken, by this browser's `Date.now()`. */
  deadline: number | null;
}

export type Change =
  | { kind: "status" | "prompts" | "world" }
  /** `revised`: the outcome was an undo or a correction. */
  | { kind: "applied"; revised: boolean }
  | { kind: "combat-ended"; scene: string; combat: string }
  | { kind: "notice"; level: "info" | "warn" | "error"; text: Text }
  /**
   * For a GM: an outcome waits for `decideStale`. It is from an earlier evening, unless `why` says
   * what keeps it from being written.
   */
  | { kind: "stale"; outcome: string; card: Card | null; why?: Text }
  /** For a GM: the player named `from` asks for a refusal to be waived. */
  | { kind: "appeal"; from: string; appeal: Appeal }
  /** That outcome waits no longer. */
  | { kind: "decided"; outcome: string };

export interface Client {
  readonly isGm: boolean;
  status(): LinkStatus;
  world(): World;
  prompts(): OpenPrompt[];
  /** Templates for the bridge's errors and `rulesets`, by language and key. */
  words(): Record<string, Record<string, string>>;
  /** Returns a function that stops listening. */
  subscribe(listener: (change: Change) => void): () => void;

  preview(request: ActionRequest, odds?: boolean): Promise<Preview>;
  /** All that a preview on this scene depends on, besides its request, as a text to compare. */
  previewBasis(scene: string): string;
  act(request: ActionRequest): Promise<ActionResult>;
  answer(action: string, answers: Record<string, Given>): Promise<void>;
  appeal(appeal: Appeal): Promise<void>;

  // The rest is the GM's.
  /** Any wire request that changes nothing: `ask({ type: "get_detail", outcome })`. */
  ask<Asked extends Query>(query: Asked): Promise<Answer<Asked["type"]>>;
  /**
   * Sends a plan's first action, unless the scene has changed since it was asked for. The bridge
   * has given it its id, so it is played only once.
   */
  play(scene: string, plan: Plan): Promise<ActionResult | { state: "outdated" }>;
  /** Stores the numbers that plans were `missing`. `answers` are by the questions' keys. */
  saveAnswers(scene: string, questions: Question[], answers: Record<string, Given>): Promise<void>;
  /** Rejects if the world is paired with another bridge. Repeating the call confirms the change. */
  pair(url: string, code: string): Promise<void>;
  unpair(): Promise<void>;
  /** The bridge that this browser is paired with. */
  address(): string | null;
  rulesets(): RulesetEntry[];
  /** The scenes on which the rules remember something, such as a cone or a jam. */
  scenesWithFacts(): string[];
  /** Saves the changes, and refreshes the catalog or reports a resumed table as they require. */
  configure(changes: Partial<Pick<World, "settings" | "policy" | "paused">>): Promise<void>;
  /** Without `accept`, the prompt comes back showing the new result. A null call is lifted. */
  rule(action: string, calls: Record<string, Given>, accept: boolean): Promise<void>;
  cancel(action: string): Promise<void>;
  /** If later actions would come out differently, a review opens first. */
  undo(scene: string, outcome: string, quiet?: boolean): Promise<ActionResult>;
  /** Opens a review of an applied outcome. */
  amend(scene: string, outcome: string): Promise<ActionResult>;
  decideStale(outcome: string, apply: boolean): Promise<void>;
}
