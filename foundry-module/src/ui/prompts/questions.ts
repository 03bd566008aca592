/** One question of the rules, with the controls that answer it. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Given } from "../../contracts/client";
import type { Question } from "../../contracts/wire";
import { ruleTag } from "../cards/trace";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";

export interface Answering {
  answer(given: Given): unknown;
  /** Answers with the next click on the map. */
  pick(): unknown;
  first: boolean;
}

function numberForm(
  context: UiContext,
  question: Question,
  { answer, first }: Answering,
): TemplateResult {
  const field = context.client.world().catalog?.sheet.find(({ key }) => key === question.field);
  return html`<form class="sa-inline" @submit=${submitted((typed) => answer(Number(typed("answer"))))}>
    <input type="number" name="answer" required ?data-focus=${first}
      min=${field?.minimum ?? nothing} max=${field?.maximum ?? nothing}
      step=${field?.whole === false ? "any" : 1} aria-label=${context.say(question.text)} />
    <button class="sa-button sa-primary" data-do="answer">${context.t("prompt.save")}</button>
    ${question.choices.map(({ value, label }) => button(`choose-${value}`, context.say(label), () => answer(value)))}
  </form>`;
}

function controls(context: UiContext, question: Question, answering: Answering): unknown {
  const { t, say } = context;
  const { answer, pick, first } = answering;
  if (question.reply === "number") return numberForm(context, question, answering);
  if (question.reply === "choice") {
    return question.choices.map(({ value, label }, index) =>
      button(`choose-${value}`, say(label), () => answer(value), { focus: first && index === 0 }),
    );
  }
  // The focus rests on the default, so that a stray Enter spends nothing.
  const yesByDefault = question.default === true;
  const square = question.reply === "point";
  return [
    button("no", t("prompt.no"), () => answer(false), { focus: first && !yesByDefault }),
    square ? button("pick", t("prompt.yes_pick"), pick) : nothing,
    button("yes", t("prompt.yes"), () => answer(true), {
      kind: "primary",
      focus: first && yesByDefault,
    }),
  ];
}

export function questionRow(
  context: UiContext,
  question: Question,
  answering: Answering,
): TemplateResult {
  const words = context.say(question.text);
  return html`<div class="sa-question" role="group" aria-label=${words}
    data-question=${question.kind} data-token=${question.token ?? nothing}>
    <p>${words} ${ruleTag(question.rule)}</p>
    <div class="sa-inline">${controls(context, question, answering)}</div>
  </div>`;
}
