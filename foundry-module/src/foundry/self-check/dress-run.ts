/**
 * The self-check's dress run: a short fight that goes the way of a real one, through the roster,
 * the bridge and the chat. Its steps run in order, and each needs the one before it.
 */

import type { ActionResult } from "../../contracts/client";
import type { Preparation } from "../../contracts/sheets";
import type { Catalog, Copy, Modifier, Token } from "../../contracts/wire";
import { fire } from "../api/orders";
import { cardsOn, forGmsOnly, gmIds, postedCard } from "../chat/cards";
import { isNameConcealed } from "../read/snapshot";
import { sheets } from "../sheets/sheets";
import { numberOf } from "../sheets/values";
import { isDown, statusesOf } from "../systems/statuses";
import { type Bench, eventually, type Probes, Skipped, same } from "./probe";
import { actorOf, idOf, made, NAME, scratchCombat } from "./scratch";

/** Any wound drops the foe, even under a ruleset that takes no modifier to damage. */
const HIT_POINTS = 1;
/** These make a hit likely and deadly. A miss or a jam is still possible, and is undone. */
const SURE: Modifier[] = [
  { label: NAME, value: 50, applies: "attack" },
  { label: NAME, value: 50, applies: "damage" },
];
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

/** Finds the prompt that an action on the scratch scene is waiting at. */
export const promptOn = ({ client, sceneId }: Bench) =>
  client.prompts().find(({ scene }) => scene === sceneId);

/** Lets an action land: each question gets its default, and a review is accepted. */
async function land(bench: Bench, result: ActionResult): Promise<void> {
  if (result.state === "refused") throw new Error(`the rules refused: ${result.text.key}`);
  for (let count = 0; count < MOST_PROMPTS; count++) {
    const prompt = promptOn(bench);
    if (!prompt) return;
    const defaults = prompt.questions.map((question) => [question.key, question.default]);
    if (prompt.review) await bench.client.rule(prompt.action, {}, true);
    else await bench.client.answer(prompt.action, Object.fromEntries(defaults));
  }
  throw new Error("the action goes on asking");
}

async function shoot(
  bench: Bench,
  shooter: TokenDocument,
  foe: TokenDocument,
): Promise<ChatMessage> {
  const earlier = cardsOn(bench.scene);
  const shot = { token: shooter, targets: [foe], modifiers: SURE, waive: true };
  await land(bench, await fire(bench.client, shot));
  return eventually("a card", () => cardsOn(bench.scene).find((one) => !earlier.includes(one)));
}

async function undo(bench: Bench, card: ChatMessage): Promise<void> {
  const { scene, outcome } = made(postedCard(card), "readable card");
  await land(bench, await bench.client.undo(scene, outcome));
  await eventually("marking the card undone", () => postedCard(card)?.undone);
}

const isDefeated = ({ combatants }: Combat) => combatants.contents[0]?.defeated;

/** Gives what an earlier step left, or skips this step. */
function needs<Value>(earlier: Value | undefined): Value {
  if (!earlier) throw new Skipped("earlier_step");
  return earlier;
}

export const DRESS_RUN: Probes = {
  async roster({ scene, sceneId, seen, catalog, fight }) {
    const wanted = { ...fighter(catalog()), count: 1 };
    const newcomers = (["character", "foe"] as const).map((role) => {
      return { ...wanted, role, name: `${NAME}: ${role}` };
    });
    const count = scene.tokens.size;
    await (await sheets.addTokens(sceneId, newcomers)).undo();
    same("tokens, once an addition is taken back", scene.tokens.size, count);
    await sheets.addTokens(sceneId, newcomers);
    const [shooter, foe] = newcomers.map(({ name }) => {
      const added = scene.tokens.find((one) => one.name === name);
      const token = made(added, "token");
      const { sheet, ceilings, weapons } = seen(token);
      same("hit points", [sheet.hp, ceilings?.hp ?? HIT_POINTS], [HIT_POINTS, HIT_POINTS]);
      same("weapons", weapons, wanted.weapons);
      same("a concealed name", isNameConcealed(token), false);
      return token;
    }) as [TokenDocument, TokenDocument];
    same("linked", [shooter.actorLink, foe.actorLink], [true, false]);
    same("the character's sight", shooter.sight.enabled, true);
    fight.tokens = [shooter, foe];
  },

  async kill(bench) {
    if (bench.client.status().state !== "ready") throw new Skipped("no_bridge");
    const { fight, seen } = bench;
    const [shooter, foe] = needs(fight.tokens);
    const [combat, before] = [await scratchCombat(foe), [shooter, foe].map(seen)];
    const drops = (card: ChatMessage) =>
      postedCard(card)?.card?.attacks.some(({ victims }) => victims[0]?.dropped);
    let card = await shoot(bench, shooter, foe);
    for (let shots = 1; !drops(card) && shots < MOST_SHOTS; shots++) {
      await undo(bench, card);
      card = await shoot(bench, shooter, foe);
    }
    same("the card says that the foe drops", drops(card), true);
    same("whispered to", card.whisper, [game.user.id]);
    await eventually("the tracker's Defeated mark", () => isDefeated(combat));
    same("down", [isDown(actorOf(foe)), Number(seen(foe).sheet.hp) <= 0], [true, true]);
    const original = { actor: made(foe.baseActor, "actor"), token: null };
    same("the hit points of the foe's actor", numberOf(original, "hp"), HIT_POINTS);
    fight.kill = { card, combat, before };
  },

  async stays_down({ fight }) {
    const [, foe] = needs(fight.kill && fight.tokens);
    const before = statusesOf(actorOf(foe));
    await (await sheets.save(foe.uuid, { modifiers: SURE })).undo();
    same("statuses, after a write to the body", statusesOf(actorOf(foe)), before);
  },

  async undo(bench) {
    const { card, combat, before } = needs(bench.fight.kill);
    await undo(bench, card);
    same("both tokens", bench.fight.tokens?.map(bench.seen), before);
    same("the tracker's Defeated mark", isDefeated(combat), false);
    await card.update(forGmsOnly());
    same("a card made secret", [card.whisper, card.speaker.token], [gmIds(), null]);
  },

  async copies({ sceneId, snapshot, seen, fight }) {
    const tokens = needs(fight.tokens);
    const [combat, old] = [await scratchCombat(...tokens), snapshot().tokens.map(({ id }) => id)];
    const copies = tokens.map((token, row): Copy => {
      return { of: idOf(token), at: [8, row], size: [1, 1], facts: [] };
    });
    const edit = await sheets.addCopies(sceneId, copies);
    const added = snapshot().tokens.filter(({ id }) => !old.includes(id));
    const numbers = ({ sheet, weapons, side }: Token) => [sheet, weapons, side];
    const found = added.sort((a, b) => a.y - b.y).map(numbers);
    same("copies of a linked and an unlinked token", found, tokens.map(seen).map(numbers));
    same("places in the tracker", combat.combatants.size, 4);
    await edit.undo();
    same("tokens, once the copies are taken back", snapshot().tokens.length, old.length);
    await eventually("leaving the tracker", () => combat.combatants.size === 2);
    await combat.delete();
  },
};
