/** Writes an outcome to the table, to the end, and then acknowledges it. */

import { version } from "../../../module.json";
import type { Table } from "../../contracts/table";
import type { Delivery } from "../../contracts/wire";
import type { Lease } from "../bridge/lease";
import { Offline, sidearmError, text, textOf } from "../errors";
import type { OpenPrompts } from "./open-prompts";

/** The delays between tries. Once they are used up the GM is asked, while the tries go on. */
const RETRY_MS = [50, 250, 1000, 2000];
const LAST_RETRY_MS = 5000;
const KNOWN_EFFECTS: Record<Delivery["effects"][number]["kind"], true> = {
  resource: true,
  status: true,
  fact: true,
  area: true,
  move: true,
  gun: true,
  wall: true,
};

export class Writer {
  /** The outcome that keeps failing, and holds up the table. */
  stuck: string | null = null;
  onStuck: () => void = () => {};
  private abandoned: string | null = null;
  private wake: () => void = () => {};

  constructor(
    private readonly table: Table,
    private readonly lease: Lease,
    private readonly prompts: OpenPrompts,
  ) {}

  /** Writes the outcome, retrying. Returns false if the GM gave it up before any write landed. */
  async finish(delivery: Delivery): Promise<boolean> {
    if (!this.table.begun(delivery)) this.table.announce("before", delivery);
    for (let failures = 0; ; failures++) {
      try {
        return await this.attempt(delivery);
      } catch (error) {
        if (error instanceof Offline) throw error;
        if (failures === RETRY_MS.length) {
          const why = text("stuck", { cause: textOf(error) });
          this.stuck = delivery.outcome;
          this.prompts.hold(delivery, why);
          this.prompts.advise(why);
          this.onStuck();
        }
        await this.sleep(RETRY_MS[failures] ?? LAST_RETRY_MS);
      }
    }
  }

  /** Tries the stuck outcome again now, or leaves the rest of it for the GM to do by hand. */
  decide(again: boolean): void {
    if (!again) this.abandoned = this.stuck;
    this.wake();
  }

  /** Waits. It ends early when the GM decides, or the lease ends. */
  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, this.lease.held ? milliseconds : 0);
    });
  }

  private async attempt(delivery: Delivery): Promise<boolean> {
    const { outcome } = delivery;
    const abandoned = this.abandoned === outcome;
    for (const write of abandoned ? [] : this.writes(delivery)) {
      await this.lease.check();
      await write();
    }
    const landed = !abandoned || this.table.begun(delivery);
    await this.lease.ask(
      landed ? { type: "acknowledge", outcome } : { type: "cancel", action: outcome },
    );
    this.stuck = null;
    this.prompts.remove(outcome);
    this.prompts.advise(null);
    if (!abandoned) this.table.announce("after", delivery);
    return landed;
  }

  /** Lists the outcome's writes. Throws if a newer bridge sent an effect that would be left out. */
  private writes(delivery: Delivery): Array<() => Promise<void>> {
    const unknown = delivery.effects.find(({ kind }) => !Object.hasOwn(KNOWN_EFFECTS, kind));
    if (unknown) throw sidearmError("unknown_effect", { kind: unknown.kind, version });
    return this.table.writes(delivery);
  }
}
