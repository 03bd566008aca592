/** Several missing sheet numbers, asked for in one form. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Question } from "../../contracts/wire";
import { tokenName, type UiContext } from "../context";
import { quietButton } from "../controls/buttons";
import { submitted } from "../controls/fields";

/** Picks the questions for the form. A lone missing number is asked like any other question. */
export function missingNumbers(questions: Question[]): Question[] {
  const found = questions.filter(({ reply, field, token }) => reply === "number" && field && token);
  return found.length > 1 ? found : [];
}

function fillColumn({ target }: { target: HTMLInputElement }): void {
  const boxes = target.form?.querySelectorAll<HTMLInputElement>("input[required]") ?? [];
  for (const box of boxes) if (box.dataset.field === target.dataset.field) box.value = target.value;
}

interface Wording {
  about: string;
  submit: string;
  /** Each row ends with what its questions offer in place of numbers, such as "Leave it out". */
  choices?: boolean;
}

/** Draws a row for each token and a column for each number. The top row fills whole columns. */
export function missingNumbersForm(
  context: UiContext,
  scene: string,
  questions: Question[],
  answer: (answers: Record<string, number | string>) => unknown,
  words: Wording = {
    about: context.t("missing.about"),
    submit: context.t("prompt.save"),
    choices: true,
  },
): TemplateResult {
  const { t, say, client } = context;
  const distinct = (key: "token" | "field") => [...new Set(questions.map((q) => q[key] ?? ""))];
  const [tokens, keys] = [distinct("token"), distinct("field")];
  const described = (key: string) => client.world().catalog?.sheet.find((f) => f.key === key);
  const label = (key: string) => {
    const field = described(key);
    return field ? say(field.label) : key;
  };
  const box = (key: string, question?: Question) => {
    const { minimum, maximum, whole } = described(key) ?? {};
    return html`<input type="number" name=${question?.key ?? `all-${key}`} data-field=${key} data-focus
      ?required=${Boolean(question)} min=${minimum ?? nothing} max=${maximum ?? nothing}
      step=${whole === false ? "any" : 1} @input=${question ? nothing : fillColumn}
      aria-label=${question ? say(question.text) : `${t("missing.for_all")}: ${label(key)}`} />`;
  };
  const choices = (token: string) => {
    const its = questions.filter((question) => question.token === token);
    const choose = (value: string) =>
      answer(Object.fromEntries(its.map(({ key }) => [key, value])));
    return its[0]?.choices.map(({ value, label }) =>
      quietButton(`choose-${value}`, say(label), () => choose(value)),
    );
  };
  const row = (token: string) => html`<tr data-token=${token}>
    <th scope="row">${tokenName(context, scene, token)}</th>
    ${keys.map((key) => {
      const asked = questions.find((q) => q.token === token && q.field === key);
      return html`<td>${asked ? box(key, asked) : nothing}</td>`;
    })}
    ${words.choices ? html`<td>${choices(token)}</td>` : nothing}
  </tr>`;
  const shared = (key: string) => questions.filter(({ field }) => field === key).length > 1;
  const forAll = html`<tr data-for-all>
    <th scope="row">${t("missing.for_all")}</th>
    ${keys.map((key) => html`<td>${shared(key) ? box(key) : nothing}</td>`)}
  </tr>`;
  const save = submitted((typed) =>
    answer(Object.fromEntries(questions.map(({ key }) => [key, Number(typed(key))]))),
  );
  return html`<form class="sa-stack sa-missing" data-question="sheet" @submit=${save}>
    <p>${words.about}</p>
    <table>
      <thead><tr><td></td>${keys.map((key) => html`<th scope="col">${label(key)}</th>`)}</tr></thead>
      <tbody>${keys.some(shared) ? forAll : nothing}${repeat(tokens, (token) => token, row)}</tbody>
    </table>
    <button class="sa-button sa-primary" data-do="answer">${words.submit}</button>
  </form>`;
}
