/** Each user's standing answer to a kind of question: ask, always or never. */

import { html } from "lit-html";
import type { Question } from "../../contracts/wire";
import type { UiContext } from "../context";
import { segments } from "../controls/buttons";

const AUTO_ANSWERS = ["ask", "always", "never"] as const;
type AutoAnswer = (typeof AUTO_ANSWERS)[number];

export const isYesOrNo = ({ reply }: Question): boolean => reply === "flag" || reply === "point";

function autoAnswers({ host }: UiContext): Record<string, AutoAnswer> {
  return { ...(host.recall("answers") as Record<string, AutoAnswer> | undefined) };
}

/** Gives the user's standing answer, if there is one. "Always" takes the suggested square. */
export function automaticAnswer(context: UiContext, question: Question): boolean | undefined {
  const setting = isYesOrNo(question) && autoAnswers(context)[question.kind];
  return setting === "always" || setting === "never" ? setting === "always" : undefined;
}

/** Draws the choice for each of these kinds of question, or for all that the ruleset has. */
export function autoAnswerRows(context: UiContext, redraw: () => void, kinds?: string[]) {
  const options = AUTO_ANSWERS.map((value) => ({ value, label: context.t(`habit.${value}`) }));
  return (context.client.world().catalog?.questions ?? [])
    .filter(({ value }) => kinds?.includes(value) ?? true)
    .map(({ value: kind, label }) => {
      const choose = (setting: AutoAnswer) => {
        context.host.keep("answers", { ...autoAnswers(context), [kind]: setting });
        redraw();
      };
      return html`<div class="sa-row" data-habit=${kind}>
        <span>${context.say(label)}</span>
        ${segments(context.say(label), options, autoAnswers(context)[kind] ?? "ask", choose)}
      </div>`;
    });
}
