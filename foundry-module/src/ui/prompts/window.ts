/** One open action: its questions, or the GM's review of its result. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Given } from "../../contracts/calls";
import type { OpenPrompt } from "../../contracts/client";
import type { Question, Review } from "../../contracts/wire";
import { refusalNote } from "../action-buttons";
import { detailsButton, story } from "../cards/story";
import type { UiContext } from "../context";
import { button, fold, section } from "../controls/buttons";
import { note } from "../controls/notes";
import { Panel } from "../panel";
import { outlineOf } from "../walls/aiming";
import { autoAnswerRows, isYesOrNo } from "./auto-answers";
import { consequenceCount, consequenceList } from "./consequences";
import { leverList, type Reviewing } from "./levers";
import { missingNumbers, missingNumbersForm } from "./missing-numbers";
import { questionRow } from "./questions";

/** Pressing Accept first sends the ruling being typed. The click follows within this time. */
const CLICK_MS = 400;

function titleOf({ t }: UiContext, { review }: OpenPrompt): string {
  if (review?.consequences) return t(`revision.title.${review.consequences.kind}`);
  return t(review ? "review.title" : "prompt.title");
}

/** Labels Accept. For a correction that makes its action impossible, it takes the action back. */
function acceptLabel({ t }: UiContext, { consequences, refusal }: Review): string {
  if (!consequences) return t("review.accept");
  return t(`revision.accept.${refusal ? "void" : consequences.kind}`);
}

export class PromptWindow extends Panel implements Reviewing {
  #expanded = false;
  /** Rulings go one after another, and Accept waits for them. */
  #rulings: Promise<void> = Promise.resolve();
  #failedAt = 0;
  #opened = Date.now();
  /** Whom the row under the pointer or the focus is about: many tokens may share a name. */
  #meant: string | undefined;

  constructor(
    context: UiContext,
    private prompt: OpenPrompt,
    unasked: boolean,
  ) {
    const [title, width] = [titleOf(context, prompt), context.client.isGm ? 460 : 400];
    super(context, { id: `prompt-${prompt.action}`, title, width, aside: true });
    this.unasked = unasked;
  }

  get scene(): string {
    return this.prompt.scene;
  }

  update(prompt: OpenPrompt): void {
    const title = titleOf(this.context, prompt);
    if (title !== titleOf(this.context, this.prompt)) this.setTitle(title);
    this.prompt = prompt;
    this.#showAreas();
    this.draw();
  }

  protected override opened(): void {
    const timer = setInterval(() => this.prompt.deadline !== null && this.draw(), 1000);
    this.onClose(() => clearInterval(timer));
    this.#showAreas();
  }

  #showAreas(): void {
    const { scene, review, questions } = this.prompt;
    const asked = questions.find(({ area }) => area)?.area;
    const walls = questions.flatMap(({ wall }) => outlineOf(this.context, scene, wall));
    const areas = review?.areas ?? (asked ? [asked] : walls);
    const victims = review?.levers.filter(({ kind }) => kind === "tokens") ?? [];
    const inside = victims.flatMap(({ value }) => value as string[]);
    this.paint(scene, areas, this.#meant ? [this.#meant] : inside);
    this.keepClearOf(scene, asked ? [asked] : []);
  }

  #pointOut = ({ target }: Event): void => {
    const row = (target as Element).closest<HTMLElement>("[data-token], [data-lever]");
    const named = [row?.dataset.token, ...(row?.dataset.lever?.split("/") ?? [])];
    const meant = this.context.host.tokens(this.scene).find(({ id }) => named.includes(id));
    if (meant?.id === this.#meant) return;
    this.#meant = meant?.id;
    this.#showAreas();
  };

  #body(content: unknown): unknown {
    const point = this.#pointOut;
    return html`<div class="sa-stack" @pointerover=${point} @pointerleave=${point} @focusin=${point}>
      ${content}
    </div>`;
  }

  protected view(): unknown {
    return this.prompt.review ? this.#review(this.prompt.review) : this.#questions();
  }

  #cancelButton(): unknown {
    const { client, t } = this.context;
    const cancel = () => this.save(() => client.cancel(this.prompt.action));
    if (!client.isGm) return nothing;
    if (this.prompt.revises) return button("cancel", t("revision.cancel"), cancel);
    return button("cancel", t("review.cancel"), cancel, { kind: "danger" });
  }

  rule = (calls: Record<string, Given>): void => {
    this.#rulings = this.#rulings.then(async () => {
      await this.save(() => this.context.client.rule(this.prompt.action, calls, false));
      this.#failedAt = this.failure ? Date.now() : 0;
    });
  };

  /** Accepts, unless a ruling typed just before has failed: the GM meant another result. */
  async #accept(): Promise<void> {
    const pressed = Date.now();
    await this.#rulings;
    if (this.#failedAt > pressed - CLICK_MS) return;
    await this.attempt(() => this.context.client.rule(this.prompt.action, {}, true));
  }

  #review(review: Review): unknown {
    const { card, concerns, consequences, levers, refusal } = review;
    const { context } = this;
    const toggle = () => {
      this.#expanded = !this.#expanded;
      this.draw();
    };
    const noRulings = consequences?.kind === "amend" && levers.length === 0 && !refusal;
    const off = this.busy || !review.acceptable || noRulings;
    const accept = { kind: "primary", focus: true, off } as const;
    const body = this.#body(html`
      ${concerns.map((text) => html`<p class="sa-note sa-warn" data-concern>${context.say(text)}</p>`)}
      <div aria-live="polite">${story(context, card, this.#expanded)}</div>
      ${refusal && refusalNote(context, refusal, this.rule)}
      ${noRulings ? note(context.t("card.no_rulings")) : leverList(this, levers)}
      ${consequences && consequenceList(this, consequences)}
    `);
    const buttons = html`
      ${detailsButton(context, this.#expanded, toggle)}<span></span>${this.#cancelButton()}
      ${button("accept", acceptLabel(context, review), () => this.#accept(), accept)}
    `;
    const count = consequences && consequenceCount(context, consequences);
    return html`${body}${this.footer(buttons, count)}`;
  }

  #answer = (answers: Record<string, Given>): Promise<void> =>
    this.save(() => this.context.client.answer(this.prompt.action, answers));

  #rows(questions: Question[]): unknown {
    const row = (question: Question, index: number) => {
      const answer = (given: Given) => this.#answer({ [question.key]: given });
      const pick = () => this.withSquare(this.scene, answer);
      return questionRow(this.context, question, { first: index === 0, answer, pick });
    };
    const missing = missingNumbers(questions);
    const others = questions.filter((question) => !missing.includes(question));
    const form = missing[0] && missingNumbersForm(this.context, this.scene, missing, this.#answer);
    return [form, repeat(others, ({ key }) => key, row)];
  }

  #forAll(): unknown {
    const open = this.prompt.questions.filter(isYesOrNo);
    if (open.length < 2) return nothing;
    const all = (answer: boolean) => () =>
      this.#answer(Object.fromEntries(open.map(({ key }) => [key, answer])));
    return [
      button("no-to-all", this.context.t("prompt.no_to_all"), all(false)),
      button("yes-to-all", this.context.t("prompt.yes_to_all"), all(true)),
    ];
  }

  #countdown(): unknown {
    const { deadline } = this.prompt;
    if (deadline === null) return nothing;
    const left = Math.max(deadline - Date.now(), 0);
    const share = left / Math.max(deadline - this.#opened, 1);
    return html`<div class="sa-countdown" role="timer">
      <span class="sa-meter" style="--share: ${share}"></span>
      ${this.context.t("prompt.countdown", { seconds: Math.ceil(left / 1000) })}
    </div>`;
  }

  #questions(): unknown {
    const { context } = this;
    const { card, questions, awaited } = this.prompt;
    const kinds = questions.map(({ kind }) => kind);
    const autoAnswers = autoAnswerRows(context, () => this.draw(), kinds);
    const body = this.#body(html`
      ${card && card.lines.length > 0 ? story(context, card) : nothing}
      ${this.#rows(questions)}
      ${awaited.length > 0 ? section(context.t("prompt.awaited"), this.#rows(awaited)) : nothing}
      ${this.#countdown()}
      ${autoAnswers.length > 0 ? fold("habits", context.t("habit.next_time"), autoAnswers) : nothing}
    `);
    return html`${body}${this.footer(html`${this.#cancelButton()}<span></span>${this.#forAll()}`)}`;
  }
}
