/** What windows and the action bar share: rendering, a busy state, errors, and areas on the map. */

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Point } from "../contracts/geometry";
import type { Shape } from "../contracts/wire";
import { explain, type UiContext } from "./context";
import { errorNote } from "./controls/notes";

/** Whose areas are on the map, so that closing one window does not wipe another's. */
let painter: Surface | null = null;

export abstract class Surface {
  /** What the next click on the map is awaited for, if anything. */
  picking: "point" | "wall" | null = null;
  protected busy = false;
  protected failure: string | null = null;
  protected closed = false;
  protected readonly root = document.createElement("div");
  #life = new AbortController();
  #painted: string | null = null;

  constructor(readonly context: UiContext) {
    Object.assign(this.root, { lang: context.language, tabIndex: -1 });
  }

  protected abstract view(): unknown;

  draw(): void {
    if (this.closed) return;
    const focused = this.hasFocus;
    this.root.setAttribute("aria-busy", String(this.busy));
    render(this.view(), this.root);
    if (focused && !this.hasFocus) this.focus();
  }

  focus(): void {
    const first = this.root.querySelector<HTMLElement>("[data-focus]") ?? this.root;
    first.focus({ preventScroll: true });
  }

  /** Runs `work` and shows its failure, unless other work is under way or a box is invalid. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.busy || this.#pointOutMistake()) return;
    this.busy = true;
    await this.save(work);
    this.busy = false;
    this.draw();
  }

  /** Runs an edit and shows its failure. Unlike `attempt`, it runs while other work is under way. */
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

  /** Clears the failure without drawing. Returns whether there was one. */
  clearFailure(): boolean {
    const had = this.failure !== null;
    this.failure = null;
    return had;
  }

  /** While this holds, buttons that start something are shown as off. */
  get occupied(): boolean {
    return this.busy || this.picking !== null;
  }

  /** Waits for the next click on the map. Gives null if the user cancels. */
  async pick(scene: string, onHover?: (point: Point) => void, what: "point" | "wall" = "point") {
    const { host, t } = this.context;
    if (this.picking) return null;
    if (host.scene() !== scene) {
      this.fail(t("point.elsewhere"));
      return null;
    }
    this.picking = what;
    this.draw();
    const point = await host.pickPoint(scene, onHover, this.#life.signal, what === "wall");
    this.picking = null;
    this.draw();
    if (!this.closed) this.focus();
    return this.closed ? null : point;
  }

  /** Gives `use` the next click on the map, unless the user cancels. */
  async withSquare(scene: string, use: (point: Point) => unknown): Promise<void> {
    const point = await this.pick(scene);
    if (point) await use(point);
  }

  /** Calls `changed` for each change on the map or in the link, until it is closed. */
  follow(changed: () => void): void {
    this.onClose(this.context.host.onChange(changed));
    this.onClose(this.context.client.subscribe(changed));
  }

  protected get hasFocus(): boolean {
    return this.root.contains(this.root.ownerDocument.activeElement);
  }

  protected paint(scene: string, shapes: Shape[], inside: string[]): void {
    const blank = shapes.length === 0 && inside.length === 0;
    if (blank && painter !== this) return;
    painter = blank ? null : this;
    this.#painted = scene;
    this.context.host.showAreas(scene, shapes, inside);
  }

  protected onClose(stop: () => void): void {
    this.#life.signal.addEventListener("abort", stop);
  }

  alerts(): TemplateResult {
    const { t } = this.context;
    const click = t(this.picking === "wall" ? "walls.click" : "point.click");
    return html`
      ${this.picking ? html`<p class="sa-note" role="status">${click}</p>` : nothing}
      ${errorNote(this.failure)}
    `;
  }

  /** Starts to listen for the link's return, which clears a failure from before. */
  protected begin(): void {
    const { client } = this.context;
    const stop = client.subscribe(({ kind }) => {
      const back = kind === "status" && client.status().state === "ready";
      if (back && this.clearFailure()) this.draw();
    });
    this.onClose(stop);
  }

  protected end(): void {
    this.closed = true;
    if (this.#painted) this.paint(this.#painted, [], []);
    this.#life.abort();
  }

  /** Points out an invalid box, if there is one. Our own forms check theirs when submitted. */
  #pointOutMistake(): boolean {
    const invalid = [...this.root.querySelectorAll<HTMLInputElement>("input:invalid")];
    const wrong = invalid.find(({ form }) => !this.root.contains(form)) ?? null;
    for (const fold of this.root.querySelectorAll("details")) fold.open ||= fold.contains(wrong);
    return wrong !== null && !wrong.reportValidity();
  }
}
