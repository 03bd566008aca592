/** Applies an outcome's effects to a scene that is kept in memory. */

import { gunOrder } from "../../contracts/gear";
import { traitsOf } from "../../contracts/walls";
import type { Delivery, PlaceArea, SetWall, Text, Token } from "../../contracts/wire";
import { type Ground, withStates } from "./ground";

type Effect = Delivery["effects"][number];

export interface Scene {
  ground: Ground;
  tokens: Token[];
  facts: Record<string, string>;
  areas: Record<string, PlaceArea>;
  /** Each token's facts in words. */
  labels: Record<string, Record<string, Text>>;
}

/** Sets an entry of `map`, or deletes it for null. */
export function store<Value>(map: Record<string, Value>, key: string, value: Value | null): void {
  if (value === null) delete map[key];
  else map[key] = value;
}

/** Applies one effect, unless its token is gone. Tokens of one actor share all but their place. */
export function applyEffect(scene: Scene, effect: Effect): void {
  if (effect.kind === "area") {
    store(scene.areas, effect.area, effect.shape && effect);
  } else if (effect.kind === "wall") {
    scene.ground = withWall(scene.ground, effect);
  } else if (effect.kind === "fact" && effect.token === null) {
    store(scene.facts, effect.key, effect.value);
  } else {
    const named = scene.tokens.find(({ id }) => id === effect.token);
    const actor = effect.kind === "move" ? null : named?.actor;
    for (const token of scene.tokens) {
      if (token === named || (actor && token.actor === actor)) change(scene, token, effect);
    }
  }
}

function withWall(ground: Ground, { wall, door, wear }: SetWall): Ground {
  if (!ground.walls.segments?.some((segment) => traitsOf(segment).id === wall)) return ground;
  if (door) return { ...ground, doors: withStates(ground.doors, [[wall, door]], "closed") };
  return { ...ground, wear: withStates(ground.wear, [[wall, wear ?? "whole"]], "whole") };
}

function change(scene: Scene, token: Token, effect: Exclude<Effect, PlaceArea | SetWall>): void {
  switch (effect.kind) {
    case "fact":
      token.facts ??= {};
      store(token.facts, effect.key, effect.value);
      scene.labels[token.id] ??= {};
      store(scene.labels[token.id] ?? {}, effect.key, effect.label);
      break;
    case "resource":
      token.sheet[effect.resource] =
        Number(token.sheet[effect.resource] ?? effect.before) + effect.delta;
      break;
    case "status": {
      const others = (token.statuses ?? []).filter((status) => status !== effect.status);
      token.statuses = effect.active ? [...others, effect.status].sort() : others;
      break;
    }
    case "gun":
      token.weapons = gunOrder(token.weapons ?? [], effect);
      token.guns ??= {};
      store(token.guns, effect.gun, effect.value);
      break;
    case "move":
      [token.x, token.y] = effect.to;
  }
}
