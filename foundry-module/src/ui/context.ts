/** What every window is given, and what many of them do with it. */

import { type ActionResult, type Client, SidearmError } from "../contracts/client";
import { distance } from "../contracts/geometry";
import type { ActorTools, SheetId, Sheets } from "../contracts/sheets";
import type { TokenRef, UiHost } from "../contracts/ui-host";
import type { Preview } from "../contracts/wire";
import type { LastShots } from "./fire/last-shots";
import type { Previews } from "./fire/previews";
import type { Words } from "./i18n";

export interface FireRequest {
  scene?: string;
  tokens?: string[];
  weapon?: string;
  mode?: string;
}

export interface UiContext extends Words {
  client: Client;
  host: UiHost;
  sheets: Sheets;
  /** Null on a host that has no actors. */
  tools: ActorTools | null;
  /** The open windows, by id. */
  panels: Map<string, { focus(): void; close(): void }>;
  previews: Previews;
  lastShots: LastShots;
  openFire(request?: FireRequest): void;
  openSheet(sheet: SheetId): void;
  openRoster(): void;
  openSettings(): void;
}

/** Puts an error into the reader's language. An unexpected one is also logged. */
export function explain(context: UiContext, error: unknown): string {
  if (error instanceof SidearmError) return context.say(error.text);
  console.error(error);
  const cause = error instanceof Error ? error.message : String(error);
  return context.t("common.failed", { cause });
}

/** Passes a result on, but throws a refusal as an error. */
export function unlessRefused(result: ActionResult) {
  if (result.state === "refused") throw new SidearmError(result.text);
  return result;
}

/** Asks for a preview without odds, for what it says of the scene and of the token `by`. */
export const glance = (client: Client, scene: string, by?: string): Promise<Preview> =>
  client.preview({ scene, do: "shoot", by }, false);

/** Sends a request, and shows a refusal or an error as a notice. Resolves to false after either. */
export async function sendOrNotify(context: UiContext, send: () => Promise<ActionResult>) {
  try {
    const result = await send();
    if (result.state !== "refused") return true;
    context.host.notify("warn", context.say(result.text));
  } catch (error) {
    context.host.notify("error", explain(context, error));
  }
  return false;
}

export function tokenName({ host, t }: UiContext, scene: string, token: string): string {
  return host.tokens(scene).find(({ id }) => id === token)?.name ?? t("common.someone");
}

/** Lists the tokens that this user knows of, apart from `these`, the nearest to the first one first. */
export function othersByDistance({ host }: UiContext, scene: string, these: string[]): TokenRef[] {
  const all = host.tokens(scene);
  const from = all.find(({ id }) => id === these[0])?.center ?? [0, 0];
  const away = ({ center }: TokenRef) => distance(from, center);
  return all.filter(({ id }) => !these.includes(id)).sort((a, b) => away(a) - away(b));
}
