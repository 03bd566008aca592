/** What Sidearm adds to Foundry's types, and the v13 hooks and v14 calls that they lack. */

import type { Api } from "./api/types";
import type { Movement } from "./read/events";

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "sidearm.world": Record<string, unknown>;
    "sidearm.sheets": Record<string, unknown>;
    "sidearm.animator": string;
    "sidearm.pairings": Record<string, unknown>;
    "sidearm.preferences": Record<string, unknown>;
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      moveToken: (token: TokenDocument, movement: Movement, options: object, user: User) => void;
      diceSoNiceRollComplete: (message: string) => void;
      getActorSheetHeaderButtons: (sheet: { actor: Actor }, buttons: object[]) => void;
      "D35E.ItemUse.preUseItem": (
        item: Item,
        by: Actor | null,
        use: { customUse: boolean },
      ) => void;
      "dnd5e.preUseActivity": (activity: { item: Item }) => boolean;
      "sidearm.ready": (api: Api) => void;
      "sidearm.beforeOutcome": (outcome: object) => void;
      "sidearm.afterOutcome": (outcome: object) => void;
    }
  }
}
