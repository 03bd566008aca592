/** The base of every window: its frame, keyboard and focus. */

import { html, type TemplateResult } from "lit-html";
import type { Frame, FrameOptions } from "../contracts/ui-host";
import type { Shape } from "../contracts/wire";
import type { UiContext } from "./context";
import { Surface } from "./surface";

const NAVIGATION = /^(Tab|Enter| |Escape|Arrow\w+|Home|End|Backspace|Delete)$/;
const TYPING = "textarea, [contenteditable=true], input:not([type=checkbox], [type=radio])";

/** Keeps the host from also cycling tokens, pausing or moving on keys that work our controls. */
export function holdKeys(event: KeyboardEvent): void {
  if (NAVIGATION.test(event.key)) event.stopPropagation();
  // A held Enter would otherwise press whichever button gets the focus next.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** Makes the outer element of something that is no window, such as a card. */
export function createRoot({ language }: UiContext, tag: string, classes: string): HTMLElement {
  const root = document.createElement(tag);
  root.addEventListener("keydown", holdKeys);
  return Object.assign(root, { className: `sidearm ${classes}`, lang: language });
}

export abstract class Panel extends Surface {
  /** A window that nobody asked for leaves the focus with someone who is typing. */
  protected unasked = false;
  #frame: Frame | null = null;
  #opener = document.activeElement;

  constructor(
    context: UiContext,
    private readonly options: Omit<FrameOptions, "onClose" | "id"> & { id: string },
  ) {
    super(context);
  }

  /** Runs once it is on screen. */
  protected opened(): void {}

  /** Opens the window, or gives the focus to one with the same id that is open already. */
  open(): void {
    const { id } = this.options;
    const existing = this.context.panels.get(id);
    existing?.focus();
    if (existing) return;
    this.context.panels.set(id, this);
    this.root.className = "sidearm sa-window";
    this.root.dataset.window = id.split("-")[0];
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    this.#frame = this.context.host.openFrame({
      ...this.options,
      id: `sidearm-${id}`,
      onClose: () => this.#finish(),
    });
    this.#frame.body.append(this.root);
    this.begin();
    this.opened();
    this.draw();
    this.#focusOnceShown();
  }

  /** Raises the window too, so that the keyboard never works a button that is covered. */
  override focus(): void {
    this.#frame?.raise?.();
    super.focus();
  }

  close(): void {
    if (this.closed) return;
    this.#finish();
    this.#frame?.close();
  }

  /** Draws the alerts and any `notes`, above a row of `buttons`. */
  protected footer(buttons: unknown, notes?: unknown): TemplateResult {
    return html`<footer class="sa-stack">
      ${this.alerts()}${notes}<div class="sa-actions">${buttons}</div>
    </footer>`;
  }

  protected setTitle(title: string): void {
    this.#frame?.setTitle(title);
  }

  protected keepClearOf(scene: string, things: Array<string | Shape>): void {
    this.#frame?.keepClearOf?.(this.context.host.scene() === scene ? things : []);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.picking) return;
    holdKeys(event);
    if (event.key === "Escape") this.close();
  }

  /** Takes the focus once the frame is on the page, where a host may put it a moment later. */
  #focusOnceShown(framesLeft = 60): void {
    if (this.closed || (this.unasked && document.activeElement?.matches(TYPING))) return;
    if (this.root.isConnected) this.focus();
    else if (framesLeft > 0) {
      requestAnimationFrame(() => {
        // On a busy page, the user may be in one of its boxes by now.
        if (!this.hasFocus) this.#focusOnceShown(framesLeft - 1);
      });
    }
  }

  #finish(): void {
    if (this.closed) return;
    this.context.panels.delete(this.options.id);
    this.end();
    const opener = this.#opener;
    if (this.hasFocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }
}
