/** Checks what another tab asks for. Anyone in the world can send anything on the channel. */

import type { Appeal, Call, ChosenAction, Given } from "../../contracts/calls";
import type { Point } from "../../contracts/geometry";
import type { Person, Table } from "../../contracts/table";
import type { Asked, Question } from "../../contracts/wire";
import { sidearmError } from "../errors";
import type { Context } from "./messages";

/** Far above any real request, and far below what would make the bridge hang up on the table. */
const MAX_CHARACTERS = 20_000;
const MAX_DEPTH = 6;
const MAX_CONTEXT = 10;
const CALLS_A_SECOND = 30;
const PLAYERS_CALLS = ["get_preview", "act", "answer", "appeal"];
const SCALARS = ["string", "number", "boolean"];
const BROKEN_UNICODE = /\p{Surrogate}/u;

function isId(value: unknown): value is string {
  return typeof value === "string" && /^[^:]{1,128}$/.test(value);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether msgpack and the bridge can take the value unchanged. */
function isSendable(value: unknown, depth = MAX_DEPTH): boolean {
  if (typeof value === "string") return !BROKEN_UNICODE.test(value);
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  const fits = ([key, part]: [string, unknown]) =>
    key !== "__proto__" && isSendable(key) && isSendable(part, depth - 1);
  return depth > 0 && Object.entries(value).every(fits);
}

function assertValid(condition: boolean): asserts condition {
  if (!condition) throw sidearmError("bad_message");
}

function playersToken(scene: string, token: unknown, player: Person, table: Table): string {
  if (isId(token) && table.owners(scene, token).includes(player.id)) return token;
  throw sidearmError("not_your_token");
}

function playersAction(action: unknown, scene: string, player: Person, table: Table): ChosenAction {
  assertValid(isRecord(action));
  const { by, options = {} } = action;
  assertValid(isId(action.do) && isRecord(options));
  return { do: action.do, by: playersToken(scene, by, player, table), options };
}

function isPoint(value: unknown): value is Point {
  return Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
}

/** Checks a player's appeal, which the GM's fire window draws before the bridge has seen it. */
function playersAppeal(appeal: unknown, player: Person, table: Table): Appeal {
  assertValid(isRecord(appeal));
  const { scene, by, weapon, mode, targets, at, values, once, shots = [], wall = null } = appeal;
  assertValid(isId(scene) && typeof weapon === "string" && typeof mode === "string");
  assertValid(Array.isArray(targets) && targets.every(isId) && (at === null || isPoint(at)));
  assertValid(isRecord(values) && isSendable(values, 1));
  assertValid(Array.isArray(once) && once.every((one) => isRecord(one) && isSendable(one, 1)));
  assertValid(Array.isArray(shots) && shots.every(isId) && (wall === null || isId(wall)));
  const chosen = { weapon, mode, targets, at, values: values as Appeal["values"], once, shots };
  return { scene, by: playersToken(scene, by, player, table), ...chosen, wall };
}

function playersContext(context: unknown): Context {
  assertValid(isRecord(context) && Object.keys(context).length <= MAX_CONTEXT);
  assertValid(Object.values(context).every((value) => SCALARS.includes(typeof value)));
  return context as Context;
}

/** Checks a call. A player's is rebuilt from what they may choose, so it holds no ruling. */
export function authorize(call: unknown, sender: Person, table: Table): Call {
  assertValid(isRecord(call) && typeof call.type === "string");
  if (sender.gm) return call as Call;
  if (!PLAYERS_CALLS.includes(call.type)) throw sidearmError("gm_only");
  assertValid(isSendable(call) && JSON.stringify(call).length <= MAX_CHARACTERS);
  if (call.type === "answer") {
    assertValid(isId(call.action) && isRecord(call.answers));
    return { type: "answer", action: call.action, answers: call.answers as Record<string, Given> };
  }
  if (call.type === "appeal") {
    return { type: "appeal", appeal: playersAppeal(call.appeal, sender, table) };
  }
  const { type, onScene } = call;
  assertValid(isId(onScene));
  const action = playersAction(call.action, onScene, sender, table);
  if (type === "get_preview") return { type, onScene, action, odds: call.odds === true };
  return { type: "act", onScene, action, rulings: {}, context: playersContext(call.context) };
}

/** Lists the players who are asked this question. With none of them online, the GM is asked. */
export function addressees(asked: Asked, scene: string, table: Table): string[] {
  const { token, gm_only } = asked.question;
  return asked.public && token && !gm_only ? table.owners(scene, token) : [];
}

/** Whether `answer` is of the kind that `question` takes. */
export function fits(question: Question, answer: unknown): boolean {
  // A missing number may offer a choice in its place, such as leaving the token out.
  if (question.choices.some(({ value }) => value === answer)) return true;
  if (question.reply === "number") return Number.isFinite(answer);
  if (question.reply === "point" && isPoint(answer)) return true;
  return question.reply !== "choice" && typeof answer === "boolean";
}

/** Keeps one player from using up the table's allowance of requests at the bridge. */
export class Throttle {
  private readonly counts = new Map<string, number>();
  private second = 0;

  /** Counts a call. Each `kind` has its own count, so a flurry of previews never costs a shot. */
  allows(sender: Person, kind: "look" | "do"): boolean {
    const key = `${kind} ${sender.id}`;
    const second = Math.floor(Date.now() / 1000);
    if (second !== this.second) this.counts.clear();
    this.second = second;
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return sender.gm || count <= CALLS_A_SECOND;
  }
}
