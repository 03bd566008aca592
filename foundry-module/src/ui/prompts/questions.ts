/** One question of the rules, with the controls that answer it. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Given } from "../../contracts/calls";
import type { Question } from "../../contracts/wire";
import { ruleTag } from "../cards/trace";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";

interface Answering {
  answer(given: Given): unknown;
  /** Answers with the next click on the map. */
  pick(): unknown;
  first: boolean;
}

function controls({ t, say, client }: UiContext, question: Question, answering: Answering) {
  const { answer, pick, first } = answering;
  const { reply } = question;
  const choices = question.choices.map(({ value, label }, index) => {
    const focus = first && reply === "choice" && index === 0;
    return button(`choose-${value}`, say(label), () => answer(value), { focus });
  });
  if (reply === "choice") return choices;
  if (reply === "number") {
    const field = client.world().catalog?.sheet.find(({ key }) => key === question.field);
    const submit = submitted((typed) => answer(Number(typed("answer"))));
    return html`<form class="sa-inline" @submit=${submit}>
      <input type="number" name="answer" required ?data-focus=${first}
        min=${field?.minimum ?? nothing} max=${field?.maximum ?? nothing}
        step=${field?.whole === false ? "any" : 1} aria-label=${say(question.text)} />
      <button class="sa-button sa-primary" data-do="answer">${t("prompt.save")}</button>${choices}
    </form>`;
  }
  // The focus rests on the default, so that a stray Enter spends nothing.
  const onYes = question.default === true;
  return [
    button("no", t("prompt.no"), () => answer(false), { focus: first && !onYes }),
    reply === "point" ? button("pick", t("prompt.yes_pick"), pick) : nothing,
    button("yes", t("prompt.yes"), () => answer(true), { kind: "primary", focus: first && onYes }),
  ];
}

export function questionRow(
  context: UiContext,
  question: Question,
  how: Answering,
): TemplateResult {
  const words = context.say(question.text);
  return html`<div class="sa-question" role="group" aria-label=${words}
    data-question=${question.kind} data-token=${question.token ?? nothing}>
    <p>${words} ${ruleTag(question.rule)}</p>
    <div class="sa-inline">${controls(context, question, how)}</div>
  </div>`;
}
