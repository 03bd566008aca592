import { unmodelled } from "../core/strict.js";
import { Document } from "./document.js";

/** Only chat macros, which need no permission: a script macro fails its schema here. */
export class Macro extends Document {
  get isAuthor() {
    return this._source.author === game.user.id;
  }
  canUserModify(user) {
    return user.isGM || user.id === this._source.author;
  }
  execute() {
    if (this.type !== "chat") throw unmodelled("A script macro");
    return ui.chat.processMessage(this.command);
  }
}
Macro.define("Macro");
