/** What Sidearm needs from the place where the game is played: Foundry, or the firing range. */

import type {
  Action,
  Catalog,
  Clock,
  Delivery,
  Policy,
  Question,
  Settings,
  Snapshot,
  Token,
} from "./wire";

export interface Person {
  id: string;
  name: string;
  gm: boolean;
}

/** Stored in the world, and readable by everyone in it. */
export interface World {
  /** The id of this world's one bridge. */
  bridge: string | null;
  /** Random, from its first pairing. It tells apart two hosts' worlds that have the same id. */
  mark?: string;
  /** Null until the GM has picked a ruleset. */
  settings: Settings | null;
  policy: Policy;
  paused: boolean;
  /** The bridge's last description of the ruleset, so that sheets and cards read without it. */
  catalog: Catalog | null;
}

/** Kept in this browser only. */
export interface Pairing {
  url: string;
  token: string;
}

/** Each is heard on every client; only the executing tab acts on it. */
export type TableEvent =
  /**
   * A turn, move or outside change. `action.id` is the same on every client that hears it. Given
   * the `clock` of that moment, a report that has to wait is still resolved in its own turn.
   */
  | { kind: "report"; scene: string; action: Action; clock?: Clock | null }
  /** A token, scene or combat that an open action may depend on was deleted or stepped back. */
  | { kind: "disturbed"; scene: string }
  | { kind: "combat-ended"; scene: string; combat: string }
  | { kind: "world" }
  | { kind: "people" };

export interface Table {
  readonly me: Person;
  readonly worldId: string;
  readonly worldTitle: string;
  /** Who is online. */
  people(): Person[];
  /** The players, online or not, who own a token. */
  owners(scene: string, token: string): string[];

  world(): World;
  saveWorld(changes: Partial<World>): Promise<void>;
  pairing(): Pairing | null;
  savePairing(pairing: Pairing | null): Promise<void>;
  /**
   * What this user's cards need from their own browser, such as the roll mode. It comes back in
   * `Delivery.context`, where `user` is always the id of whoever acted, as the host vouched for it.
   */
  context(): Record<string, string | number | boolean>;
  /** Whether a player may see the public card of an action made in this context. */
  shows(context: Delivery["context"], player: Person): boolean;

  /** The scenes that store facts, or where a token's actor does. */
  scenesWithFacts(): string[];
  /** From documents, with the walls' segments. Null if the scene is gone. */
  snapshot(scene: string): Snapshot | null;
  /** The shared actors that have no token on a scene, where a host keeps any. */
  absentActors?(scene: string): Token[];
  /** By scene, the last outcome written there or "", where a host can go back to a backup. */
  receipts?(): Record<string, string>;
  /** Keeps the GM's answer to a `sheet`, `unit` or `material` question, so that it is asked once. */
  saveAnswer(scene: string, question: Question, answer: number | string): Promise<void>;

  /** Whether any write of this outcome has landed. */
  begun(delivery: Delivery): boolean;
  /**
   * The writes that this outcome still needs, its card among them, as stages in order. Running them
   * all finishes it wherever an earlier attempt stopped, and repeats nothing. A stage rejects unless
   * all of it has landed. What has been deleted meanwhile is left out.
   */
  writes(delivery: Delivery): Array<() => Promise<void>>;

  /** To every other tab, or only to the tabs of `to`, which may be this user's others. */
  send(message: unknown, to?: string[]): void;
  /** `sender` is vouched for by the host. */
  onMessage(listener: (message: unknown, sender: Person) => void): void;
  onEvent(listener: (event: TableEvent) => void): void;
  /** Called on the executing tab around each outcome, for other modules. */
  announce(moment: "before" | "after", delivery: Delivery): void;
}
