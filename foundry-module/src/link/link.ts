/** One tab's link to the table. Every tab listens to the executing tab, and a GM's may become it. */

import { type Change, type LinkStatus, type OpenPrompt, SidearmError } from "../contracts/client";
import { Queue } from "../contracts/queue";
import type { Person, Table, TableEvent } from "../contracts/table";
import type { Text, Welcome } from "../contracts/wire";
import { Connection } from "./bridge/connection";
import type { Lease } from "./bridge/lease";
import { text } from "./errors";
import { Backlog } from "./executor/backlog";
import { Executor } from "./executor/executor";
import { Caller, PATIENCE_MS } from "./tabs/caller";
import { type FromExecutor, type Message, Relay } from "./tabs/messages";

export class Link {
  readonly listeners = new Set<(change: Change) => void>();
  readonly connection: Connection;
  readonly caller: Caller;
  prompts: OpenPrompt[] = [];

  private readonly relay: Relay;
  private readonly backlog: Backlog;
  /** The table's one queue outlives a lease, so a write in flight ends before the next begins. */
  private readonly queue = new Queue();
  private executor: Executor | null = null;
  private beacon: Pick<Welcome, "words" | "rulesets"> = { words: {}, rulesets: [] };
  private held: string[] = [];
  private executorsAdvice: Text | null = null;
  /** True just after loading, when the executing tab may simply not have answered yet. */
  private searching = true;
  private shownStatus = "";

  constructor(
    private readonly table: Table,
    private readonly onLanded: (outcome: string) => void,
  ) {
    const changed = () => this.statusChanged();
    this.relay = new Relay(table, (message, sender) => this.hear(message, sender));
    this.backlog = new Backlog(table);
    this.connection = new Connection(table, changed, (...leased) => this.execute(...leased));
    this.caller = new Caller(this.relay, {
      changed,
      executing: () => this.executor !== null,
      absence: () => new SidearmError(this.absence().advice),
    });
    table.onEvent((event) => this.onTableEvent(event));
    this.connection.sync();
    this.caller.hail();
    setTimeout(() => {
      this.searching = false;
      this.statusChanged();
    }, PATIENCE_MS);
  }

  /** Returns the bridge's words and rulesets, from this tab's connection or the executing tab's. */
  bridge(): Pick<Welcome, "words" | "rulesets"> {
    return (this.connection.state === "connected" && this.connection.welcome) || this.beacon;
  }

  words(): Welcome["words"] {
    const words = { ...this.bridge().words };
    for (const [language, few] of Object.entries(this.connection.refusalWords)) {
      words[language] = { ...words[language], ...few };
    }
    return words;
  }

  status(): LinkStatus {
    const { paused, settings } = this.table.world();
    const executing = this.executor !== null;
    if (executing || this.caller.executor) {
      const advice = this.executorsAdvice ?? (settings ? null : text("no_ruleset"));
      return { state: paused ? "paused" : "ready", executing, advice };
    }
    const { state, advice } = this.absence();
    if (paused && state !== "unpaired") return { state: "paused", executing, advice: null };
    return { state, executing, advice: state === "connecting" ? null : advice };
  }

  /** Returns the error to give at once if no tab could be executing, or else null. */
  unavailableReason(): SidearmError | null {
    const possible = this.table.world().bridge && this.relay.gms().length;
    return possible || this.executor ? null : new SidearmError(this.absence().advice);
  }

  /** Says why no tab is executing. */
  private absence(): { state: LinkStatus["state"]; advice: Text } {
    const { me } = this.table;
    const { state, advice } = this.connection;
    const looking = this.searching ? "connecting" : "down";
    if (advice) return { state: state === "unpaired" ? state : "down", advice };
    if (state === "connecting") return { state, advice: text("still_connecting") };
    if (state === "connected") return { state: looking, advice: text("lease_elsewhere") };
    if (me.gm) return { state: "unpaired", advice: text("pair_first") };
    if (!this.table.world().bridge) return { state: "unpaired", advice: text("gm_must_pair") };
    if (!this.relay.gms().length) return { state: "down", advice: text("no_gm") };
    return { state: looking, advice: text("no_bridge") };
  }

  private execute(lease: Lease, welcome: Welcome): void {
    const executor = new Executor(this.table, lease, this.relay, this.queue, welcome);
    this.executor = executor;
    lease.onEnd = () => {
      this.executor = null;
      this.searching = false;
      executor.end();
    };
    executor.begin(this.backlog.handOver());
  }

  private hear(message: Message, sender: Person): void {
    if (message.kind === "hail" || message.kind === "call") {
      if (this.executor) this.executor.hear(message, sender);
      else this.connection.hurry();
    } else if (sender.gm) {
      this.hearExecutor(message);
      this.caller.hear(message, sender.id);
    }
  }

  private hearExecutor(message: FromExecutor): void {
    switch (message.kind) {
      case "beacon":
        this.beacon = message;
        this.searching = false;
        if (!this.executor) this.backlog.relieved();
        break;
      case "waiting":
        this.show(message);
        break;
      case "notice":
      case "appeal":
        this.emit(message);
        break;
      case "reported":
        this.backlog.resolved(message.action);
        break;
      case "applied":
        this.onLanded(message.outcome);
        this.emit({ kind: "applied", revised: message.revised });
    }
  }

  private show({ prompts, held, advice }: FromExecutor & { kind: "waiting" }): void {
    const [hadPrompts, before] = [this.prompts.length > 0, this.held];
    this.prompts = prompts.map(({ left, ...prompt }) => ({
      ...prompt,
      deadline: left === null ? null : Date.now() + left,
    }));
    this.held = held.map(({ outcome }) => outcome);
    this.executorsAdvice = advice;
    if (hadPrompts || prompts.length) this.emit({ kind: "prompts" });
    for (const outcome of before) {
      if (!this.held.includes(outcome)) this.emit({ kind: "decided", outcome });
    }
    for (const one of held) if (!before.includes(one.outcome)) this.emit({ kind: "stale", ...one });
    this.statusChanged();
  }

  private onTableEvent(event: TableEvent): void {
    switch (event.kind) {
      case "report": {
        const paired = this.connection.state !== "unpaired";
        const report = paired ? this.backlog.hear(event) : null;
        if (!this.executor && this.caller.executor) this.backlog.relieved();
        if (report && this.executor) this.executor.report(report);
        else if (report) this.connection.hurry();
        break;
      }
      case "disturbed":
      case "combat-ended":
        // No open action may go on waiting for what is gone.
        this.executor?.reopen(({ scene }) => scene === event.scene);
        if (event.kind === "combat-ended" && !this.table.world().paused) this.emit(event);
        break;
      case "people":
        this.peopleChanged();
        break;
      case "world":
        this.worldChanged();
    }
  }

  private peopleChanged(): void {
    const { executor } = this.caller;
    if (executor && !this.relay.gms().includes(executor.user)) this.caller.lose();
    // A question follows its token's owners as they come and go.
    this.executor?.prompts.publish();
    if (!this.caller.executor) this.caller.hail();
    this.statusChanged();
  }

  private worldChanged(): void {
    const { paused, settings, catalog } = this.table.world();
    if (paused) this.backlog.clear();
    this.connection.sync();
    if (settings?.ruleset !== catalog?.id) this.executor?.refreshCatalog();
    this.emit({ kind: "world" });
    this.statusChanged();
  }

  private statusChanged(): void {
    const status = JSON.stringify(this.status());
    if (status === this.shownStatus) return;
    this.shownStatus = status;
    this.emit({ kind: "status" });
  }

  /** Tells the listeners. One that throws must not stop an outcome halfway. */
  private emit(change: Change): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(change);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
