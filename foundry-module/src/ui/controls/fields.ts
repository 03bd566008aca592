/** Inputs, and the form fields that the bridge describes. */

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import type { Scalar } from "../../contracts/sheets";
import { stored } from "../../contracts/stored-value";
import type { Choice, FormField, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import type { Words } from "../i18n";
import type { Option } from "./buttons";

interface Traits {
  name: string;
  label: string;
  off?: boolean;
  placeholder?: string;
}

export const optionsOf = ({ say }: UiContext, choices: Choice[]): Array<Option<string>> =>
  choices.map(({ value, label }) => ({ value, label: say(label) }));

/** Lists entries of the catalog, such as weapons or materials, as options. */
export const entryOptions = (
  { say }: Pick<Words, "say">,
  entries: Pick<GearEntry, "id" | "label">[],
) => entries.map(({ id, label }) => ({ value: id, label: say(label) }));

type Bounds = Partial<Pick<FormField, "minimum" | "maximum" | "whole">>;

/** Draws a box for a number, which gives null when it is emptied. The browser checks the bounds. */
export function numberInput(
  traits: Traits & Bounds,
  value: number | null,
  change: (value: number | null) => unknown,
): TemplateResult {
  const changed = ({ target }: { target: HTMLInputElement }) => {
    if (target.reportValidity()) change(target.value === "" ? null : target.valueAsNumber);
  };
  return html`<input
    type="number"
    name=${traits.name}
    aria-label=${traits.label}
    min=${traits.minimum ?? nothing}
    max=${traits.maximum ?? nothing}
    step=${traits.whole === false ? "any" : 1}
    placeholder=${traits.placeholder ?? nothing}
    ?disabled=${traits.off}
    .value=${stored(String(value ?? ""))}
    @change=${changed}
  />`;
}

type Problem = string | null;

/** Draws a text box. `problem` gives the error in a text, or null. `list` is a datalist's id. */
export function textInput(
  traits: Traits & { problem?(typed: string): Problem | Promise<Problem>; list?: string },
  value: string,
  change: (value: string) => unknown,
): TemplateResult {
  const changed = async ({ target }: { target: HTMLInputElement }) => {
    const typed = target.value;
    const found = traits.problem?.(typed);
    // An invalid box keeps its text, so it counts as one until the answer comes.
    target.setCustomValidity("…");
    const problem = found instanceof Promise ? await found : found;
    if (target.value !== typed) return;
    target.setCustomValidity(problem ?? "");
    if (target.reportValidity()) change(typed.trim());
  };
  return html`<input
    type="text"
    name=${traits.name}
    aria-label=${traits.label}
    placeholder=${traits.placeholder ?? nothing}
    list=${traits.list ?? nothing}
    spellcheck="false"
    autocomplete="off"
    ?disabled=${traits.off}
    .value=${stored(value)}
    @change=${changed}
  />`;
}

/** Draws a text box that suggests its options by their labels, and takes any other text as it is. */
const suggestingInput: typeof select = (traits, options, current, change) => {
  const list = `sidearm-suggestions-${traits.name}`;
  const shown = options.find(({ value }) => value === current)?.label ?? current;
  const choose = (typed: string) =>
    change(options.find(({ label }) => label === typed)?.value ?? typed);
  return html`${textInput({ ...traits, list }, shown, choose)}
    <datalist id=${list}>${options.map(({ label }) => html`<option value=${label}></option>`)}</datalist>`;
};

export function select(
  traits: Traits,
  options: Array<Option<string>>,
  current: string,
  change: (value: string) => unknown,
): TemplateResult {
  return html`<select
    name=${traits.name}
    aria-label=${traits.label}
    ?disabled=${traits.off}
    @change=${({ target }: { target: HTMLSelectElement }) => change(target.value)}
  >
    ${options.map(
      ({ value, label }) =>
        html`<option value=${value} .selected=${live(value === current)}>${label}</option>`,
    )}
  </select>`;
}

function checkInput(traits: Traits, on: boolean, change: (on: boolean) => unknown): TemplateResult {
  return html`<input
    type="checkbox"
    name=${traits.name}
    aria-label=${traits.label}
    ?disabled=${traits.off}
    .checked=${live(on)}
    @change=${({ target }: { target: HTMLInputElement }) => change(target.checked)}
  />`;
}

const checkRow = (label: string, input: unknown) =>
  html`<label class="sa-check">${input}<span>${label}</span></label>`;

export const checkbox: typeof checkInput = (traits, on, change) =>
  checkRow(traits.label, checkInput(traits, on, change));

export function row(label: unknown, control: unknown): TemplateResult {
  return html`<label class="sa-row"><span>${label}</span>${control}</label>`;
}

/** Draws the input for a field that the bridge describes, unlabelled. Emptying it gives null. */
export function fieldInput(
  context: UiContext,
  field: FormField,
  value: unknown,
  change: (value: Scalar | null) => unknown,
  off = false,
): TemplateResult {
  const traits = { ...field, name: field.key, label: context.say(field.label), off };
  const current = value ?? field.default;
  if (field.kind === "flag") return checkInput(traits, Boolean(current), change);
  if (field.kind === "number") {
    return numberInput(traits, current === null ? null : Number(current), change);
  }
  const text = String(current ?? "");
  const orNull = (typed: string) => change(typed || null);
  const options = optionsOf(context, field.choices);
  if (field.kind === "text" && options.length === 0) return textInput(traits, text, orNull);
  if (field.kind === "text") return suggestingInput(traits, options, text, orNull);
  if (field.default === null) options.unshift({ value: "", label: context.t("common.automatic") });
  return select(traits, options, text, orNull);
}

/** Draws the inputs for fields that the bridge describes, each with its label. */
export function fields(
  context: UiContext,
  described: FormField[],
  values: Record<string, unknown>,
  change: (key: string, value: Scalar | null) => unknown,
): TemplateResult[] {
  return described.map((field) => {
    const label = context.say(field.label);
    const set = (value: Scalar | null) => change(field.key, value);
    // Keyed, so that what is typed for one field never ends up in the one that takes its place.
    const input = keyed(field.key, fieldInput(context, field, values[field.key], set));
    if (field.kind === "flag") return checkRow(label, input);
    return row(
      field.book ? html`${label}<small class="sa-book">${context.say(field.book)}</small>` : label,
      input,
    );
  });
}

/** Puts fields beside the button that sends them. Enter in one of them presses it. */
export function withButton(
  inputs: unknown,
  control: unknown,
  press: () => unknown,
): TemplateResult {
  // When the key comes up, the box has had its `change`.
  const enter = ({ key, target }: KeyboardEvent) =>
    key === "Enter" && (target as Element).matches("input:not([type=checkbox])") && press();
  return html`<span class="sa-inline sa-offer" @keyup=${enter}>${inputs}${control}</span>`;
}

/** Makes a form's `submit` listener, which gives `use` the form's texts by name. */
export function submitted(
  use: (typed: (name: string) => string, form: HTMLFormElement) => unknown,
) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    event.stopPropagation();
    const form = event.target as HTMLFormElement;
    const data = new FormData(form);
    use((name) => String(data.get(name) ?? "").trim(), form);
  };
}
