/** Lays the range out, and ties its table, map and charts to the module's own windows. */

import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ActionRequest, Client } from "../contracts/client";
import type { Pairing, Table } from "../contracts/table";
import type { Text, Walls } from "../contracts/wire";
import { createClient } from "../link";
import { createUi, type PostedCard, select, type Ui } from "../ui";
import type { RangeContext } from "./context";
import { fileButtons } from "./files/buttons";
import { causeOf, readScenario } from "./files/opening";
import { type Encounter, Game, SCENE } from "./game/game";
import { rangeSheets } from "./host/sheets";
import { rangeTable } from "./host/table";
import { RangeUiHost } from "./host/ui-host";
import { LANGUAGES, type RangeWords, rangeWords, TEMPLATES } from "./i18n";
import { GameMap } from "./map/map";
import { WallEditor } from "./map/wall-editor";
import { Charts } from "./panels/charts";
import { installPanel } from "./panels/install";
import { Planner } from "./panels/planner";
import { showSelectedChip, turns } from "./panels/turns";
import { Watching } from "./panels/watching";

/** The orders that a visitor may give on the range without starting its fight. */
const SETTING_UP = ["correct", "enter", "leave"];
const HELP = ["target", "fire", "move", "foes", "card", "plan"] as const;

interface Visit {
  encounters: Encounter[];
  encounter: Encounter;
  pairing: Pairing;
  language: string;
  /** Keeps a choice in the page's address. */
  remember(key: "encounter" | "lang", value: string): void;
}

export class Page implements RangeContext {
  readonly game: Game;
  readonly client: Client;
  ui!: Ui;
  words!: RangeWords;
  /** A fight that is being watched takes the whole page. */
  watching: Watching | null = null;
  readonly #table: Table;
  readonly #host: RangeUiHost;
  readonly #map: GameMap;
  readonly #editor = new WallEditor(this);
  readonly #charts = new Charts(this);
  #planner = new Planner(this);
  readonly #light = document.createElement("div");
  readonly #bar = Object.assign(document.createElement("div"), { className: "bar-place" });
  readonly #plans = Object.assign(document.createElement("div"), { className: "plans-place" });
  /** By outcome. A card is mounted again only when it is revised, so it keeps its focus. */
  readonly #cards = new Map<string, { element: HTMLElement; revisedBy?: string }>();

  constructor(private readonly visit: Visit) {
    this.game = new Game(visit.encounter, {
      nextTurn: (clock) => this.client.ask({ type: "get_next_turn", clock }).catch(this.#refused),
      catalog: () => this.#table?.world().catalog ?? null,
    });
    this.#table = rangeTable(this.game, visit.pairing);
    this.client = createClient(this.#table);
    this.#host = new RangeUiHost(this.game, this);
    this.#map = new GameMap(this, this.game, this.#host, this.#editor);
    addEventListener("beforeunload", (event) => this.game.unsaved && event.preventDefault());
    const update = () => {
      this.draw();
      showSelectedChip();
      void this.#charts.refresh();
    };
    this.game.onChange.add(update);
    this.game.onAttacks = (attacks) => this.ui.playEffects(SCENE, attacks, true);
    this.client.subscribe(({ kind }) => kind === "status" && update());
    this.#speak(visit.language);
  }

  notify = (level: string, text: Text) => this.#host.notify(level, this.ui.say(text));

  async open(encounter: Encounter): Promise<void> {
    await this.client.configure({ settings: encounter.settings });
    await this.#replace(() => this.game.load(encounter));
  }

  /** Says why a request failed, and gives null in place of its reply. */
  #refused = (error: unknown): null => {
    this.notify("error", causeOf(error));
    return null;
  };

  async #watch(encounter: Encounter, picture: string | null = null): Promise<void> {
    const [opener, ui] = [document.activeElement as HTMLElement | null, this.ui];
    const content = encounter.file ?? "";
    const { steps } = await this.client.ask({ type: "read_playback", content });
    // The visitor may have pressed twice, or opened another fight meanwhile.
    if (this.watching || ui !== this.ui) return;
    const leave = () => {
      this.watching?.pause();
      this.watching = null;
      this.draw();
      (opener?.isConnected ? opener : document.querySelector<HTMLElement>("[name=watch]"))?.focus();
    };
    this.watching = new Watching(this, { encounter, steps, picture, leave });
    this.draw();
    document.querySelector<HTMLElement>("[name=forward]")?.focus();
  }

  #watchRehearsed = async (scenario: string): Promise<void> => {
    const encounter = await readScenario(this.client, new File([scenario], ""));
    const { walls, picture } = this.game.ground;
    const lines = ({ segments }: Walls = {}) => String(segments?.map((wall) => wall.slice(0, 4)));
    const sameMap = lines(walls) === lines(encounter.snapshot.walls);
    await this.#watch(encounter, sameMap ? picture : null);
  };

  /** Replaces the fight, after dropping its open actions and windows. */
  async #replace(change: () => void): Promise<void> {
    const { client } = this;
    await Promise.allSettled(client.prompts().map(({ action }) => client.cancel(action)));
    this.ui.close();
    this.#planner = new Planner(this);
    this.#editor.on = false;
    change();
    this.#speak(this.words.language);
  }

  /** Makes the module's windows anew, in this language. */
  #speak(language: string): void {
    const { client, game } = this;
    this.words = rangeWords(language, () => client.world().catalog?.words);
    const [host, sheets] = [this.#host, rangeSheets(game, this.#table)];
    const act = (request: ActionRequest) => {
      game.fighting = !SETTING_UP.includes(request.do);
      return client.act(request);
    };
    const play: Client["play"] = (...plan) => {
      game.fighting = true;
      return client.play(...plan);
    };
    const playing = { ...client, act, play };
    this.ui = createUi({ client: playing, host, sheets, language, words: TEMPLATES });
    this.#light.replaceChildren();
    this.ui.mountStatus(this.#light);
    this.ui.mountBar(this.#bar);
    this.ui.mountPlans(this.#plans);
    this.#cards.clear();
    document.documentElement.lang = this.words.language;
    document.title = `Sidearm · ${this.words.t("title")}`;
    this.draw();
  }

  draw(): void {
    render(this.watching?.view() ?? this.#view(), document.body);
  }

  #view() {
    const { game } = this;
    const { t, language } = this.words;
    const cards = this.#mountedCards();
    const ownMap = game.ground.walls === game.encounter.snapshot.walls;
    return html`${this.#masthead()}
      <main>
        <div class="stage">${turns(this)}${this.#plans}${this.#map.view()}${this.#bar}</div>
        ${this.#charts.view()}
      </main>
      <aside>
        ${this.#host.dock}
        ${this.#planner.view()}
        <div class="log" role="log" aria-label=${t("cards")}>${cards}</div>
        <section class="welcome" ?hidden=${game.cards.length > 0}>
          <h2>${game.title(language)}</h2>
          <p>${ownMap ? game.encounter.words[language]?.hint : nothing}</p>
          <ol>${HELP.map((key) => html`<li>${t(`help.${key}`)}</li>`)}</ol>
        </section>
      </aside>`;
  }

  #masthead() {
    const { t, language } = this.words;
    const [game, { encounters, remember, pairing }] = [this.game, this.visit];
    const { encounter } = game;
    const offered = [...new Set([...encounters, encounter])].map(({ id, words }) => ({
      value: id,
      label: [words[language]?.ruleset, words[language]?.title].filter(Boolean).join(": "),
    }));
    // An arrow key is enough to choose another encounter, so it must not lose a fight unasked.
    const play = async (chosen: string) => {
      const picked = encounters.find(({ id }) => id === chosen);
      const precious = game.unsaved || game.opening;
      if (picked && (!precious || confirm(t("file.unsaved")))) {
        await this.open(picked).then(() => remember("encounter", chosen), this.#refused);
      }
      this.draw();
    };
    const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
    const speak = (chosen: string) => {
      remember("lang", chosen);
      this.ui.close();
      this.#speak(chosen);
    };
    const watch = () => this.#watch(encounter).catch(this.#refused);
    const rehearse = () => this.ui.openRehearsal(this.#watchRehearsed);
    const restart = () => this.#replace(() => game.restart());
    return html`<header class="masthead">
      <h1>Sidearm <small>${t("title")}</small></h1>
      ${select({ name: "encounter", label: t("encounter") }, offered, encounter.id, play)}
      ${encounter.steps ? html`<button name="watch" @click=${watch}>${t("file.watch")}</button>` : nothing}
      ${fileButtons(this)}
      <button name="rehearse" title=${t("rehearse_hint")} @click=${rehearse}>${t("rehearse")}</button>
      <button name="restart" title=${t("restart_hint")} @click=${restart}>${t("restart")}</button>
      ${installPanel(pairing.token, this.words)}
      ${select({ name: "language", label: t("language") }, languages, language, speak)}
      ${this.#light}
    </header>`;
  }

  /** Draws the cards, newest first. */
  #mountedCards() {
    const card = (posted: PostedCard) => {
      const { outcome, revisedBy } = posted;
      const mounted = this.#cards.get(outcome);
      const element = mounted?.element ?? document.createElement("div");
      if (!mounted || mounted.revisedBy !== revisedBy) this.ui.mountCard(element, { ...posted });
      this.#cards.set(outcome, { element, revisedBy });
      return element;
    };
    const itself = (element: HTMLElement) => element;
    return repeat(this.game.cards.map(card).reverse(), itself, itself);
  }
}
