/** The api's calls that act. They go through the same previews and requests as the fire window. */

import type { ActionRequest, ActionResult, Client } from "../../contracts/client";
import type { Scalar } from "../../contracts/sheets";
import type { OfferPreview } from "../../contracts/wire";
import { FireState, offerRequest, PICKS } from "../../ui";
import { selectedTokens } from "../documents";
import { SceneScale } from "../read/grid";
import { sidearmError } from "../screen/i18n";
import { documentOf, idsOf, whereIs } from "./tokens";
import type { FullAttack, OtherAction, Shot, Volley } from "./types";

/** More refusals than any one action can meet in turn. */
const MOST_WAIVERS = 20;

const listed = (names: string[]) => [...new Set(names)].join(", ") || "–";

/** Fills in a fire window's state as the order asks. */
function choose(shot: Shot, tokens: TokenDocument[], mob = false): FireState {
  const [first = documentOf(undefined), ...rest] = tokens;
  const { scene, id } = whereIs(first);
  const { weapon, mode, options = {}, modifiers = [] } = shot;
  const state = new FireState(scene.id ?? "", [id, ...idsOf(rest)], { weapon, mode }, mob);
  state.aimAt(idsOf(shot.targets ?? [...game.user.targets]));
  state.at = shot.at ? new SceneScale(scene).squares(shot.at) : null;
  state.values = { ...options };
  state.once = modifiers.map((modifier) => ({ applies: "attack", ...modifier }));
  return state;
}

/** Loads the preview. It throws for a weapon or mode where the window would use the first one. */
async function load(client: Client, state: FireState, odds = false): Promise<FireState> {
  await state.load(client.preview, odds);
  const { preview, current, mode } = state;
  if (state.weapon && !(current && state.hasWeapon(preview))) throw noWeapon(state);
  if (mode && preview && current?.mode.id !== mode) {
    throw sidearmError("error.no_mode", { known: listed(preview.modes.map((m) => m.mode.id)) });
  }
  return state;
}

function noWeapon({ previews }: FireState): Error {
  const known = listed(previews.flatMap(({ weapons }) => weapons.map(({ id }) => id)));
  return sidearmError("error.no_weapon", { known });
}

function checkNames(given: Record<string, Scalar>, known: string[]): void {
  const name = Object.keys(given).find((key) => !known.includes(key));
  if (name) throw sidearmError("error.no_option", { name, known: listed(known) });
}

function checkChoice(name: string, value: unknown, known: readonly string[]): void {
  if (value === undefined || known.some((choice) => choice === value)) return;
  throw sidearmError("error.no_choice", { name, value: String(value), known: listed([...known]) });
}

async function send(client: Client, request: ActionRequest, waive = false): Promise<ActionResult> {
  const calls: Record<string, true> = {};
  let result = await client.act({ ...request, scripted: true });
  for (let tries = 0; waive && tries < MOST_WAIVERS; tries++) {
    if (result.state !== "refused" || !result.waiver || calls[result.waiver]) break;
    calls[result.waiver] = true;
    result = await client.act({ ...request, calls: { ...calls }, scripted: true });
  }
  return result;
}

async function sendShot(client: Client, state: FireState, shot: Shot): Promise<ActionResult> {
  const { options = {}, waive, askGm } = shot;
  if (!state.current) throw noWeapon(state);
  const { fields, aims } = state.current.mode;
  checkNames(options, [...fields.map(({ key }) => key), ...(aims === "point" ? ["height"] : [])]);
  for (const { kind, key, choices } of fields) {
    const known = choices.map(({ value }) => value);
    if (kind === "choice") checkChoice(key, options[key], known);
  }
  const request = state.request();
  if (!request) throw sidearmError("error.unaimed");
  const result = await send(client, request, waive);
  if (askGm && !client.isGm && result.state === "refused") await client.appeal(state.appeal);
  return result;
}

export function previewShot(client: Client, shot: Shot): Promise<FireState> {
  return load(client, choose(shot, [documentOf(shot.token)]), true);
}

export async function fire(client: Client, shot: Shot): Promise<ActionResult> {
  return sendShot(client, await load(client, choose(shot, [documentOf(shot.token)])), shot);
}

export async function fullAttack(client: Client, order: FullAttack): Promise<ActionResult> {
  const state = await load(client, choose(order, [documentOf(order.token)]));
  if (state.current && state.current.mode.aims !== "token") throw sidearmError("error.one_attack");
  const { shots = Math.max(state.mostShots, order.targets?.length ?? 0, 1) } = order;
  if (!Number.isInteger(shots) || shots < 1 || shots > 100) {
    throw sidearmError("error.value", { field: "shots", value: String(shots) });
  }
  state.chooseShots(shots);
  return sendShot(client, state, order);
}

export async function volley(client: Client, order: Volley): Promise<ActionResult> {
  if (!client.isGm) throw sidearmError("error.gm_only");
  checkChoice("pick", order.pick, PICKS);
  const tokens = (order.tokens ?? selectedTokens()).map(documentOf);
  const state = choose(order, tokens, true);
  state.picked = order.pick ?? null;
  const { shooters, targets } = state;
  state.assigned = Object.fromEntries(
    shooters.map((by, i) => [by, targets[i % targets.length] ?? ""]),
  );
  return sendShot(client, await load(client, state), order);
}

/** Finds the offer that an order means. One action's offers differ in aim and in fixed options. */
function findOffer(offers: OfferPreview[], order: OtherAction): OfferPreview | undefined {
  const { action, options = {}, at, targets } = order;
  const fitting = offers.filter(({ offer }) => {
    const fits = ([key, value]: [string, Scalar]) =>
      offer.fields.some((field) => field.key === key) || offer.options[key] === value;
    return offer.do === action && Object.entries(options).every(fits);
  });
  const aims = at ? "point" : targets && "token";
  return fitting.find(({ offer }) => offer.aims === aims) ?? fitting[0];
}

export async function act(client: Client, order: OtherAction): Promise<ActionResult> {
  const { token, weapon, targets, at, options = {} } = order;
  const state = await load(client, choose({ weapon, targets, at }, [documentOf(token)]));
  const { scene, shooters, preview } = state;
  const offers = (preview?.offers ?? []).filter(
    ({ offer }) => !weapon || (offer.options.weapon ?? preview?.weapon) === preview?.weapon,
  );
  const named = offers.map(({ offer }) => offer).filter((offer) => offer.do === order.action);
  const found = findOffer(offers, order);
  if (!found) {
    const keys = named.flatMap((o) => [...Object.keys(o.options), ...o.fields.map((f) => f.key)]);
    if (named.length > 0) checkNames(options, keys);
    for (const [key, value] of Object.entries(options)) {
      const fixed = named.flatMap((offer) => offer.options[key] ?? []).map(String);
      if (fixed.length > 0) checkChoice(key, String(value), fixed);
    }
    throw sidearmError("error.no_action", { known: listed(offers.map(({ offer }) => offer.do)) });
  }
  if (found.prospect.unaimed) throw sidearmError("error.unaimed");
  return send(client, offerRequest({ scene, by: shooters[0] }, found, options), order.waive);
}
