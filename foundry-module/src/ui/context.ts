/** What every window is given. */

import { type Client, Trouble } from "../contracts/client";
import type { SheetId, Sheets, Stage } from "../contracts/ui-host";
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

export interface Kit extends Words {
  client: Client;
  stage: Stage;
  sheets: Sheets;
  /** The open windows, by id. */
  panels: Map<string, OpenPanel>;
  openFire(request?: FireRequest): void;
  openSheet(sheet: SheetId): void;
  openSettings(): void;
}

/** A failure in the reader's words. One that nobody foresaw also goes to the console. */
export function explain(kit: Kit, error: unknown): string {
  if (error instanceof Trouble) return kit.say(error.text);
  console.error(error);
  return kit.t("common.failed", { cause: error instanceof Error ? error.message : String(error) });
}

export function tokenName(kit: Kit, scene: string, token: string): string {
  return kit.stage.tokens(scene).find(({ id }) => id === token)?.name ?? kit.t("common.someone");
}
