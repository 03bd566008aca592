/** The practice fight: what Foundry's documents would hold, in this page's memory. */

import { randomId } from "../contracts/ids";
import type { TableEvent } from "../contracts/table";
import type { Point } from "../contracts/ui-host";
import type {
  Clock,
  Delivery,
  PlaceArea,
  Settings,
  Snapshot,
  Text,
  Token,
} from "../contracts/wire";
import type { PostedCard } from "../ui";

export const SCENE = "range";
export const [COLUMNS, ROWS] = [20, 12];

export interface Encounter {
  id: string;
  words: Record<string, { title: string; hint: string; ruleset: string }>;
  snapshot: Snapshot;
  settings: Settings;
}

export const centerOf = ({ x, y, width = 1, height = 1 }: Token): Point => [
  x + width / 2,
  y + height / 2,
];

function store<Value>(map: Record<string, Value>, key: string, value: Value | null): void {
  if (value === null) delete map[key];
  else map[key] = value;
}

export class Game {
  readonly tokens: Token[];
  readonly clock: Clock;
  readonly facts: Record<string, string> = {};
  /** Each token's facts in words. */
  readonly labels: Record<string, Record<string, Text>> = {};
  readonly areas: Record<string, PlaceArea> = {};
  readonly cards: PostedCard[] = [];
  readonly applied = new Set<string>();
  readonly onChange = new Set<() => void>();
  readonly onEvent = new Set<(event: TableEvent) => void>();
  selected: string;
  targeted: string[] = [];

  constructor(readonly encounter: Encounter) {
    this.tokens = structuredClone(encounter.snapshot.tokens);
    const order = this.tokens.map(({ id }) => id);
    this.clock = { combat: encounter.id, round: 1, turn: 0, order };
    this.selected = this.active;
    this.#aimAtAFoe();
  }

  get active(): string {
    return this.clock.order[this.clock.turn] ?? "";
  }

  token(id: string | null | undefined): Token | undefined {
    return this.tokens.find((token) => token.id === id);
  }

  /** As the encounter began. */
  original(id: string | undefined): Token | undefined {
    return this.encounter.snapshot.tokens.find((token) => token.id === id);
  }

  snapshot(): Snapshot {
    const { tokens, clock, facts } = this;
    return {
      ...this.encounter.snapshot,
      scene: SCENE,
      ...structuredClone({ tokens, clock, facts }),
    };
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

  select(id: string): void {
    this.selected = id;
    this.#aimAtAFoe();
    this.changed();
  }

  target(id: string, also: boolean): void {
    if (id === this.selected) return;
    const others = this.targeted.filter((other) => other !== id);
    const dropped = others.length < this.targeted.length;
    this.targeted = !also ? [id] : dropped ? others : [...others, id];
    this.changed();
  }

  setTargets(ids: string[]): void {
    this.targeted = ids;
    this.changed();
  }

  nextTurn(): void {
    this.clock.turn = (this.clock.turn + 1) % this.clock.order.length;
    if (this.clock.turn === 0) this.clock.round += 1;
    this.report("turn", null);
    this.select(this.active);
  }

  /** Outside the token's turn it is only being put elsewhere, which sets nothing off. */
  move(token: Token, to: Point): void {
    const path = [[token.x, token.y], to];
    [token.x, token.y] = to;
    if (token.id === this.active) this.report("move", token.id, { path });
    this.changed();
  }

  apply(delivery: Delivery): void {
    const { outcome, card, gm_card, effects, undoes } = delivery;
    this.applied.add(outcome);
    const standing = () => this.targeted.some((id) => Number(this.token(id)?.sheet.hp) > 0);
    const stood = standing();
    for (const effect of effects) this.#take(effect);
    if (stood && !standing()) this.#aimAtAFoe();
    for (const posted of this.cards) posted.undone ||= undoes.includes(posted.outcome);
    const areas = effects.flatMap((e) => (e.kind === "area" && e.shape ? [e.area] : []));
    const undoable = gm_card?.title.key !== "core.title.undo";
    if (gm_card) this.cards.push({ outcome, scene: SCENE, card, undone: false, undoable, areas });
    this.changed();
  }

  #take(effect: Delivery["effects"][number]): void {
    if (effect.kind === "area") {
      store(this.areas, effect.area, effect.shape && effect);
      return;
    }
    const token = this.token(effect.token);
    if (!token) {
      if (effect.kind === "fact") store(this.facts, effect.key, effect.value);
    } else if (effect.kind === "fact") {
      token.facts ??= {};
      store(token.facts, effect.key, effect.value);
      this.labels[token.id] ??= {};
      store(this.labels[token.id] ?? {}, effect.key, effect.label);
    } else if (effect.kind === "resource") {
      const before = Number(token.sheet[effect.resource] ?? effect.before);
      token.sheet[effect.resource] = before + effect.delta;
    } else if (effect.kind === "status") {
      const others = (token.statuses ?? []).filter((status) => status !== effect.status);
      token.statuses = effect.active ? [...others, effect.status] : others;
    } else if (effect.kind === "gun") {
      const others = (token.weapons ?? []).filter((gun) => gun !== effect.gun);
      token.weapons = effect.value ? [...others, effect.gun] : others;
      token.guns ??= {};
      store(token.guns, effect.gun, effect.value);
    } else {
      [token.x, token.y] = effect.to;
    }
  }

  /** The nearest who is still standing, so that Fire always has something to show. */
  #aimAtAFoe(): void {
    const shooter = this.token(this.selected);
    if (!shooter) return;
    const apart = ({ x, y }: Token) => Math.hypot(x - shooter.x, y - shooter.y);
    const foes = this.tokens.filter(
      ({ side, sheet }) => side !== shooter.side && Number(sheet.hp) > 0,
    );
    const [nearest] = foes.sort((a, b) => apart(a) - apart(b));
    this.targeted = nearest ? [nearest.id] : [];
  }
}
