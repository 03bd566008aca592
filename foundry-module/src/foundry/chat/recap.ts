/** The recap's chat message, which the executing tab posts when a combat ends. */

import { type Client, SidearmError } from "../../contracts/client";
import type { PostedCard, PostedRecap, Ui } from "../../ui";
import { localize, notify } from "../screen/i18n";
import { listOf, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { derivedId } from "../storage/ids";
import { FORMAT } from "../storage/migrations";
import { userPreferences } from "../storage/settings";
import { gmIds, postedCard, publicly } from "./cards";

/** The combats that wait for their recap are kept under this key, so that a reload loses none. */
const DUE = "recaps-due";

/** A combat that has ended. */
type Ended = Pick<PostedRecap, "scene" | "combat">;

const messageId = (scene: string, combat: string): string => derivedId(`recap/${scene}/${combat}`);

/** Posts a combat's recap, or brings the posted one up to date. */
async function postRecap(client: Client, windows: Ui, { scene, combat }: Ended): Promise<void> {
  const _id = messageId(scene, combat);
  const query = { type: "get_recap", onScene: scene, combat, public: { mode: "public" } } as const;
  const { recap, gm_recap } = await client.ask(query);
  const contents = { content: windows.recapHtml(recap), ...withFlags({ scene, combat, recap }) };
  const posted = game.messages.get(_id);
  if (posted) return void (await posted.update(contents, ownWriteMarker()));
  if (gm_recap.tallies.length === 0) return;
  const shared = recap.tallies.length > 0;
  const data = { _id, speaker: { alias: "Sidearm" }, whisper: shared ? [] : gmIds(), ...contents };
  const options: object = { ...ownWriteMarker(), keepId: true, ...(shared && publicly()) };
  await ChatMessage.create(data as ChatMessage.CreateData, options);
}

/** Lists the recaps that an undo or a correction may have changed: those after a card of it. */
function recapsRevisedBy({ outcome, scene }: PostedCard): Ended[] {
  const messages = game.messages.contents;
  const first = messages.findIndex((message) => postedCard(message)?.revisedBy === outcome);
  const later = first < 0 ? [] : messages.slice(first).map(postedRecap);
  return later.flatMap((each) => (each?.scene === scene ? { scene, combat: each.combat } : []));
}

/** Posts and updates recaps. A combat that ends while the bridge is down waits for the link. */
export function postRecaps(client: Client, windows: Ui): void {
  if (!client.isGm) return;
  const kept = listOf(userPreferences.recall(DUE) as Ended[] | undefined);
  const ended = kept.filter(({ scene }) => game.scenes.has(scene));
  const revisions: PostedCard[] = [];
  Hooks.on("createChatMessage", (message) => {
    const posted = postedCard(message);
    if (posted && posted.kind !== "act") revisions.push(posted);
  });
  client.subscribe((change) => {
    // The journal counts a revision only once all of it has been applied.
    if (change.kind === "applied") ended.push(...revisions.splice(0).flatMap(recapsRevisedBy));
    if (change.kind === "combat-ended") {
      ended.push({ scene: change.scene, combat: change.combat });
      userPreferences.keep(DUE, [...ended]);
    }
    if (ended.length === 0 || client.status().state !== "ready") return;
    userPreferences.keep(DUE, []);
    for (const combat of ended.splice(0).filter(() => client.status().executing)) {
      postRecap(client, windows, combat).catch((error) => {
        if (!(error instanceof SidearmError)) throw error;
        notify("warn", localize("no_recap", { cause: windows.say(error.text) }));
      });
    }
  });
}

/** Reads a recap from its message. Gives null for any other message. */
export function postedRecap(message: ChatMessage): PostedRecap | null {
  const flags = rawFlags<PostedRecap>(message);
  if (flags?.version !== FORMAT || !flags.recap) return null;
  const { scene = "", combat = "", recap } = flags;
  return message.id === messageId(scene, combat) ? { scene, combat, recap } : null;
}
