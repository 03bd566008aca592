/** The roster: every kind of token on the viewed scene, for the GM to prepare in one place. */

import { html } from "lit-html";
import type { ActorTools, Edit, Preparation } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button, section } from "../controls/buttons";
import { checkbox } from "../controls/fields";
import { Panel } from "../panel";
import { openRehearsal } from "../rehearsal/window";
import { EditLog } from "../sheet/edit-log";
import { actorTools } from "../sheet/guns";
import { Additions } from "./additions";
import { isNeeded } from "./cells";
import { RowDetails } from "./details";
import { type Grid, rosterTable } from "./grid";
import { type Column, cellsOf, type Pasted, readPaste } from "./paste";
import { isUnarmed, lacks, type Row, rowsOf } from "./rows";
import { starters } from "./starters";

export function openRoster(context: UiContext): void {
  const tools = actorTools(context);
  if (tools && context.client.isGm) new RosterWindow(context, tools).open();
}

class RosterWindow extends Panel {
  readonly #edits = new EditLog(this);
  #scene: string | null;
  #details: RowDetails | null = null;
  readonly #additions: Additions;

  constructor(
    context: UiContext,
    private readonly tools: ActorTools,
  ) {
    super(context, { id: "roster", title: context.t("roster.title"), width: 1020 });
    this.#scene = context.host.scene();
    this.#additions = new Additions(this, this.#edits, tools);
  }

  protected override opened(): void {
    const { host, client } = this.context;
    const refresh = () => {
      if (host.scene() !== this.#scene) this.#details = null;
      this.#scene = host.scene();
      this.#details?.preview.refresh();
      this.draw();
    };
    this.onClose(host.onChange(refresh));
    this.onClose(client.subscribe(refresh));
  }

  /** A choice of the GM's own, which is kept from one evening to the next. */
  #option(key: "to_actor" | "all_numbers"): boolean {
    return (this.context.host.recall(`roster-${key}`) ?? key === "to_actor") === true;
  }

  #columns({ sheet }: Catalog): Column[] {
    const shown = this.#option("all_numbers") ? sheet : sheet.filter(isNeeded);
    return [...shown, "weapons", "side"];
  }

  protected view(): unknown {
    const { t, client, host, openSettings } = this.context;
    const { catalog } = client.world();
    const scene = this.#scene;
    if (!catalog) {
      return html`<p class="sa-note">${t("sheet.no_ruleset")}</p>
        ${button("setup", t("setup.title"), openSettings)}`;
    }
    if (!scene) return html`<p class="sa-note">${t("roster.no_scene")}</p>`;
    const rows = rowsOf(this.context, this.tools, scene);
    const option = (key: "to_actor" | "all_numbers") =>
      checkbox({ name: key, label: t(`roster.${key}`) }, this.#option(key), (on) => {
        host.keep(`roster-${key}`, on);
        this.draw();
      });
    const table = html`${rosterTable(this.#grid(scene, catalog), rows)}
      <div class="sa-spread">
        ${this.#missing(rows, catalog)}
        <span class="sa-inline sa-options">
          ${option("all_numbers")}${option("to_actor")}
          ${button("rehearsal", t("rehearsal.open"), () => openRehearsal(this.context))}
        </span>
      </div>`;
    return html`
      <div class="sa-stack sa-roomy"
        @paste=${(event: ClipboardEvent) => this.#paste(event, scene, catalog, rows)}>
        ${rows.length > 0 ? table : html`<p class="sa-note">${t("roster.empty")}</p>`}
        ${this.#blindTokens(scene)}
        ${section(t("roster.add_heading"), this.#additions.form(scene, catalog))}
      </div>
      <footer class="sa-stack">${this.alerts()}${this.#additions.questions(scene)}${this.#edits.view()}</footer>
    `;
  }

  #grid(scene: string, catalog: Catalog): Grid {
    const { context } = this;
    const change = (row: Row, name: string, wanted: Preparation) =>
      this.#edits.make(
        context.t("edit.changed", { name }),
        this.#preparing(scene, [[row.id, wanted]]),
      );
    return {
      context,
      catalog,
      columns: this.#columns(catalog),
      change,
      details: (row) =>
        this.#details?.kind === row.id
          ? this.#details.view(row, catalog, starters(context, this.tools, catalog), (wanted) =>
              change(row, row.name, wanted),
            )
          : null,
      toggle: ({ id, tokens: [first = ""] }) => {
        const open = this.#details?.kind === id;
        this.#details = open ? null : new RowDetails(this, this.#edits, scene, id, first);
        this.draw();
      },
    };
  }

  #preparing(scene: string, changes: Pasted["changes"]): () => Promise<Edit> {
    const toActor = this.#option("to_actor");
    return () => this.tools.prepare(scene, changes, toActor);
  }

  #missing(rows: Row[], { sheet }: Catalog): unknown {
    const { t } = this.context;
    const numbers = rows.flatMap((row) => sheet.filter((field) => lacks(row, field))).length;
    const unarmed = rows.filter(isUnarmed).map(({ name }) => name);
    const parts = [
      numbers > 0 ? t("roster.missing", { count: numbers }) : [],
      unarmed.length > 0 ? t("roster.without_weapon", { names: unarmed.join(", ") }) : [],
    ].flat();
    return html`<span class="sa-hint" data-summary ?data-missing=${parts.length > 0}>
      ${parts.join(" ") || t("roster.complete")}
    </span>`;
  }

  #blindTokens(scene: string): unknown {
    const { t } = this.context;
    return this.tools.blindTokens(scene).map(({ cause, names }) => {
      const words = t("edit.changed", { name: names.join(", ") });
      const mend = () => this.#edits.make(words, () => this.tools.mendSight(scene, cause));
      return html`<div class="sa-note sa-warn sa-actions" data-blind=${cause}>
        <span>${t(`roster.blind.${cause}`, { names: names.join(", ") })}</span>
        ${button(`mend-${cause}`, t(`roster.mend.${cause}`), mend)}
      </div>`;
    });
  }

  #paste(event: ClipboardEvent, scene: string, catalog: Catalog, rows: Row[]): void {
    const target = event.target as HTMLElement;
    const grid = cellsOf(event.clipboardData?.getData("text/plain") ?? "");
    const cell = target.closest<HTMLElement>("td[data-column]");
    // One cell goes into the box that has the focus, as it would anywhere.
    if (grid.flat().length < 2 && !target.matches("[name=paste]")) return;
    event.preventDefault();
    const columns = this.#columns(catalog);
    const top = rows.findIndex(({ id }) => id === cell?.closest("tr")?.dataset.kind);
    const from = cell
      ? { rows: rows.slice(top), columns: columns.slice(Number(cell.dataset.column)) }
      : { rows, columns: ["name" as const, ...columns] };
    try {
      this.#takePasted(scene, readPaste(this.context, catalog, grid, from, rows));
    } catch (error) {
      this.fail(explain(this.context, error));
    }
  }

  #takePasted(scene: string, { changes, strangers, copies, uncounted, skipped }: Pasted): void {
    const { t } = this.context;
    const note = (key: "roster.skipped" | "roster.count_kept", names: string[]) =>
      names.length > 0 ? [t(key, { names: names.join(", ") })] : [];
    const notes = [...note("roster.skipped", skipped), ...note("roster.count_kept", uncounted)];
    const pasted = t("roster.pasted", { count: changes.length + strangers.length });
    const prepare = this.#preparing(scene, changes);
    this.failure = null;
    this.#additions.propose(scene, strangers);
    if (copies.length > 0) {
      // They are added first, so that they get their row's new figures too.
      const [added, add] = this.#additions.adding(scene, copies);
      this.#edits.make(`${pasted} ${added}`, [add, prepare], notes.join(" "));
    } else if (changes.length > 0) this.#edits.make(pasted, prepare, notes.join(" "));
    else this.#edits.report([pasted, ...notes].join(" "));
  }
}
