import { Collection } from "../core/collection.js";
import { Hooks } from "../core/hooks.js";
import { gameSystem } from "../systems/index.js";
import { Document } from "./document.js";

export class Combat extends Document {
  /** Stored, as in Foundry: it is out of date while the hooks of a combatant run. */
  turns = this.#sorted();
  current = this.#state();
  previous = { round: null, turn: null, combatantId: null, tokenId: null };

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  #sorted() {
    const rank = (combatant) => combatant.initiative ?? -9999;
    return this.combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }
  get combatant() {
    return this.turns[this.turn];
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }
  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }
  canUserModify(user, action) {
    return (
      user.isGM || (action === "update" && !!this.combatant?.testUserPermission(user, "OWNER"))
    );
  }

  async #go(hook, round, turn, direction) {
    Hooks.callAll(hook, this, { round, turn }, { direction });
    await this.update({ round, turn }, { direction });
    return this;
  }
  startCombat() {
    return this.#go("combatStart", 1, 0, 1);
  }
  nextTurn() {
    const next = (this.turn ?? -1) + 1;
    if (next >= this.turns.length) return this.nextRound();
    return this.#go("combatTurn", this.round, next, 1);
  }
  previousTurn() {
    if (!this.turn) return this.previousRound();
    return this.#go("combatTurn", this.round, this.turn - 1, -1);
  }
  nextRound() {
    return this.#go("combatRound", this.round + 1, 0, 1);
  }
  previousRound() {
    const round = Math.max(this.round - 1, 0);
    return this.#go("combatRound", round, round ? this.turns.length - 1 : null, -1);
  }

  #state() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }
  /** The turn's new index comes with the combatants' write, and the combat gets no update. */
  _afterEmbeddedWrite({ combatTurn }) {
    this.turns = this.#sorted();
    if (combatTurn !== undefined) this._load({ turn: combatTurn });
    this._afterWrite("update");
  }
  async deleteEmbeddedDocuments(...args) {
    const deleted = await super.deleteEmbeddedDocuments(...args);
    gameSystem.afterCombatantsDeleted?.(this);
    return deleted;
  }
  _afterWrite(action) {
    const now = this.#state();
    if (action !== "update" || JSON.stringify(now) === JSON.stringify(this.current)) return;
    [this.previous, this.current] = [this.current, now];
    if (this.started) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }
}
Combat.define("Combat");

export class Combatant extends Document {
  get combat() {
    return this.parent;
  }
  get token() {
    const scene = game.scenes.get(this.sceneId) ?? this.parent.scene;
    return scene?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
  get name() {
    return this.token?.name ?? "";
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}
Combatant.define("Combatant");

/** Like Foundry's, `active` and `viewed` depend on the scene that this page is viewing. */
export class Combats extends Collection {
  get active() {
    return this.find((combat) => combat.isActive);
  }
  get viewed() {
    return this.active ?? null;
  }
}
