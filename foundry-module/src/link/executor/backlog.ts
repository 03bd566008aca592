/** Keeps the turns, moves and changes that a paired tab has heard, until some tab resolves them. */

import type { Table, TableEvent } from "../../contracts/table";

/** A report expires after this long: the table has played on, and a reaction would surprise it. */
const FRESH_MS = 30_000;

export type HeardReport = TableEvent & { kind: "report"; heard: number };

export class Backlog {
  private readonly reports = new Map<string, HeardReport>();
  private readonly key: string;
  private readonly loaded = Date.now();
  private missed = 0;
  private wasRelieved = false;

  constructor(private readonly table: Table) {
    this.key = `sidearm.backlog.v1/${table.worldId}/${table.me.id}`;
    try {
      const kept: HeardReport[] = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
      for (const report of kept) this.reports.set(report.action.id, report);
    } catch {
      // Where the browser forbids storage, a report does not outlive a reload.
    }
  }

  /** Keeps a report, and returns it. Returns null for one that is known or needs no resolving. */
  hear(event: TableEvent & { kind: "report" }): HeardReport | null {
    const { paused, settings } = this.table.world();
    if (paused || !settings || this.reports.has(event.action.id)) return null;
    const report = { ...event, heard: Date.now() };
    this.expire();
    this.reports.set(event.action.id, report);
    this.save();
    return report;
  }

  resolved(action: string): void {
    this.missed = 0;
    if (this.reports.delete(action)) this.save();
  }

  /**
   * Notes that another tab is executing, so the reports stored before a reload were not missed.
   * They are kept, since that tab may reload too. A report that is sent twice counts once.
   */
  relieved(): void {
    this.wasRelieved = true;
    this.missed = 0;
    // A toggled status bears no mark, so this tab also hears those that Sidearm set, which the
    // other tab never reports. After a takeover, they must not be resolved in a turn that is past.
    for (const report of this.reports.values()) {
      const { do: verb, options } = report.action;
      if (verb === "changed" && options?.hp_before === undefined) report.clock = undefined;
    }
    this.save();
  }

  clear(): void {
    this.reports.clear();
    this.missed = 0;
    this.save();
  }

  /** Returns what a tab that has just gained the lease must resolve, and how much has expired. */
  handOver(): { reports: HeardReport[]; missed: number } {
    this.expire();
    this.save();
    const { missed } = this;
    this.missed = 0;
    return { reports: [...this.reports.values()], missed };
  }

  private expire(): void {
    for (const [id, { heard, clock, action }] of this.reports) {
      if (Date.now() - heard <= FRESH_MS) break;
      this.reports.delete(id);
      // A missed turn does no harm: the next action settles whatever came due.
      const handled = this.wasRelieved && heard < this.loaded;
      if (clock && action.do !== "turn" && !handled) this.missed += 1;
    }
  }

  private save(): void {
    try {
      sessionStorage.setItem(this.key, JSON.stringify([...this.reports.values()]));
    } catch {
      // The browser may forbid storage. Reports then do not outlive a reload.
    }
  }
}
