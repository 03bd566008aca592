/** Reports the attacks that the game system rolls itself, such as a sword's, from their messages. */

import { tokenOn } from "../documents";
import { derivedId } from "../storage/ids";
import { find } from "../storage/paths";
import { hostMap } from "../systems/maps";
import { clockOf } from "./combat";
import { report } from "./events";
import { tokenInPlay } from "./external-changes";

const MOST_ATTACKS = 50;

function attacksIn(message: ChatMessage): number {
  const { each, single } = hostMap().attacks ?? {};
  const count = (path?: string) =>
    path ? find(message, path).filter(({ value }) => value === true).length : 0;
  return Math.min(count(each), count(single) ? 1 : MOST_ATTACKS);
}

function attacker({ speaker }: ChatMessage): TokenDocument | undefined {
  const token = tokenOn(speaker.scene, speaker.token);
  const actor = game.actors.get(speaker.actor ?? "");
  return token ?? (actor && tokenInPlay(actor));
}

export function watchSystemAttacks(): void {
  if (!game.user.isGM || !hostMap().attacks) return;
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const count = attacksIn(message);
    const token = count ? attacker(message) : undefined;
    const [scene, user] = [token?.parent, game.users.get(userId)];
    if (!token?.id || !scene?.id || !clockOf(scene)?.order.includes(token.id)) return;
    // Anyone can write any speaker into a message.
    if (!user || !token.actor?.testUserPermission(user, "OWNER")) return;
    const id = `attacked-${derivedId(message.id ?? "")}`;
    report(token, { id, do: "attacked", options: { count } });
  });
}
