/** The practice fight: what Foundry's documents would hold, in this page's memory. */

import { randomId } from "../../contracts/ids";
import type { TableEvent } from "../../contracts/table";
import type { Point } from "../../contracts/ui-host";
import type {
  CardAttack,
  Clock,
  Delivery,
  PlaceArea,
  Settings,
  Snapshot,
  Token,
} from "../../contracts/wire";
import { type PostedCard, postedFrom, revisionsOf, withRevision } from "../../ui";
import { applyEffect, type Scene } from "./effects";
import { Ground } from "./ground";
import { boxOf, freePlace, kept } from "./layout";

export const SCENE = "range";
export const IN_COVER = "in_cover";

export interface Encounter {
  id: string;
  words: Record<string, { title: string; hint: string; ruleset: string }>;
  snapshot: Snapshot;
  settings: Settings;
  /** The drawings of the areas among its facts. */
  areas?: PlaceArea[];
  /** The scenario that it was opened from, in base64, if that has steps to watch. */
  file?: string;
}

type Standing = Scene & { clock: Clock };

export const centerOf = ({ x, y, width = 1, height = 1 }: Token): Point => [
  x + width / 2,
  y + height / 2,
];

export class Game implements Scene {
  encounter!: Encounter;
  ground!: Ground;
  tokens!: Token[];
  clock!: Clock;
  facts!: Scene["facts"];
  labels!: Scene["labels"];
  areas!: Scene["areas"];
  cards: PostedCard[] = [];
  readonly applied = new Set<string>();
  readonly onChange = new Set<() => void>();
  readonly onEvent = new Set<(event: TableEvent) => void>();
  onAttacks: (attacks: CardAttack[]) => void = () => {};
  selected = "";
  targeted: string[] = [];
  /** The visitor has set something up, which reloading the page would lose. */
  plan: "none" | "saved" | "unsaved" = "none";
  /** Each token as it came onto the map. */
  #arrived = new Map<string, Token>();
  /** How things stood when the first shot was fired or the first turn ended. */
  #opening: Standing | null = null;

  constructor(encounter: Encounter) {
    this.load(encounter);
  }

  load(encounter: Encounter): void {
    const { tokens, clock, facts = {}, walls } = encounter.snapshot;
    const order = clock?.order.length ? clock.order : tokens.map(({ id }) => id);
    const { combat = encounter.id, round = 1, turn = 0 } = clock ?? {};
    const areas = Object.fromEntries((encounter.areas ?? []).map((area) => [area.area, area]));
    this.encounter = encounter;
    this.ground = Ground.of(walls ?? {}, tokens);
    this.#arrived = new Map(tokens.map((token) => [token.id, token]));
    this.#begin({ tokens, facts, areas, labels: {}, clock: { combat, round, turn, order } });
  }

  /** Goes back to before the first shot, with the tokens and the map that have been set up. */
  restart(): void {
    this.#begin(this.#opening ?? this.#standing());
  }

  #begin(standing: Standing): void {
    Object.assign(this, structuredClone(standing));
    this.cards = [];
    this.#opening = null;
    this.select((this.token(this.active) ?? this.tokens[0])?.id ?? "");
  }

  #standing(): Standing {
    const { tokens, clock, facts, areas, labels } = this;
    return structuredClone({ tokens, clock, facts, areas, labels });
  }

  get active(): string {
    return this.clock.order[this.clock.turn] ?? "";
  }

  token(id: string | null | undefined): Token | undefined {
    return this.tokens.find((token) => token.id === id);
  }

  /** As it came onto the map. */
  original(id: string | undefined): Token | undefined {
    return this.#arrived.get(id ?? "");
  }

  /** The most hit points that it has been given. */
  fullHp(id: string): number {
    const fresh = (this.#opening ?? this).tokens.find((token) => token.id === id);
    return Math.max(...[this.original(id), fresh].map((token) => Number(token?.sheet.hp ?? 1)), 1);
  }

  snapshot(): Snapshot {
    const { tokens, clock, facts } = this;
    return {
      ...this.encounter.snapshot,
      scene: SCENE,
      walls: this.ground.walls,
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
    this.#opening ??= this.#standing();
    this.clock.turn = (this.clock.turn + 1) % this.clock.order.length;
    if (this.clock.turn === 0) this.clock.round += 1;
    this.report("turn", null);
    this.select(this.token(this.active)?.id ?? this.selected);
  }

  /** Outside the token's turn it is only being put elsewhere, which sets nothing off. */
  move(token: Token, to: Point): void {
    const path = [[token.x, token.y], to];
    [token.x, token.y] = to;
    if (token.id === this.active) this.report("move", token.id, { path });
    else this.markCover(token, false);
    if (this.plan === "saved") this.plan = "unsaved";
    this.changed();
  }

  markCover({ id }: Token, active: boolean): void {
    applyEffect(this, { kind: "status", token: id, status: IN_COVER, active });
    this.changed();
  }

  // Setting the fight up. Each of these also holds after starting over.

  #arrange(change: (standing: Standing) => void): void {
    for (const standing of [this, this.#opening]) if (standing) change(standing);
    this.plan = "unsaved";
  }

  edit({ id }: Token, changes: Partial<Token>): void {
    this.#arrange(({ tokens }) => Object.assign(tokens.find((t) => t.id === id) ?? {}, changes));
    this.changed();
  }

  /** Puts it on the nearest free squares, last in the order, and numbers it if its name is taken. */
  add(token: Token): void {
    const [x, y] = freePlace(boxOf(token), this.tokens, this.ground.bounds);
    // The id of a removed token is not given out again, since old cards still name it.
    const id = unused(token.id, "-", [...this.#arrived.keys()]);
    const name = unused(
      token.name || token.id,
      " ",
      this.tokens.map((t) => t.name ?? ""),
    );
    const added = { ...token, id, name, x, y, actor: null };
    this.#arrived.set(id, added);
    this.#arrange(({ tokens, clock }) => {
      tokens.push(structuredClone(added));
      clock.order.push(id);
    });
    this.select(id);
  }

  /** A new token joins the last of its side, or else stands in the middle of the map. */
  recruit(recruit: Pick<Token, "id" | "name" | "sheet" | "weapons">, player: boolean): void {
    const { x, y, width, height } = this.ground.bounds;
    const middle = { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
    const ally = this.tokens.findLast((token) => !!token.player === player);
    const { side = player ? "party" : "foes", elevation = 0, level = null } = ally ?? {};
    const beside = ally ? { x: ally.x, y: ally.y } : middle;
    this.add({ ...recruit, ...beside, side, player, elevation, level });
  }

  /** The copy has the same sheet and weapons, but none of the wounds or jams of this fight. */
  copy(token: Token): void {
    const fresh = this.#opening?.tokens.find(({ id }) => id === token.id) ?? token;
    const { statuses = [], facts = null, sheet } = fresh;
    const hp = "hp" in sheet ? { hp: sheet.hp } : {};
    this.add({ ...token, statuses, facts, sheet: { ...token.sheet, ...hp } as Token["sheet"] });
  }

  /** The last token stays. */
  remove({ id }: Token): void {
    if (this.tokens.length < 2) return;
    const acting = id === this.active;
    this.#arrange((standing) => {
      standing.tokens = standing.tokens.filter((token) => token.id !== id);
      leaveOrder(standing.clock, id, standing.tokens);
    });
    this.emit({ kind: "disturbed", scene: SCENE });
    if (acting) this.report("turn", null);
    this.select((this.token(this.active) ?? this.tokens[0])?.id ?? "");
  }

  /** Tokens that are off the new map are brought onto it. */
  lay(ground: Ground): void {
    this.ground = ground;
    this.#arrange(({ tokens }) => {
      for (const token of tokens) {
        const others = tokens.filter((other) => other !== token);
        const onMap = String(kept(boxOf(token), ground.bounds)) === String([token.x, token.y]);
        if (!onMap) [token.x, token.y] = freePlace(boxOf(token), others, ground.bounds);
      }
    });
    this.changed();
  }

  apply(delivery: Delivery): void {
    const { outcome, card, gm_card, effects, kind } = delivery;
    this.applied.add(outcome);
    if (gm_card) this.#opening ??= this.#standing();
    const standing = () => this.targeted.some((id) => Number(this.token(id)?.sheet.hp) > 0);
    const stood = standing();
    for (const effect of effects) applyEffect(this, effect);
    if (stood && !standing()) this.#aimAtAFoe();
    for (const revised of revisionsOf(delivery)) {
      const posted = this.cards.find((earlier) => earlier.outcome === revised.outcome);
      if (posted) Object.assign(posted, withRevision(posted, revised, outcome));
    }
    if (gm_card) this.cards.push(postedFrom(delivery));
    if (card && kind === "act") this.onAttacks(card.attacks);
    this.changed();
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

/** `wanted` if it is free. Otherwise the lowest free number takes the place of any that it has. */
function unused(wanted: string, separator: string, taken: string[]): string {
  const stem = wanted.replace(new RegExp(`${separator}\\d+$`), "").slice(0, 100);
  let found = wanted;
  for (let number = 2; taken.includes(found); number++) found = `${stem}${separator}${number}`;
  return found;
}

/** If it was that token's turn, the next one's begins. */
function leaveOrder(clock: Clock, id: string, left: Token[]): void {
  clock.turn -= clock.order.slice(0, clock.turn).filter((other) => other === id).length;
  clock.order = clock.order.filter((other) => other !== id);
  if (clock.order.length === 0) clock.order = left.map((token) => token.id);
  else if (clock.turn >= clock.order.length)
    Object.assign(clock, { turn: 0, round: clock.round + 1 });
}
