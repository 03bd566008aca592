/** Buttons, and the folds and sections that hold controls. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Words } from "../i18n";

interface Look {
  kind?: "primary" | "quiet" | "danger" | "dim";
  /** Disabled, though it keeps its place in the tab order, and the focus if it has it. */
  off?: boolean;
  /** Gets the focus when its window opens. */
  focus?: boolean;
  /** Its name for screen readers, where the label is only a symbol or a part. */
  name?: string;
  hint?: string;
  pressed?: boolean;
  /** A double click presses it twice. Any other button takes it for one press. */
  repeats?: boolean;
  /** Makes it draggable, carrying this as plain text. */
  drag?: string;
}

/** Draws a button. `id` names it for tests and styles, as `data-do`. */
export function button(
  id: string,
  label: unknown,
  press: () => unknown,
  look: Look = {},
): TemplateResult {
  const click = (event: MouseEvent) => {
    if (!look.off && (look.repeats || event.detail < 2)) press();
  };
  const drag = (event: DragEvent) => event.dataTransfer?.setData("text/plain", look.drag ?? "");
  return html`<button
    type="button"
    class="sa-button ${look.kind ? `sa-${look.kind}` : ""}"
    data-do=${id}
    ?data-focus=${look.focus}
    aria-disabled=${look.off ? "true" : nothing}
    aria-pressed=${look.pressed ?? nothing}
    aria-label=${look.name ?? nothing}
    title=${look.hint ?? look.name ?? nothing}
    draggable=${look.drag ? "true" : nothing}
    @dragstart=${look.drag ? drag : nothing}
    @click=${click}
  >${label}</button>`;
}

export const quietButton: typeof button = (id, label, press, look) =>
  button(id, label, press, { ...look, kind: "quiet" });

/** Draws the "×" of the chip that is called `name`. */
export const removeButton = ({ t }: Words, id: string, name: string, remove: () => unknown) =>
  quietButton(id, "×", remove, { name: t("common.remove", { name }) });

export interface Option<Value> {
  value: Value;
  label: string;
}

/** Draws a few choices side by side, of which one is pressed. */
export function segments<Value>(
  name: string,
  options: Array<Option<Value>>,
  current: Value,
  choose: (value: Value) => unknown,
  off = false,
): TemplateResult {
  return html`<div class="sa-segments" role="group" aria-label=${name}>
    ${options.map(({ value, label }) =>
      button(`choose-${value}`, label, () => choose(value), { pressed: value === current, off }),
    )}
  </div>`;
}

export function fold(id: string, summary: string, content: unknown): TemplateResult {
  const reveal = ({ target }: { target: HTMLDetailsElement }) =>
    target.open && target.scrollIntoView({ block: "nearest" });
  return html`<details class="sa-fold" data-fold=${id} @toggle=${reveal}>
    <summary>${summary}</summary>
    <div class="sa-stack">${content}</div>
  </details>`;
}

export function section(heading: string, content: unknown): TemplateResult {
  return html`<section class="sa-stack"><h3>${heading}</h3>${content}</section>`;
}
