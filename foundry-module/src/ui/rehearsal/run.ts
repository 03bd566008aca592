/** One rehearsal at the bridge: it is started, followed until it ends, and can be stopped. */

import type { Query } from "../../contracts/calls";
import type { Client } from "../../contracts/client";
import type { Kind, Progress } from "../../contracts/wire";

export type Request = Omit<Extract<Query, { type: "get_rehearsal" }>, "type">;

export class Run {
  kinds: Kind[] = [];
  /** Null until the first reply. */
  progress: Progress | null = null;
  running = true;
  #id: string | null = null;
  /** All that the figures depend on, as it was at the start. */
  readonly #basis: string;

  constructor(
    private readonly client: Client,
    readonly request: Request,
  ) {
    this.#basis = client.previewBasis(request.onScene);
  }

  /** Starts the rehearsal and follows it to its end. The bridge answers whenever it has news. */
  async follow(changed: () => void): Promise<void> {
    try {
      const { rehearsal, kinds } = await this.client.ask({
        type: "get_rehearsal",
        ...this.request,
      });
      [this.#id, this.kinds] = [rehearsal, kinds];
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

  isStale(): boolean {
    return this.client.previewBasis(this.request.onScene) !== this.#basis;
  }

  /** Fetches the text of a scenario that plays one fight, counted from 0. */
  async scenario(column: number, number: number): Promise<string> {
    const rehearsal = this.#id ?? "";
    const reply = await this.client.ask({ type: "get_rehearsed_fight", rehearsal, column, number });
    return reply.scenario;
  }
}
