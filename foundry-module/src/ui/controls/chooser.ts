/** The controls of a form, which keep what the user has chosen until it is submitted. */

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Option } from "./buttons";
import { submitted } from "./fields";

interface Chooser {
  /** Names the list, for tests and styles. */
  name: string;
  label: string;
  options: Array<Option<string>>;
  current?: string;
  /** The button's id and its words. */
  button: [id: string, label: string];
  /** The button is shown as disabled. */
  off?: boolean;
}

/** Draws a form's button. The second half of a double click does not press it again. */
export function submitButton(id: string, label: string, off = false): TemplateResult {
  const click = (event: MouseEvent) => event.detail > 1 && event.preventDefault();
  return html`<button class="sa-button" data-do=${id} aria-disabled=${off ? "true" : nothing}
    @click=${click}>${label}</button>`;
}

/** Draws a form's list. What was chosen stays chosen when other options come, go or change places. */
export function formList(name: string, label: string, options: Option<string>[], first?: string) {
  const option = ({ value, label }: Option<string>) =>
    html`<option value=${value} ?selected=${value === first}>${label}</option>`;
  const list = repeat(options, ({ value }) => value, option);
  return html`<select name=${name} aria-label=${label}>${list}</select>`;
}

/** Draws a list with a button. A list that acted by itself would act at every arrow key. */
export function chooser(look: Chooser, use: (value: string) => unknown): unknown {
  const { name, label, options, current, button, off } = look;
  if (options.length === 0) return nothing;
  return html`<form class="sa-inline sa-chooser" @submit=${submitted((typed) => use(typed(name)))}>
    ${keyed(current, formList(name, label, options, current))} ${submitButton(...button, off)}
  </form>`;
}

/** Draws a chooser beside its label. */
export function chooserRow(look: Chooser, use: (value: string) => unknown): unknown {
  if (look.options.length === 0) return nothing;
  return html`<div class="sa-row"><span>${look.label}</span>${chooser(look, use)}</div>`;
}
