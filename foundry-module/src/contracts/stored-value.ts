/** Binds a box to a stored value, for the windows, the range and Sidearm Basic's sheet. */

import { noChange } from "lit-html";
import { Directive, directive, type PropertyPart } from "lit-html/directive.js";

type TextBox = HTMLInputElement | HTMLTextAreaElement;

class StoredValue extends Directive {
  #last: string | undefined;
  /** The box holds something that was typed, and has had no `change` event since. */
  #typing = false;

  render(value: string): string {
    return value;
  }

  override update(part: PropertyPart, [value]: [string]): unknown {
    const box = part.element as TextBox;
    if (this.#last === undefined) this.#watch(box);
    const focused = box.ownerDocument.activeElement === box;
    const mistake = !box.validity.valid && (focused || value === this.#last);
    this.#last = value;
    if (this.#typing || mistake || box.value === value) return noChange;
    box.value = value;
    box.setCustomValidity("");
    // Otherwise the next key would be added to the new value, where it was meant to replace the old.
    if (focused && box.type !== "textarea") box.select();
    return noChange;
  }

  #watch(box: HTMLElement): void {
    for (const type of ["input", "change"]) {
      box.addEventListener(type, () => (this.#typing = type === "input"), { capture: true });
    }
    // A browser sends no `change` for the text that the box began with, though the stored value
    // may be another by now.
    const finish = () => {
      const differs = this.#typing && (box as TextBox).value !== this.#last;
      this.#typing = false;
      if (differs) box.dispatchEvent(new Event("change", { bubbles: true }));
    };
    box.addEventListener("blur", finish);
    box.addEventListener("keyup", ({ key }) => {
      if (key === "Enter" && box.localName === "input") finish();
    });
  }
}

/** Use it as `.value=${stored(text)}`. What is being typed, or was typed wrongly, stays. */
export const stored = directive(StoredValue);
