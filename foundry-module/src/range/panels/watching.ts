/** Shows a scenario's fight step by step. It has a map of its own, so the range's is untouched. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { clamp } from "../../contracts/geometry";
import type { Token, WatchedStep } from "../../contracts/wire";
import type { RangeContext } from "../context";
import { applyEffect } from "../game/effects";
import { type Encounter, Game, SCENE } from "../game/game";
import { groundOf } from "../game/ground";
import { sideLabel } from "../i18n";
import { GameMap } from "../map/map";

/** Between steps, while it plays by itself. A walk has no card to read. */
const [CARD_MS, WALK_MS] = [1600, 600];
const NO_AREAS = { shapes: [], inside: [] };
const NOTHING_PLANNED = { preview: NO_AREAS, lines: [], plan: null, picking: null };

/** A game that only the steps change. */
class WatchedGame extends Game {
  override move(): void {}
  override target(): void {}
  override setDoors(): void {}
}

interface Watched {
  encounter: Encounter;
  steps: WatchedStep[];
  /** A scenario has no picture of its own. */
  picture: string | null;
  leave(): void;
}

export class Watching {
  readonly game: Game;
  readonly #map: GameMap;
  /** How many steps have been shown. */
  #shown = 0;
  #timer: ReturnType<typeof setTimeout> | null = null;

  constructor(
    private readonly page: RangeContext,
    private readonly watched: Watched,
  ) {
    this.game = new WatchedGame(watched.encounter, page.game.referee);
    this.#map = new GameMap(page, this.game, NOTHING_PLANNED);
    this.#rewind();
  }

  pause(): void {
    if (this.#timer) clearTimeout(this.#timer);
    this.#timer = null;
  }

  #rewind(): void {
    const [game, { encounter, picture }] = [this.game, this.watched];
    game.load(encounter);
    game.ground = { ...game.ground, picture };
    game.targeted = [];
    this.#shown = 0;
  }

  #show(wanted: number): void {
    const [game, { steps, encounter, picture }] = [this.game, this.watched];
    const [count, before] = [clamp(wanted, 0, steps.length), this.#shown];
    if (count < before) this.#rewind();
    for (const step of steps.slice(this.#shown, count)) {
      game.tokens.push(...structuredClone(step.arrived as unknown as Token[]));
      for (const effect of step.effects) applyEffect(game, effect);
      game.tokens = game.tokens.filter(({ id }) => !step.left.includes(id));
      if (Object.keys(step.map).length > 0) {
        game.ground = groundOf({ ...game.ground, ...step.map }, encounter.snapshot.tokens, picture);
      }
      game.selected = step.active ?? "";
    }
    this.#shown = count;
    const attacks = steps[count - 1]?.card?.attacks ?? [];
    if (count === before + 1) this.page.ui.playEffects(SCENE, attacks, true);
    this.page.draw();
  }

  #goTo(count: number): void {
    this.pause();
    this.#show(count);
  }

  #play(): void {
    const { steps } = this.watched;
    const next = this.#shown === steps.length ? 0 : this.#shown + 1;
    const wait = steps[next - 1]?.card ? CARD_MS : WALK_MS;
    this.#timer = next < steps.length ? setTimeout(() => this.#play(), wait) : null;
    this.#show(next);
  }

  view() {
    const [{ t }, { leave }] = [this.page.words, this.watched];
    const over = this.#shown === this.watched.steps.length;
    const escaped = ({ key }: KeyboardEvent) => key === "Escape" && leave();
    return html`<header class="masthead" @keydown=${escaped}>
        <h1>Sidearm <small>${t("watch.title")}</small></h1>
        <button name="leave" @click=${leave}>${t("watch.leave")}</button>
      </header>
      <main class="watching" @keydown=${escaped}>${this.#controls()}${this.#map.view()}</main>
      <aside @keydown=${escaped}>
        <p class="notice" role="status" data-ending ?hidden=${!over}>${over ? this.#ending() : nothing}</p>
        <div class="log" role="log" aria-label=${t("cards")}>${this.#cards()}</div>
        <section class="welcome" ?hidden=${this.#shown > 0}><p>${t("watch.hint")}</p></section>
      </aside>`;
  }

  #controls() {
    const { t } = this.page.words;
    const [shown, { steps }] = [this.#shown, this.watched];
    const round = (steps[shown - 1] ?? steps[0])?.round;
    const place = t("watch.step", { shown, steps: steps.length });
    const slide = ({ target }: { target: HTMLInputElement }) => this.#goTo(target.valueAsNumber);
    const toggle = () => (this.#timer ? this.#goTo(this.#shown) : this.#play());
    return html`<nav class="turns" aria-label=${t("watch.title")}>
      ${round ? html`<strong>${t("round", { round })}</strong>` : nothing}
      <input type="range" name="step" min="0" max=${steps.length} .value=${String(shown)}
        aria-label=${t("watch.slider")} aria-valuetext=${place} @input=${slide} />
      <output>${place}</output>
      <button name="back" aria-disabled=${shown === 0} @click=${() => this.#goTo(shown - 1)}>${t("watch.back")}</button>
      <button name="play" @click=${toggle}>${t(this.#timer ? "watch.pause" : "watch.play")}</button>
      <button name="forward" class="primary" aria-disabled=${shown === steps.length}
        @click=${() => this.#goTo(shown + 1)}>${t("watch.forward")}</button>
    </nav>`;
  }

  /** Says which side alone is left standing, if one is. */
  #ending(): string {
    const [game, { t }] = [this.game, this.page.words];
    const standing = game.tokens.filter((one) => one.side !== "neutral" && game.isStanding(one));
    const [first, names] = [standing[0], standing.map(game.namer()).join(", ")];
    if (!first) return t("watch.all_down");
    if (standing.some(({ side }) => side !== first.side)) return t("watch.undecided", { names });
    const ours = game.tokens.some(({ side, player }) => player && side === first.side);
    const side = game.tokens.some(({ player }) => player) ? sideLabel(ours) : first.side;
    return t("watch.won", { side: side ?? "", names });
  }

  /** Draws the cards so far, newest first. */
  #cards() {
    const { ui } = this.page;
    const card = ({ card, refusal }: WatchedStep) => {
      if (refusal) return html`<p class="notice">${ui.say(refusal)}</p>`;
      return card ? guard([card], () => ui.fixedCard(card)) : nothing;
    };
    return repeat(this.watched.steps.slice(0, this.#shown).reverse(), (step) => step, card);
  }
}
