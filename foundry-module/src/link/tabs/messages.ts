/** What the tabs of one world say to each other. */

import type { Answer, Call } from "../../contracts/calls";
import type { ActionResult, Change, OpenPrompt } from "../../contracts/client";
import type { Person, Table } from "../../contracts/table";
import type { Text, Welcome } from "../../contracts/wire";

export type Context = ReturnType<Table["context"]>;

export type CallResult<Type> = [Answer<Type>] extends [never] ? ActionResult : Answer<Type>;

/** An outcome that waits for the GM to decide. */
type Held = Omit<Extract<Change, { kind: "stale" }>, "kind">;

/** An `OpenPrompt` with the time `left` in place of a deadline, since two clocks need not agree. */
export type Posted = Omit<OpenPrompt, "deadline"> & { left: number | null };

export type ToExecutor =
  | { kind: "hail" }
  /** Void after `expires`, by the clock of the executor whose `term` it names. */
  | { kind: "call"; id: string; term: string | null; expires: number; call: Call };

export type FromExecutor =
  /** Sent when a tab starts executing, and in answer to a hail. `term` lasts until it stops. */
  | ({ kind: "beacon"; term: string; now: number } & Pick<Welcome, "words" | "rulesets">)
  | { kind: "resign"; term: string }
  | { kind: "heard"; id: string }
  | { kind: "result"; id: string; result: unknown }
  | { kind: "trouble"; id: string; text: Text }
  /** All that waits for the recipient. */
  | { kind: "waiting"; prompts: Posted[]; held: Held[]; advice: Text | null }
  | Extract<Change, { kind: "notice" | "appeal" }>
  | { kind: "reported"; action: string }
  | { kind: "applied"; outcome: string; revised: boolean };

export type Message = ToExecutor | FromExecutor;

/** The version of these messages. A tab that has not been reloaded since an update is ignored. */
const RELAY = 2;

/** Sends messages on the table's channel. A tab also hears itself, so one path serves all. */
export class Relay {
  constructor(
    private readonly table: Table,
    private readonly listener: (message: Message, sender: Person) => void,
  ) {
    table.onMessage((received, sender) => {
      const { relay, ...message } = (received ?? {}) as { relay?: unknown };
      if (relay === RELAY) listener(message as Message, sender);
    });
  }

  send(message: Message, to?: string[]): void {
    if (to?.length === 0) return;
    this.table.send({ relay: RELAY, ...message }, to);
    if (!to || to.includes(this.table.me.id)) this.sendHere(message);
  }

  sendHere(message: Message): void {
    queueMicrotask(() => this.listener(message, this.table.me));
  }

  sendToGms(message: Message): void {
    this.send(message, this.gms());
  }

  /** Lists the GMs who are online. */
  gms(): string[] {
    const { me } = this.table;
    return [...new Set([me, ...this.table.people()].filter(({ gm }) => gm).map(({ id }) => id))];
  }
}
