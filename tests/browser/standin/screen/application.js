// ApplicationV2: the life cycle, frame and options of a window.

import { Hooks } from "../core/hooks.js";
import { isPlain } from "../core/objects.js";
import { v14 } from "../core/server.js";
import { fault, onlyKeys, Strict } from "../core/strict.js";
import { button, html, icon } from "./markup.js";

const WINDOW_KEYS = "frame positioned title icon controls minimizable resizable contentClasses";
const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
export const instances = new Map();
let serial = 0;
let topmost = 100;

function mergeOptions(base, more) {
  const result = { ...base };
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value) && Array.isArray(base[key])) result[key] = [...base[key], ...value];
    else if (isPlain(value) && isPlain(base[key])) result[key] = mergeOptions(base[key], value);
    else result[key] = value;
  }
  return result;
}

export class ApplicationV2 extends Strict {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, title: "", icon: "", controls: [], contentClasses: [] },
    actions: {},
    position: { width: "auto", height: "auto" },
  };

  #element;
  #state = STATES.NONE;
  #queue = Promise.resolve();
  #lineage = [];
  #parts = {};

  constructor(options = {}) {
    super();
    for (let type = this.constructor; type !== Strict; type = Object.getPrototypeOf(type)) {
      this.#lineage.push(type);
    }
    const layers = this.#lineage.filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"));
    const all = [...layers.reverse().map((type) => type.DEFAULT_OPTIONS), options];
    this.options = Object.freeze({ ...all.reduce(mergeOptions, {}), uniqueId: String(++serial) });
    onlyKeys("an application's window", this.options.window, WINDOW_KEYS.split(" "));
    this.position = { ...this.options.position };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get window() {
    return this.#parts;
  }
  get state() {
    return this.#state;
  }
  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    throw fault(`${this.constructor.name} must implement _renderHTML and _replaceHTML`);
  }
  _replaceHTML() {
    throw fault(`${this.constructor.name} must implement _replaceHTML`);
  }
  _getHeaderControls() {
    return [...this.options.window.controls];
  }
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}

  /** Renders and closes take turns. */
  #enqueue(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
  #announce(prefix, ...args) {
    for (const { name } of this.#lineage) Hooks.callAll(prefix + name, this, ...args);
  }

  render(options = {}) {
    const given = typeof options === "boolean" ? { force: options } : options;
    return this.#enqueue(() => this.#render({ ...given, isFirstRender: !this.rendered }));
  }

  async #render(options) {
    const first = options.isFirstRender;
    if (first && !options.force) return this;
    const context = await this._prepareContext(options);
    if (first) this.#element = this.#frame();
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, this.#parts.content ?? this.#element, options);
    if (first) {
      // A second window with the same id takes the first one's place.
      document.getElementById(this.id)?.remove();
      document.body.append(this.#element);
      instances.set(this.id, this);
    }
    const title = options.window?.title ?? (first ? this.title : undefined);
    if (title !== undefined) this.#parts.title?.replaceChildren(title);
    this.#state = STATES.RENDERED;
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.#element, context, options);
    this.setPosition(options.position);
    if (options.force) this.bringToFront();
    return this;
  }

  close(options = {}) {
    return this.#enqueue(async () => {
      if (!this.rendered) return this;
      await this._preClose(options);
      this.#element.remove();
      instances.delete(this.id);
      this.#element = undefined;
      this.#state = STATES.CLOSED;
      this._onClose(options);
      this.#announce("close");
      return this;
    });
  }

  /** v14 moves the window's element into a browser window of its own. */
  async detachWindow() {
    if (!v14) throw fault("v13 cannot detach a window");
    open("", "", "popup,width=1100,height=800").document.body.append(this.#element);
    return this;
  }

  setPosition(change = {}) {
    const position = Object.assign(this.position, change);
    if (!this.#element || !this.options.window.frame) return position;
    const { style } = this.#element;
    for (const side of ["width", "height"]) {
      style[side] = position[side] === "auto" ? "" : `${position[side]}px`;
    }
    const room = {
      left: innerWidth - this.#element.offsetWidth,
      top: innerHeight - this.#element.offsetHeight,
    };
    for (const [edge, free] of Object.entries(room)) {
      position[edge] = Math.max(Math.min(position[edge] ?? free / 2, free), 0);
      style[edge] = `${position[edge]}px`;
    }
    return position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topmost;
  }

  #frame() {
    const { tag, classes, window } = this.options;
    const root = html(tag, {
      id: this.id,
      class: [...(window.frame ? ["application"] : []), ...classes].join(" "),
      onclick: (event) => this.#act(event),
      onpointerdown: () => this.bringToFront(),
    });
    if (!window.frame) return root;
    const title = html("h1", { class: "window-title" });
    const close = button(
      { class: "header-control", "data-action": "close", "aria-label": "Close Window" },
      "✕",
    );
    const header = html(
      "header",
      { class: "window-header", onpointerdown: (event) => this.#drag(event) },
      window.icon && icon(window.icon),
      title,
      this.#menu(),
      close,
    );
    const content = html("section", {
      class: ["window-content", ...window.contentClasses].join(" "),
    });
    root.append(header, content);
    this.#parts = { header, title, close, content };
    return root;
  }

  *_headerControlButtons() {
    const controls = this._getHeaderControls();
    this.#announce("getHeaderControls", controls);
    yield* controls.filter(({ visible = true }) =>
      typeof visible === "function" ? visible() : visible,
    );
  }

  /** v14 builds the menu when it is opened. */
  #menu() {
    if (!this._hasLazyMenu) return this.#controls();
    const onclick = ({ currentTarget }) => currentTarget.replaceWith(...this.#controls());
    return button({ class: "header-control", "data-action": "toggleControls", onclick }, "⋮");
  }
  get _hasLazyMenu() {
    return false;
  }

  #controls() {
    return [...this._headerControlButtons()].map(({ action, label, onClick, icon: classes }) =>
      button(
        { class: "header-control", "data-action": action, onclick: onClick },
        icon(classes),
        game.i18n.localize(label),
      ),
    );
  }

  #act(event) {
    const target = event.target.closest("[data-action]");
    const action = target?.dataset.action;
    if (action === "close") this.close();
    else this.options.actions[action]?.call(this, event, target);
  }

  #drag(start) {
    if (start.target.closest("button")) return;
    const header = start.currentTarget;
    const { left, top } = this.position;
    header.setPointerCapture(start.pointerId);
    header.onpointermove = ({ clientX, clientY }) =>
      this.setPosition({
        left: left + clientX - start.clientX,
        top: top + clientY - start.clientY,
      });
    header.onpointerup = () => {
      header.onpointermove = null;
    };
  }
}
