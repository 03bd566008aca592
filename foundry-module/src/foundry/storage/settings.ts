/** What Sidearm keeps in Foundry's settings: two for the world, and two in each browser. */

import { Queue } from "../../contracts/queue";
import type { SheetData } from "../../contracts/sheets";
import type { Pairing, World } from "../../contracts/table";
import type { Grid } from "../../contracts/wire";
import { checked } from "./flags";
import { FORMAT } from "./migrations";

export interface Preset extends SheetData {
  name: string;
}

export type Unit = NonNullable<Grid["unit_means"]>;

interface SheetSettings {
  /** The GM's own actor paths, by sheet field. */
  paths: Record<string, string>;
  presets: Preset[];
  /** What the GM said that a scene's unknown unit means. */
  units: Array<{ unit: string; means: Unit }>;
  /** Players may not edit their gun sheets. */
  locked: boolean;
  /** The names of weapons that have left the armory, which someone may still carry. */
  formerNames: Array<[type: string, name: string]>;
}

class Stored<T extends object> {
  #cached: T | null = null;
  readonly #saves = new Queue();
  readonly #listeners: Array<() => void> = [];

  constructor(
    private readonly key: "world" | "sheets" | "pairings" | "preferences",
    private readonly scope: "world" | "client",
    private readonly empty: T,
  ) {}

  register(): void {
    game.settings.register("sidearm", this.key, {
      scope: this.scope,
      config: false,
      type: Object,
      default: { version: FORMAT },
      onChange: () => {
        this.#cached = null;
        for (const listener of this.#listeners) listener();
      },
    });
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  get(): T {
    if (this.#cached) return this.#cached;
    const value = { ...this.empty, ...checked<T>(game.settings.get("sidearm", this.key)) };
    // Another tab can change a browser's settings without this one being told.
    if (this.scope === "world") this.#cached = value;
    return value;
  }

  /** Saves a change. The world's run in turn, so that each starts from what the last one saved. */
  change(changes: (now: T) => Partial<T>): Promise<void> {
    const save = async () => {
      const now = this.get();
      await game.settings.set("sidearm", this.key, { ...now, ...changes(now), version: FORMAT });
      this.#cached = null;
    };
    return this.scope === "client" ? save() : this.#saves.add(save);
  }
}

export const worldSetting = new Stored<World>("world", "world", {
  bridge: null,
  settings: null,
  policy: {},
  paused: false,
  catalog: null,
});

export const sheetSetting = new Stored<SheetSettings>("sheets", "world", {
  paths: {},
  presets: [],
  units: [],
  locked: false,
  formerNames: [],
});

// A browser's settings are shared by every world and user at that address.
type Pairings = { worlds: Record<string, Pairing | null> };
export const pairingSetting = new Stored<Pairings>("pairings", "client", { worlds: {} });

type Preferences = { users: Record<string, Record<string, unknown>> };
const preferenceSetting = new Stored<Preferences>("preferences", "client", { users: {} });

const me = (): string => `${game.world.id}/${game.user.id}`;

/** What this browser remembers for this user in this world. */
export const userPreferences = {
  recall: (key: string): unknown => preferenceSetting.get().users[me()]?.[key],
  keep(key: string, value: unknown): void {
    void preferenceSetting.change(({ users }) => ({
      users: { ...users, [me()]: { ...users[me()], [key]: value } },
    }));
  },
};

export const SETTINGS = [worldSetting, sheetSetting, pairingSetting, preferenceSetting];
