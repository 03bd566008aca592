/** Keeps the plans for a scene's current turn, and knows when the scene has outdated them. */

import type { Client } from "../../contracts/client";
import type { UiHost } from "../../contracts/ui-host";
import type { Plans } from "../../contracts/wire";
import { Latest } from "../latest";

/** The parts of the windows' context that plans need. None of them draws. */
export interface AtTable {
  client: Client;
  host: Pick<UiHost, "clock" | "nextTurn" | "onChange">;
}

/** Names the turn that is running on a scene. Gives "" outside a combat. */
export function turnOn({ host }: AtTable, scene: string): string {
  const clock = host.clock(scene);
  return clock ? [clock.combat, clock.round, clock.turn, clock.order[clock.turn]].join() : "";
}

export class LivePlans {
  /** The bridge's last word, as `plans` or as an `error`, and what it was asked about. */
  #last: { turn: string; basis: string; plans?: Plans; error?: unknown } | null = null;
  /** The turn that the GM wants plans for, although it is a person's to play. */
  #anyoneIn: string | null = null;
  /** Rises with each change that the scene need not show, such as a prompt that opens. */
  #news = 0;
  readonly #latest = new Latest(() => this.#ask());

  constructor(
    private readonly table: AtTable,
    readonly scene: string,
    private readonly answered: () => void,
  ) {}

  /** The last plans for this turn. They may be outdated. */
  get plans(): Plans | null {
    return this.#inThisTurn?.plans ?? null;
  }

  get error(): unknown {
    return this.#inThisTurn?.error;
  }

  get outdated(): boolean {
    return this.#last?.basis !== this.#basis();
  }

  get anyone(): boolean {
    return this.#anyoneIn === turnOn(this.table, this.scene);
  }

  set anyone(wanted: boolean) {
    this.#anyoneIn = wanted ? turnOn(this.table, this.scene) : null;
  }

  outdate(): void {
    this.#news++;
  }

  /** Asks until the answer is up to date, unless it is already. */
  refresh(): Promise<void> {
    return this.#latest.refresh();
  }

  get #inThisTurn() {
    return this.#last?.turn === turnOn(this.table, this.scene) ? this.#last : null;
  }

  #basis(): string {
    const heard = `${this.#news} ${this.anyone}`;
    try {
      return heard + this.table.client.previewBasis(this.scene);
    } catch {
      return heard; // The request fails in the same way, and says why.
    }
  }

  async #ask(): Promise<void> {
    const { table, scene, anyone } = this;
    const asked = { turn: turnOn(table, scene), basis: this.#basis() };
    if (asked.basis === this.#last?.basis) return;
    const answer = await table.client.ask({ type: "get_plans", onScene: scene, anyone }).then(
      (plans) => ({ plans }),
      (error: unknown) => ({ error }),
    );
    if (asked.basis !== this.#basis()) return void this.#latest.refresh();
    this.#last = { ...asked, ...answer };
    this.answered();
  }
}
