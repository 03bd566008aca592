/** Decides whether an order is a new action, or the last one again. */

import type { Order, Sent } from "../../contracts/client";
import { actionId, randomId } from "../../contracts/ids";

const DOUBLE_CLICK_MS = 400;
/** How long the same order is taken for another try at one whose fate is unknown. */
const RETRY_MS = 120_000;

interface Pull {
  id: string;
  at: number;
  state: "flying" | "taken" | "failed";
  sent: Promise<Sent>;
}

export class Trigger {
  private readonly pulls = new Map<string, Pull>();

  constructor(
    private readonly user: string,
    private readonly send: (id: string, order: Order) => Promise<Sent>,
  ) {}

  pull({ scripted, ...order }: Order): Promise<Sent> {
    const at = Date.now();
    for (const [key, old] of this.pulls) if (at - old.at > RETRY_MS) this.pulls.delete(key);

    const key = JSON.stringify(order);
    const last = this.pulls.get(key);
    const doubled = last?.state === "taken" && !scripted && at - last.at < DOUBLE_CLICK_MS;
    if (last && (last.state === "flying" || doubled)) return last.sent;

    // If the try that failed did reach the bridge, its id makes this the same shot.
    const again = last?.state === "failed";
    const id = again ? last.id : randomId();
    const pull: Pull = { id, at, state: "flying", sent: this.send(id, order) };
    if (again) {
      pull.sent = pull.sent.then((sent) => {
        if (sent.state !== "nothing") return sent;
        // That try has been cancelled or undone since, so this one is a shot of its own.
        pull.id = randomId();
        return this.send(pull.id, order);
      });
    }
    this.pulls.set(key, pull);
    pull.sent.then(
      ({ state }) => {
        if (state === "refused") this.pulls.delete(key);
        pull.state = "taken";
      },
      () => {
        pull.state = "failed";
      },
    );
    return pull.sent;
  }

  /** The user has seen it land, so the same order from now on is another shot. */
  landed(outcome: string): void {
    for (const pull of this.pulls.values()) {
      if (pull.state === "failed" && actionId(this.user, pull.id) === outcome) pull.state = "taken";
    }
  }
}
