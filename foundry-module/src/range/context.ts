/** What the page gives each of its parts. */

import type { Client } from "../contracts/client";
import type { Text } from "../contracts/wire";
import type { Ui } from "../ui";
import type { Encounter, Game } from "./game/game";
import type { RangeWords } from "./i18n";

export interface RangeContext {
  game: Game;
  client: Client;
  /** These two are made anew for each language and each fight. */
  ui: Ui;
  words: RangeWords;
  draw(): void;
  notify(level: "info" | "error", text: Text): void;
  /** Replaces the fight, and its rules. If the bridge cannot describe those, nothing changes. */
  open(encounter: Encounter): Promise<void>;
}
