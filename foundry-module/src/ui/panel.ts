/** The base of every window: its frame, keyboard, focus and failures. */

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Frame, FrameOptions, Point } from "../contracts/ui-host";
import type { Shape } from "../contracts/wire";
import { explain, type UiContext } from "./context";

const NAVIGATION = /^(Tab|Enter| |Escape|Arrow\w+|Home|End|Backspace|Delete)$/;
const TYPING = "textarea, [contenteditable=true], input:not([type=checkbox], [type=radio])";

/** Keeps the host from also cycling tokens, pausing or moving on keys that work our controls. */
export function holdKeys(event: KeyboardEvent): void {
  if (NAVIGATION.test(event.key)) event.stopPropagation();
  // A held Enter would otherwise press whichever button gets the focus next.
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** Whose areas are on the map, so that closing one window does not wipe another's. */
let painter: Panel | null = null;

export abstract class Panel {
  protected busy = false;
  protected failure: string | null = null;
  protected picking = false;
  protected closed = false;
  /** A window that nobody asked for leaves the focus with someone who is typing. */
  protected unasked = false;
  #frame: Frame | null = null;
  #life = new AbortController();
  #painted: string | null = null;
  #opener = document.activeElement;
  #root = document.createElement("div");

  constructor(
    readonly context: UiContext,
    private readonly options: Omit<FrameOptions, "onClose" | "id"> & { id: string },
  ) {}

  protected abstract view(): unknown;

  /** Runs once it is on screen. */
  protected opened(): void {}

  /** If one with this id is open already, that one gets the focus instead. */
  open(): void {
    const { id } = this.options;
    const existing = this.context.panels.get(id);
    if (existing) {
      existing.focus();
      return;
    }
    this.context.panels.set(id, this);
    Object.assign(this.#root, { className: "sidearm sa-window", lang: this.context.language });
    this.#root.tabIndex = -1;
    this.#root.dataset.window = id.split("-")[0];
    this.#root.addEventListener("keydown", (event) => this.#onKey(event));
    this.#frame = this.context.host.openFrame({
      ...this.options,
      id: `sidearm-${id}`,
      onClose: () => this.#finish(),
    });
    this.#frame.body.append(this.#root);
    this.opened();
    this.draw();
    this.#focusOnceShown();
  }

  close(): void {
    if (this.closed) return;
    this.#finish();
    this.#frame?.close();
  }

  draw(): void {
    if (this.closed) return;
    const focused = this.#root.contains(document.activeElement);
    this.#root.setAttribute("aria-busy", String(this.busy));
    render(this.view(), this.#root);
    if (focused && !this.#root.contains(document.activeElement)) this.focus();
  }

  focus(): void {
    const first = this.#root.querySelector<HTMLElement>("[data-focus]") ?? this.#root;
    first.focus({ preventScroll: true });
  }

  /** Does one thing at a time, never past a box that is wrong, and shows a failure in the window. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.busy || this.#pointOutMistake()) return;
    this.busy = true;
    await this.save(work);
    this.busy = false;
    this.draw();
  }

  /** Like `attempt`, for an edit, which must not be dropped because another is under way. */
  async save(work: () => Promise<unknown>): Promise<void> {
    this.failure = null;
    try {
      const started = work();
      if (this.busy) this.draw();
      await started;
    } catch (error) {
      this.fail(explain(this.context, error));
    }
    this.draw();
  }

  fail(message: string): void {
    if (this.closed) this.context.host.notify("error", message);
    this.failure = message;
    this.draw();
  }

  /** The next click on the map, or null. */
  async pick(scene: string, onHover?: (point: Point) => void): Promise<Point | null> {
    if (this.picking) return null;
    if (this.context.host.scene() !== scene) {
      this.fail(this.context.t("point.elsewhere"));
      return null;
    }
    this.picking = true;
    this.draw();
    const point = await this.context.host.pickPoint(scene, onHover, this.#life.signal);
    this.picking = false;
    this.draw();
    if (!this.closed) this.focus();
    return this.closed ? null : point;
  }

  protected paint(scene: string, shapes: Shape[], inside: string[]): void {
    const blank = shapes.length === 0 && inside.length === 0;
    if (blank && painter !== this) return;
    painter = blank ? null : this;
    this.#painted = scene;
    this.context.host.showAreas(scene, shapes, inside);
  }

  protected setTitle(title: string): void {
    this.#frame?.setTitle(title);
  }

  protected onClose(stop: () => void): void {
    this.#life.signal.addEventListener("abort", stop);
  }

  protected alerts(): TemplateResult {
    const { t } = this.context;
    return html`
      ${this.picking ? html`<p class="sa-note" role="status">${t("point.click")}</p>` : nothing}
      ${this.failure ? html`<p class="sa-note sa-bad" role="alert">${this.failure}</p>` : nothing}
    `;
  }

  /** A form checks its own boxes when it is submitted. */
  #pointOutMistake(): boolean {
    const wrong = this.#root.querySelector<HTMLInputElement>("input:invalid:not(form *)");
    for (const fold of this.#root.querySelectorAll("details")) fold.open ||= fold.contains(wrong);
    return wrong !== null && !wrong.reportValidity();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && this.picking) return;
    holdKeys(event);
    if (event.key === "Escape") this.close();
  }

  /** A host may put the frame on the page a moment after handing it over. */
  #focusOnceShown(framesLeft = 60): void {
    if (this.closed || (this.unasked && document.activeElement?.matches(TYPING))) return;
    if (this.#root.isConnected) this.focus();
    else if (framesLeft > 0) requestAnimationFrame(() => this.#focusOnceShown(framesLeft - 1));
  }

  #finish(): void {
    if (this.closed) return;
    this.closed = true;
    this.context.panels.delete(this.options.id);
    if (this.#painted) this.paint(this.#painted, [], []);
    this.#life.abort();
    const focused = this.#root.contains(document.activeElement);
    if (focused && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }
}
