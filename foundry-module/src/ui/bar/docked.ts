/** What the bars beside the map share: they take the keyboard only when the user asks them to. */

import type { UiContext } from "../context";
import { holdKeys } from "../panel";
import { Surface } from "../surface";

export abstract class Docked extends Surface {
  protected byPointer = false;

  constructor(context: UiContext, element: HTMLElement, kind: string, name: string) {
    super(context);
    const { root } = this;
    root.className = `sidearm sa-docked ${kind}`;
    Object.assign(root, { role: "group", ariaLabel: name });
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("pointerdown", () => {
      this.byPointer = true;
    });
    for (const type of ["click", "change", "dragend"]) {
      root.addEventListener(type, (event) => this.#releaseFocus(event));
    }
    element.append(root);
  }

  close(): void {
    this.end();
    this.root.remove();
  }

  override focus(): void {
    if (!this.byPointer) super.focus();
  }

  #onKey(event: KeyboardEvent): void {
    this.byPointer = false;
    if (event.key === "Escape" && this.picking) return;
    holdKeys(event);
    if (event.key === "Escape") (event.target as HTMLElement).blur();
  }

  /** Gives the keys back to the host after a click: Space must pause the game, not fire once more. */
  #releaseFocus({ type, target }: Event): void {
    const focused = document.activeElement;
    const editing = focused?.matches("input[type=number], input[type=text]");
    const listOpen = type === "click" && (target as Element).closest("select");
    if (this.byPointer && this.hasFocus && !editing && !listOpen) (focused as HTMLElement).blur();
  }
}
