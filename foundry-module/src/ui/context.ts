/** What every window is given. */

import { type Client, SidearmError } from "../contracts/client";
import type { SheetId, Sheets, TokenRef, UiHost } from "../contracts/ui-host";
import type { LastShots } from "./fire/last-shots";
import type { Previews } from "./fire/previews";
import type { Words } from "./i18n";

export interface FireRequest {
  scene?: string;
  tokens?: string[];
  weapon?: string;
  mode?: string;
}

/** What one window may do to another. */
interface OpenPanel {
  focus(): void;
  close(): void;
}

export interface UiContext extends Words {
  client: Client;
  host: UiHost;
  sheets: Sheets;
  /** The open windows, by id. */
  panels: Map<string, OpenPanel>;
  previews: Previews;
  lastShots: LastShots;
  openFire(request?: FireRequest): void;
  openSheet(sheet: SheetId): void;
  openRoster(): void;
  openSettings(): void;
}

/** An error as a message in the reader's language. An unexpected one is also logged. */
export function explain(context: UiContext, error: unknown): string {
  if (error instanceof SidearmError) return context.say(error.text);
  console.error(error);
  return context.t("common.failed", {
    cause: error instanceof Error ? error.message : String(error),
  });
}

export function tokenName(context: UiContext, scene: string, token: string): string {
  return (
    context.host.tokens(scene).find(({ id }) => id === token)?.name ?? context.t("common.someone")
  );
}

/** Lists the tokens that this user knows of, apart from `these`, the nearest to the first one first. */
export function othersByDistance({ host }: UiContext, scene: string, these: string[]): TokenRef[] {
  const all = host.tokens(scene);
  const [x, y] = all.find(({ id }) => id === these[0])?.center ?? [0, 0];
  const away = ({ center }: TokenRef) => Math.hypot(center[0] - x, center[1] - y);
  return all.filter(({ id }) => !these.includes(id)).sort((a, b) => away(a) - away(b));
}
