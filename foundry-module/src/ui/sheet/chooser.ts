import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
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

/** A submit button is pressed by each half of a double click, unless this listens to it. */
export const ignoreSecondClick = (event: MouseEvent): void => {
  if (event.detail > 1) event.preventDefault();
};

/** A list with a button, since the arrow keys change a list's value on the way to the one wanted. */
export function chooser(
  { name, label, options, current, button, off }: Chooser,
  use: (value: string) => unknown,
): unknown {
  if (options.length === 0) return nothing;
  const list = html`<select name=${name} aria-label=${label}>
    ${options.map(
      (option) =>
        html`<option value=${option.value} ?selected=${option.value === current}>${option.label}</option>`,
    )}
  </select>`;
  // When the choices change, the list is made anew, so that its place never means another choice.
  const choices = JSON.stringify([current, options.map(({ value }) => value)]);
  return html`<form class="sa-inline sa-chooser" @submit=${submitted((typed) => use(typed(name)))}>
    ${keyed(choices, list)}
    <button class="sa-button" data-do=${button[0]} aria-disabled=${off ? "true" : nothing}
      @click=${ignoreSecondClick}>${button[1]}</button>
  </form>`;
}
