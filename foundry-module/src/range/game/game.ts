/** The practice fight: what Foundry's documents would hold, in this page's memory. */

import type { Point } from "../../contracts/geometry";
import { randomId } from "../../contracts/ids";
import { Queue } from "../../contracts/queue";
import { IN_COVER } from "../../contracts/sheets";
import type { TableEvent } from "../../contracts/table";
import { numbered, tokenNumbers } from "../../contracts/token-numbers";
import { hasRiders, isVehicle } from "../../contracts/vehicles";
import type { DoorState } from "../../contracts/walls";
import type * as wire from "../../contracts/wire";
import { type PostedCard, postedFrom, withRevision } from "../../ui";
import { applyEffect, type Scene } from "./effects";
import { type Ground, groundOf, withStates } from "./ground";

export const SCENE = "range";

export interface Encounter {
  id: string;
  words: Record<string, { title: string; hint: string; ruleset: string }>;
  snapshot: wire.Snapshot;
  settings: wire.Settings;
  /** Its file gives the turn order. */
  has_tracker: boolean;
  /** The drawings of the areas among its facts. */
  areas?: wire.PlaceArea[];
  /** The scenario that it was opened from, in base64, and how many steps that has. */
  file?: string;
  steps?: number;
}

/** What the range asks the bridge, since it holds no rule itself. */
interface Referee {
  /** Gives null if the bridge does not answer. */
  nextTurn(clock: wire.Clock): Promise<wire.NextTurn | null>;
  /** Gives null until the bridge has sent it. */
  catalog(): wire.Catalog | null;
}

/** All that a fight changes, and that starting over takes back. */
export type FightState = Scene & { clock: wire.Clock };

export const tokenIn = ({ tokens }: Scene, id: string | null | undefined) =>
  tokens.find((token) => token.id === id);

/** Stores each token's number in it, so that it stays when another token comes or goes. */
function keepNumbers(tokens: wire.Token[]): void {
  const numbers = tokenNumbers(tokens, false);
  for (const token of tokens) token.number = numbers.get(token.id) ?? token.number ?? null;
}

export class Game implements FightState {
  encounter!: Encounter;
  ground!: Ground;
  tokens!: wire.Token[];
  clock!: wire.Clock;
  facts!: Scene["facts"];
  labels!: Scene["labels"];
  areas!: Scene["areas"];
  /** How things stood when the fight started. Null while it is being set up. */
  opening: FightState | null = null;
  /** Each token as it came onto the map. */
  arrived = new Map<string, wire.Token>();
  /** The title that the visitor has typed, if any. */
  typedTitle = "";
  /** The visitor has moved a token up or down the turn order. */
  reordered = false;
  /** The visitor has set something by hand that no file holds. */
  unsaved = false;
  /** The latest order was a move in the fight, not part of setting up, so its card starts the fight. */
  fighting = false;
  cards: PostedCard[] = [];
  selected = "";
  /** By their places among the segments, since most walls have no id. */
  selectedWalls: number[] = [];
  targeted: string[] = [];
  readonly applied = new Set<string>();
  readonly onChange = new Set<() => void>();
  readonly onEvent = new Set<(event: TableEvent) => void>();
  onAttacks: (attacks: wire.CardAttack[]) => void = () => {};
  /** Turns that are ended in quick succession wait for each other. */
  readonly #turns = new Queue();

  constructor(
    encounter: Encounter,
    readonly referee: Referee,
  ) {
    this.load(encounter);
  }

  load(encounter: Encounter): void {
    const { tokens, clock, facts = {} } = encounter.snapshot;
    const order = clock?.order.length ? clock.order : tokens.map(({ id }) => id);
    const { combat = encounter.id, round = 1, turn = 0, begun = null } = clock ?? {};
    const areas = Object.fromEntries((encounter.areas ?? []).map((area) => [area.area, area]));
    Object.assign(this, { encounter, typedTitle: "", reordered: false, unsaved: false });
    const ground = groundOf(encounter.snapshot, tokens);
    this.arrived = new Map(tokens.map((token) => [token.id, token]));
    const state = { ground, tokens, facts, areas, labels: {} };
    this.#setUp({ ...state, clock: { combat, round, turn, order, begun } });
  }

  /** Ends the setting up. From now on a move can set something off. Gives the opening. */
  start(): FightState {
    const { tokens, clock, facts, areas, labels, ground } = this;
    this.opening ??= { ...structuredClone({ tokens, clock, facts, areas, labels }), ground };
    return this.opening;
  }

  /** Takes the fight back, and keeps what was set by hand. */
  restart(): void {
    this.#setUp(this.start());
    // A vehicle that was put elsewhere during the fight starts there, so its riders must follow.
    for (const token of this.tokens) this.#carryRiders(token, [token.x, token.y]);
  }

  #setUp({ ground, ...state }: FightState): void {
    const fresh = { cards: [], opening: null, fighting: false, selectedWalls: [] };
    Object.assign(this, structuredClone(state), { ground }, fresh);
    keepNumbers(this.tokens);
    // The clock may show the same turn as before, so the bridge is told that that fight has ended.
    const action = { id: randomId(), do: "turn" };
    this.emit({ kind: "report", scene: SCENE, action, clock: null });
    this.select();
  }

  /** Makes a change by hand, in the fight as it stands and as it will be after starting over. */
  arrange(change: (state: FightState) => void = () => {}): void {
    for (const state of this.opening ? [this.opening, this] : [this]) {
      change(state);
      keepNumbers(state.tokens);
    }
    this.unsaved = true;
    this.changed();
  }

  title(language: string): string {
    return this.typedTitle || (this.encounter.words[language]?.title ?? this.encounter.id);
  }

  get isOrderOpen(): boolean {
    return !(this.encounter.has_tracker || this.reordered || this.opening);
  }

  get active(): string {
    return this.clock.order[this.clock.turn] ?? "";
  }

  token(id: string | null | undefined): wire.Token | undefined {
    return tokenIn(this, id);
  }

  /** Names tokens, with a number where names repeat, as the cards do. */
  namer(): (token: wire.Token) => string {
    const numbers = tokenNumbers(this.tokens, true);
    return ({ id, name }) => (name ? numbered(name, numbers.get(id)) : id);
  }

  isStanding(token: wire.Token | undefined): boolean {
    const fallen = this.referee.catalog()?.fallen ?? [];
    return !!token && !token.scenery && !token.statuses?.some((status) => fallen.includes(status));
  }

  /** Gives the squares that a vehicle fills, and 0 for any other token. */
  bulk({ sheet, width = 1, height = 1 }: wire.Token): number {
    return isVehicle(this.referee.catalog(), sheet.shelter) ? width * height : 0;
  }

  /** Gives the most hit points that a token has been given. */
  fullHp(id: string): number {
    const versions = [this.arrived.get(id), tokenIn(this.opening ?? this, id)];
    return Math.max(1, ...versions.map((token) => Number(token?.sheet.hp ?? 1)));
  }

  snapshot(): wire.Snapshot {
    const [{ tokens, clock, facts }, { walls, doors, wear, bounds }] = [this, this.ground];
    const { grid } = this.encounter.snapshot;
    const changing = structuredClone({ tokens, clock, facts });
    return { scene: SCENE, grid, bounds, walls, doors, wear, ...changing };
  }

  changed(): void {
    for (const listener of [...this.onChange]) listener();
  }

  emit(event: TableEvent): void {
    for (const listener of this.onEvent) listener(event);
  }

  report(what: string, by: string | null, options: Record<string, unknown> = {}): void {
    const action = { id: randomId(), do: what, by, options };
    this.emit({ kind: "report", scene: SCENE, action, clock: { ...this.clock } });
  }

  /** Selects a token, by default the one whose turn it is. */
  select(id = (this.token(this.active) ?? this.tokens[0])?.id ?? ""): void {
    this.selected = id;
    this.#aimAtAFoe();
    this.changed();
  }

  target(id: string, also: boolean): void {
    if (id === this.selected) return;
    const others = this.targeted.filter((other) => other !== id);
    const dropped = others.length < this.targeted.length;
    this.setTargets(!also ? [id] : dropped ? others : [...others, id]);
  }

  setTargets(ids: string[]): void {
    this.targeted = ids;
    this.changed();
  }

  nextTurn(): Promise<void> {
    return this.#turns.add(async () => {
      const { clock } = this;
      const next = await this.referee.nextTurn(clock);
      if (!next || clock !== this.clock) return; // The fight may have been replaced meanwhile.
      this.start();
      Object.assign(clock, { round: next.round, turn: next.turn, begun: next.begun });
      this.report("turn", null);
      this.select();
    });
  }

  /** Walks a token in its own turn of a fight. At any other time it is only put elsewhere. */
  move(token: wire.Token, [x, y]: Point): void {
    const { id } = token;
    const from: Point = [token.x, token.y];
    if (this.opening && id === this.active) {
      Object.assign(token, { x, y });
      this.report("move", id, { path: [from, [x, y]] });
      this.changed();
      return;
    }
    this.arrange((state) => {
      Object.assign(tokenIn(state, id) ?? {}, { x, y });
      applyEffect(state, { kind: "status", token: id, status: IN_COVER, active: false });
    });
    this.#carryRiders(token, from);
  }

  /** Reports that a vehicle was put elsewhere, which moves its riders and sets nothing off. */
  #carryRiders(token: wire.Token, from: Point): void {
    if (!this.bulk(token) || !hasRiders(this.referee.catalog(), this.facts)) return;
    this.report("move", token.id, { path: [from, [token.x, token.y]], placed: true });
  }

  setDoors(states: [string, DoorState][]): void {
    this.arrange((state) => {
      state.ground = { ...state.ground, doors: withStates(state.ground.doors, states, "closed") };
    });
  }

  apply(delivery: wire.Delivery): void {
    const { outcome, card, gm_card, effects, kind } = delivery;
    this.applied.add(outcome);
    if (gm_card && this.fighting) this.start();
    const targetStands = () => this.targeted.some((id) => this.isStanding(this.token(id)));
    const stood = targetStands();
    for (const effect of effects) applyEffect(this, effect);
    if (stood && !targetStands()) this.#aimAtAFoe();
    for (const revised of delivery.revised) {
      const posted = this.cards.find((earlier) => earlier.outcome === revised.outcome);
      if (posted) Object.assign(posted, withRevision(posted, revised, outcome));
    }
    if (gm_card) this.cards.push(postedFrom(delivery));
    if (card && kind === "act") this.onAttacks(card.attacks);
    this.changed();
  }

  /** Targets the nearest foe who is standing, so that Fire always has something to show. */
  #aimAtAFoe(): void {
    const shooter = this.token(this.selected);
    if (!shooter) return;
    const apart = ({ x, y }: wire.Token) => Math.hypot(x - shooter.x, y - shooter.y);
    const foes = this.tokens.filter((one) => one.side !== shooter.side && this.isStanding(one));
    const [nearest] = foes.sort((a, b) => apart(a) - apart(b));
    this.targeted = nearest ? [nearest.id] : [];
  }
}
