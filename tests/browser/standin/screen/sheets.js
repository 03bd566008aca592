// Actor sheets: a placeholder of either generation, or the one that the game system registers.

import { Hooks } from "../core/hooks.js";
import { session, v14 } from "../core/server.js";
import { onlyKeys, strict, unmodelled } from "../core/strict.js";
import { ApplicationV2, instances } from "./application.js";
import { html } from "./markup.js";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", classes: ["sheet"], position: { width: 420 } };

  /** Foundry's own handler would write every named field of the form to the document. */
  async _onFirstRender() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.options.form?.handler) throw unmodelled("Submitting a sheet's form");
      this.options.form.handler.call(this, event, this.element);
    });
  }

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get _hasLazyMenu() {
    return v14;
  }
  async _renderHTML() {
    return html("pre", {}, JSON.stringify(this.document.system, null, 2));
  }
  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor() {
    return this.document;
  }
  get token() {
    return this.document.token;
  }
}

/** A sheet of the older framework, which has its own hook and its own shape of button. */
class ActorSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = DocumentSheetV2.DEFAULT_OPTIONS;
  document = this.options.document;
  actor = this.document;
  token = this.document.token;
  _renderHTML = DocumentSheetV2.prototype._renderHTML;
  _replaceHTML = DocumentSheetV2.prototype._replaceHTML;

  get title() {
    return this.document.name;
  }
  _getHeaderControls() {
    const buttons = [];
    Hooks.callAll("getActorSheetHeaderButtons", this, buttons);
    return buttons.map((one) => ({ ...one, action: one.class, onClick: one.onclick }));
  }
}

const registered = new Map();

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet(documentClass, _scope, sheetClass, options) {
    onlyKeys("registerSheet's options", options, ["types", "label", "makeDefault"]);
    if (documentClass !== Actor) throw unmodelled("A sheet for anything but an actor");
    for (const type of options.types) registered.set(type, sheetClass);
  },
});

export const sheetClassOf = ({ type }) =>
  registered.get(type) ?? (session.system.sheets === 1 ? ActorSheet : ActorSheetV2);

/** Foundry draws an open sheet again when its document changes. */
export function refreshSheets() {
  for (const app of instances.values()) if (app instanceof DocumentSheetV2) app.render();
}

/** Asks for a path, in place of Foundry's file browser. */
export class FilePicker {
  static implementation = FilePicker;

  constructor(options) {
    onlyKeys("a FilePicker's options", options, ["type", "current", "callback"]);
    this.options = options;
  }
  async browse() {
    const path = prompt("Choose a file", this.options.current);
    if (path) this.options.callback(path, this);
    return this;
  }
}
