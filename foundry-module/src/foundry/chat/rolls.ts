/** The bridge's dice as Foundry's own `Roll` objects, and the wait for Dice So Nice to show them. */

import type { Card, CardRoll } from "../../contracts/wire";
import { unlessItFails } from "../compat";
import { whileListening } from "../listening";

const DICE_TIMEOUT_MS = 6000;

const term = (kind: string, fields: object) => ({
  class: kind,
  evaluated: true,
  options: {},
  ...fields,
});

export function toRoll({ sides, faces, counted, tally, bonus, total }: CardRoll): Roll {
  const results = faces.map((result, index) => {
    const counts = counted[index] ?? true;
    if (tally === "count") return { result, active: true, success: counts, count: Number(counts) };
    return counts ? { result, active: true } : { result, active: false, discarded: true };
  });
  const kept = faces.filter((_, index) => counted[index] ?? true);
  const shown = tally === "count" ? kept.length : kept.reduce((a, b) => a + b, 0);
  const terms = [term("Die", { number: faces.length, faces: sides, modifiers: [], results })];
  let formula = `${faces.length}d${sides}`;
  // A foe's secret bonus is null: the roll is then its dice alone.
  if (bonus) {
    const operator = bonus < 0 ? "-" : "+";
    terms.push(term("OperatorTerm", { operator }));
    terms.push(term("NumericTerm", { number: Math.abs(bonus) }));
    formula += ` ${operator} ${Math.abs(bonus)}`;
  }
  const data = term("Roll", { formula, terms, total: total ?? shown + (bonus ?? 0) });
  return Roll.fromData(data as unknown as Roll.Data) as Roll;
}

export const rollsOf = (card: Card | null): Roll[] =>
  (card?.lines ?? []).flatMap(({ roll }) => (roll?.faces.length ? [toRoll(roll)] : []));

interface DiceSoNice {
  isEnabled(): boolean;
  /** With `blind`, the dice are shown to `users` but not in this tab. */
  showForRoll(roll: Roll, by: User, sync: true, users: string[], blind: boolean): Promise<unknown>;
}

export function diceSoNice(): DiceSoNice | null {
  if (!game.modules.get("dice-so-nice")?.active) return null;
  const { dice3d } = game as { dice3d?: DiceSoNice };
  return unlessItFails(() => (dice3d?.isEnabled() ? dice3d : null), null);
}

/** Waits for the dice, but not while the tab is hidden, since Dice So Nice then stops animating. */
async function waitForDice(landed: Promise<unknown>): Promise<void> {
  if (document.hidden) return;
  const { promise: givenUp, resolve: giveUp } = Promise.withResolvers<unknown>();
  const timer = setTimeout(giveUp, DICE_TIMEOUT_MS);
  document.addEventListener("visibilitychange", giveUp);
  await Promise.race([landed, givenUp]);
  clearTimeout(timer);
  document.removeEventListener("visibilitychange", giveUp);
}

/**
 * Posts a message and waits until its dice have landed. It listens from before the post, because
 * Dice So Nice's own wait never ends if it is asked too late.
 */
export async function untilDiceLand(
  id: string,
  post: () => Promise<ChatMessage | undefined>,
): Promise<void> {
  if (!diceSoNice()) return void (await post());
  const { promise: landed, resolve } = Promise.withResolvers<void>();
  const heard = (message: string) => void (message === id && resolve());
  await whileListening("diceSoNiceRollComplete", heard, async () => {
    const message = await post();
    if (message?.isRoll && message.isContentVisible) await waitForDice(landed);
  });
}

/** Animates a whispered card's dice for its recipients. A failed animation stops nothing. */
export async function showDiceTo(recipients: string[], card: Card | null, by: User): Promise<void> {
  const dice = diceSoNice();
  if (!dice) return;
  const blind = !recipients.includes(game.user.id);
  const show = async (roll: Roll) => dice.showForRoll(roll, by, true, recipients, blind);
  await waitForDice(Promise.allSettled(rollsOf(card).map(show)));
}
