/** The recap's chat message, which the executing tab posts when a combat ends. */

import { type Client, SidearmError } from "../../contracts/client";
import type { PostedRecap, Ui } from "../../ui";
import { localize, notify } from "../screen/i18n";
import { FORMAT, listOf, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { userPreferences } from "../storage/settings";
import { publicly } from "./cards";

/** The combats that wait for their recap are kept under this key, so that a reload loses none. */
const DUE = "recaps-due";

interface Ended {
  scene: string;
  combat: string;
}

const messageId = (scene: string, combat: string): string => derivedId(`recap/${scene}/${combat}`);

async function postRecap(
  client: Client,
  windows: Ui,
  scene: string,
  combat: string,
): Promise<void> {
  const _id = messageId(scene, combat);
  const query = { type: "get_recap", onScene: scene, combat, public: { mode: "public" } } as const;
  const { recap, gm_recap } = await client.ask(query);
  if (gm_recap.tallies.length === 0 || game.messages.has(_id)) return;
  const shared = recap.tallies.length > 0;
  const data = {
    _id,
    speaker: { alias: "Sidearm" },
    content: windows.recapHtml(recap),
    whisper: shared ? [] : game.users.filter(({ isGM }) => isGM).map(({ id }) => id),
    ...withFlags<PostedRecap>({ scene, combat, recap }),
  };
  const options: object = { ...ownWriteMarker(), keepId: true, ...(shared && publicly()) };
  await ChatMessage.create(data as ChatMessage.CreateData, options);
}

/** A combat that ends while the bridge is down is summed up once the link is back. */
export function postRecaps(client: Client, windows: Ui): void {
  if (!client.isGm) return;
  const kept = listOf(userPreferences.recall(DUE) as Ended[] | undefined);
  const ended = kept.filter(({ scene }) => game.scenes.has(scene));
  client.subscribe((change) => {
    if (change.kind === "combat-ended") {
      ended.push({ scene: change.scene, combat: change.combat });
      userPreferences.keep(DUE, [...ended]);
    }
    if (ended.length === 0 || client.status().state !== "ready") return;
    userPreferences.keep(DUE, []);
    for (const { scene, combat } of ended.splice(0).filter(() => client.status().executing)) {
      postRecap(client, windows, scene, combat).catch((error) => {
        if (!(error instanceof SidearmError)) throw error;
        notify("warn", localize("no_recap", { cause: windows.say(error.text) }));
      });
    }
  });
}

/** Null for any other message. */
export function postedRecap(message: ChatMessage): PostedRecap | null {
  const flags = rawFlags(message) as (PostedRecap & { version: unknown }) | undefined;
  if (flags?.version !== FORMAT || !flags.recap) return null;
  const { scene, combat, recap } = flags;
  return message.id === messageId(scene, combat) ? { scene, combat, recap } : null;
}
