import { html, nothing } from "lit-html";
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

/** Keeps the second half of a double click from pressing a submit button again. */
export const ignoreSecondClick = (event: MouseEvent): void => {
  if (event.detail > 1) event.preventDefault();
};

/** Draws a list with a button. A list that acted by itself would act at every arrow key. */
export function chooser(look: Chooser, use: (value: string) => unknown): unknown {
  const { name, label, options, current, button, off } = look;
  if (options.length === 0) return nothing;
  const option = ({ value, label }: Option<string>) =>
    html`<option value=${value} ?selected=${value === current}>${label}</option>`;
  // Keyed by value, so that what was chosen stays chosen when the others come, go or change places.
  const list = repeat(options, ({ value }) => value, option);
  return html`<form class="sa-inline sa-chooser" @submit=${submitted((typed) => use(typed(name)))}>
    ${keyed(current, html`<select name=${name} aria-label=${label}>${list}</select>`)}
    <button class="sa-button" data-do=${button[0]} aria-disabled=${off ? "true" : nothing}
      @click=${ignoreSecondClick}>${button[1]}</button>
  </form>`;
}

/** Draws a chooser beside its label. */
export function chooserRow(look: Chooser, use: (value: string) => unknown): unknown {
  if (look.options.length === 0) return nothing;
  return html`<div class="sa-row"><span>${look.label}</span>${chooser(look, use)}</div>`;
}
