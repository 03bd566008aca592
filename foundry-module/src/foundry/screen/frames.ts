/** Foundry's windows, around bodies that Sidearm draws itself. */

import { sameJson } from "../../contracts/json";
import type { Frame, FrameOptions } from "../../contracts/ui-host";
import type { Shape } from "../../contracts/wire";
import { clearOf } from "./placement";

const { ApplicationV2 } = foundry.applications.api;

/** The windows that are closing, by id. A reopened one waits, since two cannot share an id. */
const leaving = new Map<string, Promise<unknown>>();

/** Places a window by the sidebar, a step below the last one, so that no title is hidden. */
function besideSidebar(width: number): { left: number; top: number } {
  const edge = document.getElementById("sidebar")?.getBoundingClientRect().left || innerWidth;
  const step = 32 * (document.querySelectorAll(".sidearm-window").length % 6);
  return { left: Math.max(edge - width - 12 - step, 0), top: 64 + step };
}

class SidearmWindow extends ApplicationV2 {
  readonly body = document.createElement("div");
  /** Foundry keeps a window on screen only when it is told that the window has grown. */
  readonly #growth = new ResizeObserver(() => requestAnimationFrame(() => this.#place()));
  #clearOf: Array<string | Shape> = [];
  /** Once the user has taken it by its title, it stays where they put it. */
  #dragged = false;
  #onClose: (() => void) | null;

  constructor({ id, title, width, aside, onClose }: FrameOptions) {
    super({
      id,
      classes: ["sidearm-window"],
      window: { title, icon: "fa-solid fa-gun" },
      position: { width, height: "auto", ...(aside && besideSidebar(width)) },
    });
    this.#onClose = onClose;
  }

  protected override async _renderHTML(): Promise<HTMLElement> {
    return this.body;
  }

  protected override _replaceHTML(body: HTMLElement, content: HTMLElement): void {
    if (body.parentElement !== content) content.replaceChildren(body);
  }

  protected override async _onFirstRender(): Promise<void> {
    this.#growth.observe(this.body);
    this.element.querySelector(".window-header")?.addEventListener("pointerdown", () => {
      this.#dragged = true;
    });
    this.body.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  protected override _onClose(): void {
    this.tellClosed();
  }

  keepClearOf(things: Array<string | Shape>): void {
    if (sameJson(things, this.#clearOf)) return;
    this.#clearOf = things;
    this.#place();
  }

  #place(): void {
    // A detached window covers none of the map.
    if (!this.rendered || this.element.ownerDocument !== document) return;
    this.setPosition({});
    if (this.#dragged || this.#clearOf.length === 0) return;
    this.setPosition(clearOf(this.#clearOf, this.element.getBoundingClientRect()));
  }

  tellClosed(): void {
    const onClose = this.#onClose;
    this.#onClose = null;
    this.#growth.disconnect();
    onClose?.();
  }
}

export function openFrame(options: FrameOptions): Frame {
  const app = new SidearmWindow(options);
  const shown = Promise.resolve(leaving.get(options.id)).then(() => app.render({ force: true }));
  let title = options.title;
  return {
    body: app.body,
    setTitle(next) {
      if (next === title) return;
      title = next;
      void shown.then(() => app.render({ window: { title } }));
    },
    keepClearOf: (things) => app.keepClearOf(things),
    raise() {
      if (app.rendered) app.bringToFront();
    },
    close() {
      const gone = shown.then(() => app.close({ animate: false }));
      leaving.set(options.id, gone);
      void gone.then(() => leaving.get(options.id) === gone && leaving.delete(options.id));
      app.tellClosed();
    },
  };
}

/** Makes the window class that a settings menu needs. Rendering it only calls `open`. */
export function menuOpening(open: () => void): typeof ApplicationV2 {
  return class extends ApplicationV2 {
    override async render(): Promise<this> {
      open();
      return this;
    }
  } as typeof ApplicationV2;
}
