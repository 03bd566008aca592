/** Lays the range out, and ties its table, map and charts to the module's own windows. */

import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { ActionRequest, Client } from "../contracts/client";
import type { Pairing, Table } from "../contracts/table";
import { createClient } from "../link";
import { createUi, type Ui } from "../ui";
import { causeOf, fileButtons, type Place } from "./files/buttons";
import { openScenario } from "./files/open-save";
import { type Encounter, Game, SCENE } from "./game/game";
import { rangeSheets } from "./host/sheets";
import { rangeTable } from "./host/table";
import { RangeUiHost } from "./host/ui-host";
import { LANGUAGES, type RangeWords, rangeWords, TEMPLATES } from "./i18n";
import { GameMap } from "./map/map";
import { Charts } from "./panels/charts";
import { installPanel } from "./panels/install";
import { Planner } from "./panels/planner";
import { showSelectedChip, turns } from "./panels/turns";
import { Watching } from "./panels/watching";

const chosen = (event: Event) => (event.target as HTMLSelectElement).value;

export interface Visit {
  encounters: Encounter[];
  encounter: Encounter;
  pairing: Pairing;
  language: string;
  /** Keeps a choice in the page's address. */
  remember(key: "encounter" | "lang", value: string): void;
}

export class Page {
  readonly #game: Game;
  readonly #table: Table;
  readonly #client: Client;
  readonly #host: RangeUiHost;
  readonly #map: GameMap;
  readonly #charts: Charts;
  readonly #planner: Planner;
  readonly #place: Place;
  readonly #light = document.createElement("div");
  readonly #bar = Object.assign(document.createElement("div"), { className: "bar-place" });
  /** By outcome. A card is mounted again only when it is revised, so it keeps its focus. */
  readonly #cards = new Map<string, { element: HTMLElement; revisedBy?: string }>();
  /** A fight that is being watched takes the whole page. */
  #watching: Watching | null = null;
  #words!: RangeWords;
  #ui!: Ui;

  constructor(private readonly visit: Visit) {
    const draw = () => this.#draw();
    this.#game = new Game(visit.encounter, {
      nextTurn: (clock) => this.#attempt(() => this.#client.ask({ type: "get_next_turn", clock })),
      fallen: () => this.#table?.world().catalog?.fallen ?? [],
    });
    this.#table = rangeTable(this.#game, visit.pairing);
    this.#client = createClient(this.#table);
    this.#host = new RangeUiHost(this.#game, {
      draw,
      closeLabel: () => this.#words.t("close"),
      shown: () => this.#watching?.game ?? this.#game,
    });
    this.#map = new GameMap(this.#game, this.#host, draw);
    this.#charts = new Charts(this.#game, this.#client, draw);
    this.#planner = new Planner(this.#game);
    this.#place = {
      game: this.#game,
      client: this.#client,
      open: (encounter) => this.open(encounter),
      watch: (encounter) => this.#watch(encounter),
      notify: (level, text) => this.#host.notify(level, this.#ui.say(text)),
    };
    addEventListener("beforeunload", (event) => {
      if (this.#game.unsaved) event.preventDefault();
    });
    const update = () => {
      draw();
      showSelectedChip();
      void this.#charts.refresh();
    };
    this.#game.onChange.add(update);
    this.#game.onAttacks = (attacks) => this.#ui.playEffects(SCENE, attacks, true);
    this.#client.subscribe(({ kind }) => kind === "status" && update());
    this.#speak(visit.language);
  }

  /** Replaces the fight, and its rules. If the bridge cannot describe those, nothing changes. */
  async open(encounter: Encounter): Promise<void> {
    await this.#client.configure({ settings: encounter.settings });
    await this.#replace(() => this.#game.load(encounter));
  }

  /** Asks the bridge. If that fails, it says why and gives null. */
  #attempt<Result>(ask: () => Promise<Result>): Promise<Result | null> {
    return ask().catch((error) => {
      this.#place.notify("error", causeOf(error));
      return null;
    });
  }

  async #watch(encounter: Encounter, picture: string | null = null): Promise<void> {
    const [opener, ui] = [document.activeElement as HTMLElement | null, this.#ui];
    const content = encounter.file;
    const { steps = [] } = content
      ? await this.#client.ask({ type: "read_playback", content })
      : {};
    // The visitor may have pressed twice, or opened another fight meanwhile.
    if (this.#watching || ui !== this.#ui) return;
    const leave = () => {
      this.#watching?.pause();
      this.#watching = null;
      this.#draw();
      (opener?.isConnected ? opener : document.querySelector<HTMLElement>("[name=watch]"))?.focus();
    };
    this.#watching = new Watching({ encounter, steps, picture, referee: this.#game.referee }, ui, {
      draw: () => this.#draw(),
      leave,
    });
    this.#draw();
    document.querySelector<HTMLElement>("[name=forward]")?.focus();
  }

  #rehearse(): void {
    this.#ui.openRehearsal(async (scenario) => {
      const { encounter } = await openScenario(this.#client, new File([scenario], ""));
      // If the map is still the one that was rehearsed on, its picture is kept.
      const { walls, picture } = this.#game.ground;
      await this.#watch(
        encounter,
        walls.digest === encounter.snapshot.walls?.digest ? picture : null,
      );
    });
  }

  /** Replaces the fight, after dropping its open actions and windows. */
  async #replace(change: () => void): Promise<void> {
    const client = this.#client;
    await Promise.allSettled(client.prompts().map(({ action }) => client.cancel(action)));
    this.#ui.close();
    this.#planner.forget();
    change();
    this.#speak(this.#words.language);
  }

  #speak(language: string): void {
    const [client, host] = [this.#client, this.#host];
    this.#words = rangeWords(language, () => client.world().catalog?.words);
    const sheets = rangeSheets(this.#game, this.#table);
    const act = (request: ActionRequest) => {
      this.#game.fighting = request.do !== "correct";
      return client.act(request);
    };
    this.#ui = createUi({ client: { ...client, act }, host, sheets, language, words: TEMPLATES });
    this.#light.replaceChildren();
    this.#ui.mountStatus(this.#light);
    this.#ui.mountBar(this.#bar);
    this.#cards.clear();
    document.documentElement.lang = this.#words.language;
    document.title = `Sidearm · ${this.#words.t("title")}`;
    this.#draw();
  }

  #draw(): void {
    const [words, { encounter }] = [this.#words, this.#game];
    const { t } = words;
    const { catalog } = this.#client.world();
    if (this.#watching) {
      render(this.#watching.view(words, catalog?.statuses ?? []), document.body);
      return;
    }
    const help = ["help.target", "help.fire", "help.move", "help.card", "help.plan"] as const;
    const cards = this.#mountedCards();
    const ownMap = this.#game.ground.walls === encounter.snapshot.walls;
    render(
      html`${this.#masthead()}
        <main>
          <div class="stage">
            ${turns(this.#game, this.#ui, words)}
            ${this.#map.view(words, catalog?.statuses ?? [])}
            ${this.#map.legend(words)}
            ${this.#bar}
          </div>
          ${this.#charts.view(words)}
        </main>
        <aside>
          ${this.#host.dock}
          ${this.#planner.view(words, catalog)}
          <div class="log" role="log" aria-label=${t("cards")}>${repeat(
            cards,
            (card) => card,
            (card) => card,
          )}</div>
          <section class="welcome" ?hidden=${cards.length > 0}>
            <h2>${this.#game.title(words.language)}</h2>
            <p>${ownMap ? encounter.words[words.language]?.hint : nothing}</p>
            <ol>${help.map((key) => html`<li>${t(key)}</li>`)}</ol>
          </section>
        </aside>`,
      document.body,
    );
  }

  #masthead() {
    const { t, language } = this.#words;
    const [game, { encounters, remember }] = [this.#game, this.visit];
    const { encounter } = game;
    // An arrow key is enough to choose another encounter, so it must not lose a fight unasked.
    const play = async (event: Event) => {
      const picked = encounters.find(({ id }) => id === chosen(event));
      const precious = game.unsaved || game.opening;
      if (picked && (!precious || confirm(t("file.unsaved")))) {
        await this.#attempt(() => this.open(picked));
        if (game.encounter === picked) remember("encounter", picked.id);
      }
      this.#draw();
    };
    const restart = () => this.#replace(() => game.restart());
    const speak = (event: Event) => {
      remember("lang", chosen(event));
      this.#ui.close();
      this.#speak(chosen(event));
    };
    return html`<header class="masthead">
      <h1>Sidearm <small>${t("title")}</small></h1>
      <select name="encounter" aria-label=${t("encounter")} @change=${play}>
        ${[...new Set([...encounters, encounter])].map(
          ({ id, words }) => html`<option value=${id} .selected=${live(id === encounter.id)}>
            ${[words[language]?.ruleset, words[language]?.title].filter(Boolean).join(": ")}
          </option>`,
        )}
      </select>
      ${fileButtons(this.#place, this.#words)}
      <button name="rehearse" title=${t("rehearse_hint")} @click=${() => this.#rehearse()}>${t("rehearse")}</button>
      <button name="restart" title=${t("restart_hint")} @click=${restart}>${t("restart")}</button>
      ${installPanel(this.visit.pairing.token, this.#words)}
      <select name="language" aria-label=${t("language")} @change=${speak}>
        ${Object.entries(LANGUAGES).map(
          ([code, name]) =>
            html`<option value=${code} .selected=${code === language}>${name}</option>`,
        )}
      </select>
      ${this.#light}
    </header>`;
  }

  /** Gives the cards' elements, newest first. */
  #mountedCards(): HTMLElement[] {
    const elements = this.#game.cards.map((posted) => {
      const mounted = this.#cards.get(posted.outcome);
      const element = mounted?.element ?? document.createElement("div");
      if (!mounted || mounted.revisedBy !== posted.revisedBy)
        this.#ui.mountCard(element, { ...posted });
      this.#cards.set(posted.outcome, { element, revisedBy: posted.revisedBy });
      return element;
    });
    return elements.reverse();
  }
}
