// The game system's own actor sheet: only its header matters to a module.

import { Hooks } from "../core/hooks.js";
import { session, v14 } from "../core/server.js";
import { ApplicationV2 } from "./application.js";
import { html } from "./markup.js";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], position: { width: 420 } };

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

export const SystemSheet = session.system.sheets === 1 ? ActorSheet : ActorSheetV2;
