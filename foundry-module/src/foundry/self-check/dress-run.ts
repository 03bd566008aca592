/**
 * The self-check's dress run: a short fight that goes the way of a real one, through the roster,
 * the bridge and the chat. Its steps run in order, and each needs the one before it.
 */

import type { ActionResult, Client } from "../../contracts/client";
import type { Preparation } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import { fire } from "../api/orders";
import { cardsOn, postedCard } from "../chat/cards";
import { isNameConcealed } from "../read/snapshot";
import { sheets } from "../sheets/sheets";
import { numberOf } from "../sheets/values";
import { isDown, statusesOf } from "../systems/statuses";
import {
  type Bench,
  catalogOf,
  eventually,
  type Fight,
  type Probes,
  Skipped,
  same,
  seen,
} from "./probe";
import { actorOf, made, NAME, scratchCombat } from "./scratch";

/** Any wound drops the foe, even under a ruleset that takes no modifier to damage. */
const HIT_POINTS = 1;
/** These make a hit likely and deadly. A miss or a jam is still possible, and is undone. */
const SURE = (["attack", "damage"] as const).map((applies) => ({
  label: NAME,
  value: 50,
  applies,
}));
const MOST_SHOTS = 10;
const MOST_PROMPTS = 10;

/** Gives the ruleset's first ready foe or, where it has none, a fighter with middling numbers. */
function fighter({ foes: [ready], sheet, weapons }: Catalog): Preparation {
  const middling = sheet
    .filter((field) => field.kind === "number" && field.default === null && !field.optional)
    .map(({ key, minimum, maximum }) => [key, Math.min(Math.max(5, minimum ?? 5), maximum ?? 5)]);
  return {
    values: { ...Object.fromEntries(middling), ...ready?.sheet, hp: HIT_POINTS },
    weapons: (ready?.weapons ?? weapons.map(({ id }) => id)).slice(0, 1),
  };
}

const promptOn = (client: Client, { id }: Scene) => client.prompts().find((p) => p.scene === id);

/** Lets an action land: each question gets its default, and a review is accepted. */
async function land({ client, scene }: Bench, result: ActionResult): Promise<void> {
  if (result.state === "refused") throw new Error(`the rules refused: ${result.text.key}`);
  for (let count = 0; count < MOST_PROMPTS; count++) {
    const prompt = promptOn(client, scene);
    if (!prompt) return;
    const defaults = prompt.questions.map((question) => [question.key, question.default]);
    if (prompt.review) await client.rule(prompt.action, {}, true);
    else await client.answer(prompt.action, Object.fromEntries(defaults));
  }
  throw new Error("the action goes on asking");
}

/** Cancels what a failed step has left waiting at the bridge. */
export async function cancelPrompt(client: Client, scene: Scene): Promise<void> {
  const prompt = promptOn(client, scene);
  if (prompt) await client.cancel(prompt.action);
}

async function shoot(bench: Bench, { shooter, foe }: Fight): Promise<ChatMessage> {
  const earlier = cardsOn(bench.scene);
  const shot = { token: shooter, targets: [foe], modifiers: SURE, waive: true };
  await land(bench, await fire(bench.client, shot));
  return eventually("a card", () => cardsOn(bench.scene).find((one) => !earlier.includes(one)));
}

async function undo(bench: Bench, card: ChatMessage): Promise<void> {
  const { scene, outcome } = made(postedCard(card) ?? undefined, "readable card");
  await land(bench, await bench.client.undo(scene, outcome));
  await eventually("marking the card undone", () => postedCard(card)?.undone);
}

const isDefeated = ({ combatants }: Combat) => combatants.contents[0]?.defeated;
const readBack = (bench: Bench, { shooter, foe }: Fight) => [
  seen(bench, shooter),
  seen(bench, foe),
];

function needs<Value>(earlier: Value | undefined): Value {
  if (!earlier) throw new Skipped("earlier_step");
  return earlier;
}

export const DRESS_RUN: Probes = {
  async roster(bench) {
    const { scene } = bench;
    const wanted = { ...fighter(catalogOf(bench)), count: 1 };
    const newcomers = (["character", "foe"] as const).map((role) => {
      return { ...wanted, role, name: `${NAME}: ${role}` };
    });
    await sheets.addTokens(scene.id ?? "", newcomers);
    const [shooter, foe] = newcomers.map(({ name }) => {
      const token = made(
        scene.tokens.find((one) => one.name === name),
        "token",
      );
      const { sheet, ceilings, weapons } = seen(bench, token);
      same("hit points", [sheet.hp, ceilings?.hp ?? HIT_POINTS], [HIT_POINTS, HIT_POINTS]);
      same("weapons", weapons, wanted.weapons);
      same("a concealed name", isNameConcealed(token), false);
      return token;
    }) as [TokenDocument, TokenDocument];
    same("linked", [shooter.actorLink, foe.actorLink], [true, false]);
    same("the character's sight", shooter.sight.enabled, true);
    bench.fight = { shooter, foe };
  },

  async kill(bench) {
    if (bench.client.status().state !== "ready") throw new Skipped("no_bridge");
    const fight = needs(bench.fight);
    const { foe } = fight;
    const [combat, before] = [await scratchCombat(foe), readBack(bench, fight)];
    const drops = (card: ChatMessage) =>
      postedCard(card)?.card?.attacks.some(({ victims }) => victims[0]?.dropped);
    let card = await shoot(bench, fight);
    for (let shots = 1; !drops(card) && shots < MOST_SHOTS; shots++) {
      await undo(bench, card);
      card = await shoot(bench, fight);
    }
    same("the card says that the foe drops", drops(card), true);
    same("whispered to", card.whisper, [game.user.id]);
    await eventually("the tracker's Defeated mark", () => isDefeated(combat));
    same("down", [isDown(actorOf(foe)), Number(seen(bench, foe).sheet.hp) <= 0], [true, true]);
    const original = { actor: made(foe.baseActor ?? undefined, "actor"), token: null };
    same("the hit points of the foe's actor", numberOf(original, "hp"), HIT_POINTS);
    fight.kill = { card, combat, before };
  },

  async stays_down({ fight }) {
    const { foe } = needs(fight?.kill && fight);
    const before = statusesOf(actorOf(foe));
    await (await sheets.save(foe.uuid, { modifiers: SURE })).undo();
    same("statuses, after a write to the body", statusesOf(actorOf(foe)), before);
  },

  async undo(bench) {
    const fight = needs(bench.fight);
    const { card, combat, before } = needs(fight.kill);
    await undo(bench, card);
    same("both tokens", readBack(bench, fight), before);
    same("the tracker's Defeated mark", isDefeated(combat), false);
  },
};
