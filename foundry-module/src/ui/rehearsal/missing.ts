/** Asks for what a rehearsal needs and no sheet has. The answers are for the rehearsal alone. */

import { html, type TemplateResult } from "lit-html";
import type { Given } from "../../contracts/calls";
import type { Question } from "../../contracts/wire";
import { tokenName, type UiContext } from "../context";
import { chooser } from "../controls/chooser";
import { missingNumbersForm } from "../prompts/missing-numbers";
import { questionRow } from "../prompts/questions";

/** Draws the form for missing numbers. Any other question, such as the grid's unit, comes first. */
export function missingForm(
  context: UiContext,
  scene: string,
  questions: Question[],
  answer: (answers: Record<string, Given>, leftOut?: string) => void,
): TemplateResult {
  const { t } = context;
  const other = questions.find(({ field, token }) => !(field && token));
  if (other) {
    const answering = { answer: (given: Given) => answer({ [other.key]: given }), pick() {} };
    return questionRow(context, other, { ...answering, first: true });
  }
  const tokens = new Set(questions.map(({ token }) => token ?? ""));
  const options = [...tokens].map((value) => ({ value, label: tokenName(context, scene, value) }));
  // A number's one choice is to leave its token out.
  const leaveOut = (token: string) => {
    const its = questions.filter((question) => question.token === token);
    const answers = its.map(({ key, choices }) => [key, choices[0]?.value ?? null]);
    answer(Object.fromEntries(answers), token);
  };
  const label = t("rehearsal.leave_out");
  const words = { about: t("rehearsal.missing"), submit: t("rehearsal.start") };
  return html`${missingNumbersForm(context, scene, questions, answer, words)}
    ${chooser({ name: "left-out", label, options, button: ["leave-out", label] }, leaveOut)}`;
}
