/**
 * Gets a call to whichever tab is executing, and its result back.
 *
 * A call keeps its id however often it is sent, so it is carried out once. It expires before its
 * sender is told that nobody heard it, so it cannot fire later.
 */

import { type Call, isQuery } from "../../contracts/calls";
import { SidearmError } from "../../contracts/client";
import { sidearmError } from "../errors";
import type { CallResult, FromExecutor, Relay } from "./messages";

/** How long a call waits to be heard, and how much of that is left for the reply to travel. */
export const PATIENCE_MS = 5000;
const TRAVEL_MS = 1500;
/** Longer than a call may wait in the executor's queue and for the bridge, together. */
const RESULT_MS = 40_000;

interface OpenCall {
  id: string;
  call: Call;
  /** The tab that is executing now has confirmed receiving it. */
  heard: boolean;
  /** An executing tab may have received it, so the bridge may have it too. */
  uncertain: boolean;
  /** An executing tab turned up, but only after the call had expired. */
  missed?: boolean;
  givesUp: number;
  timer?: ReturnType<typeof setTimeout>;
  resolve(result: unknown): void;
  reject(error: SidearmError): void;
}

interface CallerHost {
  /** Whether this very tab is executing. */
  executing(): boolean;
  changed(): void;
  /** Why no tab is executing. */
  absence(): SidearmError;
}

export class Caller {
  /** The executing tab. Its clock is at least `ahead` milliseconds ahead of this tab's. */
  executor: { term: string; user: string; ahead: number } | null = null;
  private readonly open = new Map<string, OpenCall>();

  constructor(
    private readonly relay: Relay,
    private readonly host: CallerHost,
  ) {}

  call<Made extends Call>(id: string, call: Made): Promise<CallResult<Made["type"]>> {
    return new Promise((resolve, reject) => {
      const open: OpenCall = {
        id,
        call,
        heard: false,
        uncertain: false,
        givesUp: 0,
        resolve,
        reject,
      };
      this.open.set(id, open);
      this.wait(open, PATIENCE_MS);
      this.send(open);
    });
  }

  /** Asks the executing tab, if there is one, to make itself known. */
  hail(): void {
    this.relay.sendToGms({ kind: "hail" });
  }

  hear(message: FromExecutor, sender: string): void {
    if (message.kind === "beacon") {
      if (message.term !== this.executor?.term) this.lose();
      this.executor = { term: message.term, user: sender, ahead: message.now - Date.now() };
      for (const open of this.open.values()) if (!open.heard) this.send(open);
      this.host.changed();
    } else if (message.kind === "resign") {
      if (message.term === this.executor?.term) this.lose();
    } else if ("id" in message) {
      const open = this.open.get(message.id);
      if (!open) return;
      if (message.kind === "result") this.close(open).resolve(message.result);
      else if (message.kind === "trouble") this.close(open).reject(new SidearmError(message.text));
      else {
        open.heard = this.executor !== null;
        open.uncertain = true;
        this.wait(open, RESULT_MS);
      }
    }
  }

  /** Forgets the executing tab. The calls that it had received wait a moment for its successor. */
  lose(): void {
    if (!this.executor) return;
    this.executor = null;
    for (const open of this.open.values()) {
      // The call may have been carried out, even if no confirmation came back.
      open.uncertain = true;
      if (open.heard) this.wait(open, PATIENCE_MS);
      open.heard = false;
    }
    this.host.changed();
  }

  private send(open: OpenCall): void {
    const { id, call, givesUp } = open;
    const expires = givesUp - TRAVEL_MS;
    open.missed = Date.now() >= expires;
    if (open.missed) return;
    const { term = null, ahead = 0 } = this.executor ?? {};
    const message = { kind: "call", id, term, expires: expires + ahead, call } as const;
    if (this.host.executing()) this.relay.sendHere(message);
    else this.relay.sendToGms(message);
  }

  private wait(open: OpenCall, milliseconds: number): void {
    clearTimeout(open.timer);
    open.givesUp = Date.now() + milliseconds;
    open.timer = setTimeout(() => this.giveUp(open), milliseconds);
  }

  private giveUp(open: OpenCall): void {
    this.close(open);
    const back = this.host.executing() || (open.missed && this.executor !== null);
    if (!back) {
      this.lose();
      this.hail();
    }
    if (open.uncertain && !isQuery(open.call)) open.reject(sidearmError("unsure"));
    else open.reject(back ? sidearmError("link_back") : this.host.absence());
  }

  private close(open: OpenCall): OpenCall {
    clearTimeout(open.timer);
    this.open.delete(open.id);
    return open;
  }
}
