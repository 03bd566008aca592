/** One rehearsal at the bridge: it is started, and followed until it ends or is stopped. */

import type { Client } from "../../contracts/client";
import type { Idle, Kind, Progress } from "../../contracts/wire";
import type { RehearsalPlan } from "./plan";

export class Run {
  /** Null until the first reply. */
  progress: Progress | null = null;
  running = true;
  /** By token. The bridge names them before any fight. */
  idle: Record<string, Idle> = {};
  readonly shuffles: boolean;
  #id = "";
  /** All that the figures depend on, as it was at the start. */
  readonly #basis: string;

  /** The last run's `kinds` stand in until the bridge replies, so that forms stay as they are. */
  constructor(
    private readonly client: Client,
    readonly plan: RehearsalPlan,
    public kinds: Kind[] = [],
  ) {
    this.#basis = client.previewBasis(plan.scene);
    this.shuffles = plan.shuffles;
  }

  /** Starts the rehearsal and follows it to its end. The bridge answers whenever it has news. */
  async follow(changed: () => void): Promise<void> {
    try {
      const { rehearsal, kinds, idle } = await this.client.ask(this.plan.request());
      [this.#id, this.kinds, this.idle] = [rehearsal, kinds, idle];
      changed();
      do {
        const stop = !this.running;
        this.progress = await this.client.ask({ type: "get_progress", rehearsal, stop });
        changed();
      } while (this.progress.state === "running");
    } finally {
      this.running = false;
    }
  }

  /** Stops the rehearsal. The next request for its progress tells the bridge. */
  stop(): void {
    this.running = false;
  }

  isStale(viewedScene: string | null): boolean {
    const { scene, shuffles } = this.plan;
    if (scene !== viewedScene || shuffles !== this.shuffles) return true;
    return this.client.previewBasis(scene) !== this.#basis;
  }

  /** Fetches the text of a scenario that plays one fight, counted from 0. */
  async scenario(column: number, number: number): Promise<string> {
    const query = { type: "get_rehearsed_fight", rehearsal: this.#id, column, number } as const;
    return (await this.client.ask(query)).scenario;
  }
}
