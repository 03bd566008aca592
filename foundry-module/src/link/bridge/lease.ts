/** Sends requests while this tab holds the table's lease. Once that ends, it sends nothing. */

import type { Reply } from "../../contracts/wire";
import { Offline, rejected } from "../errors";
import type { Ask, ReplyOf, Socket } from "./socket";

export class Lease {
  held = true;
  onOverdue: (action: string) => void = () => {};
  onEnd: () => void = () => {};

  constructor(private readonly socket: Socket) {}

  async ask<Type extends Reply["type"]>(request: Ask): Promise<ReplyOf<Type>> {
    if (!this.held) throw new Offline();
    try {
      return (await this.socket.ask(request)) as ReplyOf<Type>;
    } catch (error) {
      // Reconnecting shows whether the token was revoked or the lease passed to another tab.
      if (!rejected(error, "no_lease") && !rejected(error, "unpaired")) throw error;
      this.socket.close();
      throw new Offline();
    }
  }

  /** Throws `Offline` unless the bridge says, now, that this tab may write. */
  async check(): Promise<void> {
    const { held } = await this.ask<"lease">({ type: "check_lease" });
    if (!held) this.end();
    if (!this.held) throw new Offline();
  }

  end(): void {
    if (!this.held) return;
    this.held = false;
    this.onEnd();
  }
}
