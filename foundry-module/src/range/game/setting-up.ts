/** What the visitor sets by hand: tokens, their order and the map. It all outlasts starting over. */

import { sameJson } from "../../contracts/json";
import { IN_COVER } from "../../contracts/sheets";
import type { Copy, Token } from "../../contracts/wire";
import { applyEffect, store } from "./effects";
import { type FightState, type Game, SCENE, tokenIn } from "./game";
import type { Ground } from "./ground";
import { placeNearby, placeOnTheFloor } from "./placing";

type Entries<Value> = Record<string, Value>;

export function edit(game: Game, token: Token, changes: Partial<Token>): void {
  const fresh = game.opening && tokenIn(game.opening, token.id);
  if (fresh) Object.assign(fresh, structuredClone(withoutTheFight(changes, token, fresh)));
  Object.assign(token, changes);
  game.arrange();
}

/**
 * Gives an edit of `token` as it applies to `fresh`, the same token before the fight. So adding a
 * gun does not also give `fresh` the one that was looted, nor typing its armor give it the wounds.
 */
function withoutTheFight(changes: Partial<Token>, token: Token, fresh: Token): Partial<Token> {
  const carried = { ...changes };
  if (changes.sheet) {
    carried.sheet = withChanges(fresh.sheet, token.sheet, changes.sheet);
    // Fewer hit points, typed in a fight, are a wound.
    const { hp } = fresh.sheet;
    if (Number(carried.sheet.hp) < Number(hp)) carried.sheet.hp = Number(hp);
  }
  if (changes.guns) carried.guns = withChanges(fresh.guns ?? {}, token.guns ?? {}, changes.guns);
  if (changes.weapons) {
    const keyed = (ids: string[] = []) => Object.fromEntries(ids.map((id) => [id, true]));
    const [kept, before] = [keyed(fresh.weapons), keyed(token.weapons)];
    carried.weapons = Object.keys(withChanges(kept, before, keyed(changes.weapons)));
  }
  return carried;
}

/** Gives `base` with each entry that differs between `before` and `after` as `after` has it. */
function withChanges<Value>(base: Entries<Value>, before: Entries<Value>, after: Entries<Value>) {
  const changed = { ...base };
  for (const key of Object.keys({ ...after, ...before })) {
    if (!sameJson(before[key], after[key])) store(changed, key, after[key] ?? null);
  }
  return changed;
}

/** Marks a token as in cover. Starting over keeps the mark only if it has not walked there. */
export function markCover(game: Game, { id, x, y }: Token, active: boolean): void {
  game.arrange((state) => {
    const here = tokenIn(state, id)?.x === x && tokenIn(state, id)?.y === y;
    if (here) applyEffect(state, { kind: "status", token: id, status: IN_COVER, active });
  });
}

/** Puts a token on a free place near its own, last in the order. A name that is taken gets a number. */
export function add(game: Game, token: Token, place = placeNearby): string {
  const [x, y] = place(token, game.ground, [...game.tokens, ...(game.opening?.tokens ?? [])]);
  // The id of a removed token is not given out again, since old cards still name it.
  const id = unused(token.id, "-", [...game.arrived.keys()]);
  const names = game.tokens.map(({ name = "" }) => name);
  const name = unused(token.name || token.id, " ", names);
  const added = { ...token, id, name, x, y, actor: null };
  game.arrived.set(id, added);
  game.arrange(({ tokens, clock }) => {
    tokens.push(structuredClone(added));
    clock.order.push(id);
  });
  game.select(id);
  return id;
}

/** Gives `wanted` if it is free, and otherwise ends it with the lowest number that is. */
function unused(wanted: string, separator: string, taken: string[]): string {
  const stem = wanted.replace(new RegExp(`${separator}\\d+$`), "").slice(0, 100);
  let found = wanted;
  for (let number = 2; taken.includes(found); number++) found = `${stem}${separator}${number}`;
  return found;
}

type Recruit = Pick<Token, "id" | "name" | "sheet" | "weapons" | "width" | "height">;

/** Adds a new token beside the last of its side, or else near the middle of the map. */
export function recruit(game: Game, recruited: Recruit, player: boolean): void {
  const { x, y, width, height } = game.ground.box;
  const middle = { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
  const ally = game.tokens.findLast((token) => !!token.player === player);
  const { side = player ? "party" : "foes", elevation = 0, level = null } = ally ?? {};
  const at = ally ? { x: ally.x, y: ally.y } : middle;
  const token = { ...recruited, ...at, side, player, elevation, level };
  add(game, token, ally ? placeNearby : placeOnTheFloor);
}

/** Adds a token with the same sheet and weapons, but none of the wounds or jams of this fight. */
export function copy(game: Game, token: Token): void {
  const fresh = tokenIn(game.opening ?? game, token.id) ?? token;
  const { statuses = [], facts = null, sheet } = fresh;
  add(game, { ...token, statuses, facts, sheet, number: null });
}

/** Adds the copies that a rehearsal advises, each right after its model in the order. Gives their ids. */
export function addCopies(game: Game, copies: Copy[]): string[] {
  const ids: string[] = [];
  for (const { of, at, facts: kept } of copies) {
    const model = game.token(of);
    if (!model) continue;
    const facts = Object.entries(model.facts ?? {}).filter(([key]) => kept.includes(key));
    const fresh = { statuses: [], facts: Object.fromEntries(facts), number: null };
    const [before, id] = [ids.at(-1) ?? of, add(game, { ...model, ...fresh }, () => at)];
    game.arrange((state) => {
      const { clock } = state;
      const order = clock.order.slice(0, -1);
      setOrder(game, state, order.toSpliced(order.indexOf(before) + 1, 0, id));
      if (clock.begun?.[of]) clock.begun = { ...clock.begun, [id]: clock.begun[of] };
    });
    ids.push(id);
  }
  game.select();
  return ids;
}

/** Removes any token but the last. If it is that token's turn, the next one's begins. */
export async function remove(game: Game, { id }: Token): Promise<void> {
  if (game.opening && id === game.active) await game.nextTurn();
  if (game.tokens.length < 2) return;
  game.arrange((state) => {
    state.tokens = state.tokens.filter((token) => token.id !== id);
    const order = state.clock.order.filter((other) => other !== id);
    setOrder(game, state, order.length > 0 ? order : state.tokens.map((token) => token.id));
  });
  game.emit({ kind: "disturbed", scene: SCENE });
  game.select();
}

/** Moves a token one place up or down the turn order. One that is not in the order joins it. */
export function reorder(game: Game, { id }: Token, places: -1 | 1): void {
  const order = [...game.clock.order];
  const from = order.includes(id) ? order.indexOf(id) : order.length;
  order.splice(from, 1);
  order.splice(Math.max(from + places, 0), 0, id);
  game.reordered = true;
  game.arrange((state) => setOrder(game, state, [...order]));
}

/** Sets the order. Whoever is up stays up, but a fight yet to start opens with the first. */
function setOrder(game: Game, state: FightState, order: string[]): void {
  const { clock } = state;
  const opens = state === (game.opening ?? game) && clock.round === 1 && clock.turn === 0;
  const turn = opens ? 0 : Math.max(order.indexOf(clock.order[clock.turn] ?? ""), 0);
  Object.assign(clock, { order, turn }, opens && { begun: { [order[0] ?? ""]: 1 } });
}

/** Replaces the map, and moves each token that would be off its floor. */
export function layMap(game: Game, ground: Ground): void {
  game.selectedWalls = [];
  game.arrange((state) => {
    const { tokens } = Object.assign(state, { ground });
    for (const token of tokens) {
      const others = tokens.filter((other) => other !== token);
      [token.x, token.y] = placeOnTheFloor(token, ground, others);
    }
  });
}
