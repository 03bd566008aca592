import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Option } from "../controls/buttons";
import { submitted } from "../controls/fields";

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
export function chooser(
  { name, label, options, current, button, off }: Chooser,
  use: (value: string) => unknown,
): unknown {
  if (options.length === 0) return nothing;
  // Keyed by value, so that what was chosen stays chosen when the others come, go or change places.
  const list = html`<select name=${name} aria-label=${label}>
    ${repeat(
      options,
      ({ value }) => value,
      (option) =>
        html`<option value=${option.value} ?selected=${option.value === current}>${option.label}</option>`,
    )}
  </select>`;
  return html`<form class="sa-inline sa-chooser" @submit=${submitted((typed) => use(typed(name)))}>
    ${keyed(current, list)}
    <button class="sa-button" data-do=${button[0]} aria-disabled=${off ? "true" : nothing}
      @click=${ignoreSecondClick}>${button[1]}</button>
  </form>`;
}
