/** What the tabs of one world say to each other. */

import type {
  ActionRequest,
  ActionResult,
  Appeal,
  Given,
  OpenPrompt,
} from "../../contracts/client";
import type { Person, Table } from "../../contracts/table";
import type {
  ArmoryReply,
  Card,
  Catalog,
  Detail,
  Preview,
  Settings,
  Text,
  Welcome,
} from "../../contracts/wire";

export type Context = ReturnType<Table["context"]>;
export type Level = "info" | "warn" | "error";

export type Call =
  | { op: "preview"; order: ActionRequest; odds: boolean }
  | { op: "act"; order: ActionRequest; context: Context }
  | { op: "answer"; action: string; answers: Record<string, Given> }
  | { op: "appeal"; appeal: Appeal }
  | { op: "rule"; action: string; calls: Record<string, Given>; accept: boolean }
  | { op: "cancel"; action: string }
  | { op: "undo" | "amend"; scene: string; outcome: string; withLater: boolean; context: Context }
  | { op: "decide"; outcome: string; apply: boolean }
  | { op: "resume" }
  | { op: "detail"; outcome: string }
  | { op: "catalog"; settings: Settings }
  | { op: "armory"; ruleset: string; name: string; content: string };

interface Results {
  preview: Preview;
  detail: Detail;
  catalog: Catalog;
  armory: ArmoryReply;
}
export type Result<Op> = Op extends keyof Results ? Results[Op] : ActionResult;

/** An outcome that waits for the GM's word. */
export interface Held {
  outcome: string;
  card: Card | null;
  why?: Text;
}

/** An `OpenPrompt` on its way: two computers' clocks need not agree. */
export type Posted = Omit<OpenPrompt, "deadline"> & { left: number | null };

export type ToExecutor =
  | { kind: "hail" }
  /** Void after `expires`, by the clock of the executor whose `term` it names. */
  | { kind: "call"; id: string; term: string | null; expires: number; call: Call };

export type FromExecutor =
  /** A term is one spell of executing. It begins with this, which also answers a hail. */
  | ({ kind: "beacon"; term: string; now: number } & Pick<Welcome, "words" | "rulesets">)
  | { kind: "resign"; term: string }
  | { kind: "heard"; id: string }
  | { kind: "result"; id: string; result: unknown }
  | { kind: "trouble"; id: string; text: Text }
  /** All that waits for the recipient. */
  | { kind: "waiting"; prompts: Posted[]; held: Held[]; advice: Text | null }
  | { kind: "notice"; level: Level; text: Text }
  | { kind: "appeal"; from: string; appeal: Appeal }
  | { kind: "reported"; action: string }
  | { kind: "applied"; outcome: string };

export type Message = ToExecutor | FromExecutor;

/** Tabs whose relays differ, as after an update that one has not loaded, ignore each other. */
const RELAY = 1;

/** Like the table's own channel, but a tab also hears itself, so one path serves every user. */
export class Relay {
  constructor(
    private readonly table: Table,
    private readonly listener: (message: Message, sender: Person) => void,
  ) {
    table.onMessage((message, sender) => {
      if ((message as { relay?: unknown } | null)?.relay === RELAY) {
        listener(message as Message, sender);
      }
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

  /** The GMs who are online. */
  gms(): string[] {
    const { me } = this.table;
    return [...new Set([me, ...this.table.people()].filter(({ gm }) => gm).map(({ id }) => id))];
  }
}
