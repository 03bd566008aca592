/** An outcome's chat message. Every browser receives it, whispered or not, so all of it is public. */

import type { Delivery, Revised } from "../../contracts/wire";
import { type PostedCard, postedFrom, withRevision } from "../../ui";
import { isV14 } from "../compat";
import { tokenOn, viewedScene } from "../documents";
import { isNameConcealed } from "../read/snapshot";
import { localize, notify } from "../screen/i18n";
import { publicName } from "../screen/token-names";
import { isScratch, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { FORMAT } from "../storage/migrations";
import { rollsOf, showDiceTo, untilDiceLand } from "./rolls";

export type CardHtml = (posted: PostedCard) => string;

const messageId = (outcome: string): string => derivedId(`card/${outcome}`);

export const messageOf = (outcome: string): ChatMessage | undefined =>
  game.messages.get(messageId(outcome));

/** Gives this user's roll mode, in the same words on both versions. */
export function rollMode(): string {
  const setting = (isV14() ? "messageMode" : "rollMode") as "rollMode";
  const mode = String(game.settings.get("core", setting)).replace(/roll$/, "");
  return ["gm", "blind", "self"].includes(mode) ? mode : "public";
}

/** Finds who asked for the shot. A player counts only as the shooter's owner. */
function shooterUser({ context }: Delivery, token: TokenDocument | undefined): User {
  const named = game.users.get(String(context.user));
  const mayShoot = named && (named.isGM || token?.actor?.testUserPermission(named, "OWNER"));
  return mayShoot ? named : game.user;
}

export const gmIds = (): string[] => game.users.filter(({ isGM }) => isGM).map(({ id }) => id);

function audience(delivery: Delivery, user: User): { whisper: string[]; blind: boolean } {
  const gms = gmIds();
  const mode = isScratch(game.scenes.get(delivery.scene)) ? "self" : delivery.context.mode;
  if (!delivery.card || mode === "blind") return { whisper: gms, blind: !!delivery.card };
  // An undo names the cards that it undoes, so it is for those who could read all of them.
  const undone = (delivery.kind === "undo" ? delivery.undoes : [])
    .flatMap((outcome) => messageOf(outcome) ?? [])
    .filter((message) => message.whisper.length > 0 && postedCard(message)?.card);
  if (undone.length > 0) {
    const lists = undone.map(({ whisper }) => whisper as string[]);
    const readers = lists.reduce((all, list) => all.filter((id) => list.includes(id)));
    return { whisper: readers.length > 0 ? readers : gms, blind: undone.some((one) => one.blind) };
  }
  if (mode === "gm") return { whisper: [...new Set([...gms, user.id ?? ""])], blind: false };
  return { whisper: mode === "self" ? [user.id ?? ""] : [], blind: false };
}

const NOBODY = { alias: "Sidearm", scene: null, token: null, actor: null };

const isSecret = (token: TokenDocument): boolean => token.hidden || isNameConcealed(token);

function speaker(delivery: Delivery, token: TokenDocument | undefined): object {
  if (!token || !delivery.card || isSecret(token)) return NOBODY;
  return { scene: delivery.scene, token: token.id, actor: token.actorId, alias: publicName(token) };
}

/** Gives the option for a public message. Without it, Foundry may apply this GM's roll mode. */
export const publicly = (): object =>
  isV14() ? { messageMode: "public" } : { rollMode: "publicroll" };

let lastPosted = "";

/** Whether this very tab has just posted the outcome's card. */
export const postedHere = (outcome: string): boolean => outcome === lastPosted;

export async function postCard(delivery: Delivery, cardHtml: CardHtml): Promise<void> {
  const { outcome, scene, card } = delivery;
  const posted = postedFrom(delivery);
  const token = tokenOn(scene, delivery.by);
  const user = shooterUser(delivery, token);
  const { whisper, blind } = audience(delivery, user);
  const data = {
    _id: messageId(outcome),
    // The author's dice colors are used. A whisper stays the GM's, who must be able to undo it.
    author: whisper.length || user.isGM ? game.user.id : user.id,
    speaker: speaker(delivery, token),
    content: cardHtml(posted),
    // Foundry lists a whisper that has rolls for everyone, with a "???" for each of them.
    rolls: whisper.length ? [] : rollsOf(card),
    whisper,
    blind,
    ...withFlags(posted),
  };
  const options: object = {
    ...ownWriteMarker(),
    keepId: true,
    sidearmInView: viewedScene()?.id === scene,
    ...(!whisper.length && publicly()),
  };
  lastPosted = outcome;
  await untilDiceLand(data._id, () => ChatMessage.create(data as ChatMessage.CreateData, options));
  if (whisper.length) await showDiceTo(whisper, card, user);
}

/** Says, from a new card's options, whether the tab that posted it is viewing its scene. */
export const postedInView = (options: object): boolean =>
  "sidearmInView" in options && options.sidearmInView === true;

/** Gives the changes that hide a message. Foundry lists a whisper for its author, or if it has rolls. */
export function forGmsOnly(): object {
  return { speaker: NOBODY, whisper: gmIds(), author: game.user.id, rolls: [] };
}

/** Gives the changes that keep a revised card's message as secret as a new one would be. */
function secrecy(message: ChatMessage, { card, scene }: PostedCard): object {
  if (!card) return forGmsOnly();
  const token = tokenOn(scene, message.speaker.token);
  return token && isSecret(token) ? { speaker: NOBODY } : {};
}

/** Brings an earlier card up to date, unless the outcome `by` has done so already. */
async function reviseCard(revised: Revised, by: string, cardHtml: CardHtml): Promise<void> {
  const message = messageOf(revised.outcome);
  const posted = message && postedCard(message);
  if (!message || !posted || posted.revisedBy === by) return;
  const now = withRevision(posted, revised, by);
  const { card, undone, state, revisedBy } = now;
  const changes = { content: cardHtml(now), ...withFlags({ card, undone, state, revisedBy }) };
  await message.update({ ...changes, ...secrecy(message, now) }, ownWriteMarker());
}

/** Lists the writes that bring up to date the earlier cards that an undo or a correction changes. */
export function cardRevisions(delivery: Delivery, cardHtml: CardHtml): Array<() => Promise<void>> {
  const isDue = ({ outcome }: Revised) => {
    const message = messageOf(outcome);
    return !!message && postedCard(message)?.revisedBy !== delivery.outcome;
  };
  return delivery.revised
    .filter(isDue)
    .map((revised) => () => reviseCard(revised, delivery.outcome, cardHtml));
}

/** Reads a card from its message. Gives null for any other message, and for a later format. */
export function postedCard(message: ChatMessage): PostedCard | null {
  const flags = rawFlags<PostedCard>(message);
  if (flags?.version !== FORMAT || !flags.outcome || message.id !== messageId(flags.outcome)) {
    return null;
  }
  const { outcome, scene = "", card = null, undone = false, undoable = true, areas = [] } = flags;
  const { kind, state, revisedBy } = flags;
  return { outcome, scene, card, undone, undoable, areas, kind, state, revisedBy };
}

export const cardsOn = ({ id }: Scene): ChatMessage[] =>
  game.messages.filter((message) => postedCard(message)?.scene === id);

/** Keeps a player from deleting a card of their own, since the GM's Undo button is on it. */
export function guardCards(): void {
  if (game.user.isGM) return;
  Hooks.on("preDeleteChatMessage", (message) => {
    if (!postedCard(message)) return true;
    notify("warn", localize("hosts.card_stays"));
    return false;
  });
}
