/**
 * Messages between tabs, over the module's socket. Foundry's server names the sender, and gives a
 * message with `recipients` to those users' tabs only: all of them, the sending one included.
 * `user.query` is not used, because on v13 it does not say who asked.
 */

import { randomId } from "../contracts/ids";
import type { Person } from "../contracts/table";

export const CHANNEL = "module.sidearm";
const THIS_TAB = randomId();

export const personOf = ({ id, name, isGM }: User): Person => ({ id: id ?? "", name, gm: isGM });

export function send(message: unknown, to?: string[]): void {
  const envelope = { tab: THIS_TAB, message };
  if (!to) game.socket.emit(CHANNEL, envelope);
  else if (to.length) game.socket.emit(CHANNEL, envelope, { recipients: [...new Set(to)] });
}

export function onMessage(listener: (message: unknown, sender: Person) => void): void {
  game.socket.on(CHANNEL, (envelope: unknown, senderId: unknown) => {
    const sender = typeof senderId === "string" ? game.users.get(senderId) : undefined;
    const { tab, message } = (envelope ?? {}) as { tab?: unknown; message?: unknown };
    if (!sender || message === undefined || (sender.isSelf && tab === THIS_TAB)) return;
    listener(message, personOf(sender));
  });
}
