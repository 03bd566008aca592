/** The roster: every kind of token on the viewed scene, for the GM to prepare in one place. */

import { html, nothing } from "lit-html";
import type { ActorTools, Newcomer, Preparation } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button, section } from "../controls/buttons";
import { checkbox, submitted } from "../controls/fields";
import { Panel } from "../panel";
import { openRehearsal } from "../rehearsal/window";
import { ignoreSecondClick } from "../sheet/chooser";
import { EditLog } from "../sheet/edit-log";
import { actorTools } from "../sheet/guns";
import { isNeeded } from "./cells";
import { RowDetails } from "./details";
import { type Grid, rosterTable } from "./grid";
import { type Column, cellsOf, MOST_TOKENS, type Pasted, readPaste } from "./paste";
import { isUnarmed, lacks, type Row, rowsOf } from "./rows";
import { starters } from "./starters";

const ROLES = ["character", "foe"] as const;

export function openRoster(context: UiContext): void {
  const tools = actorTools(context);
  if (tools && context.client.isGm) new RosterWindow(context, tools).open();
}

class RosterWindow extends Panel {
  readonly #edits = new EditLog(this);
  #scene: string | null;
  #details: RowDetails | null = null;
  /** Pasted rows that wait for the GM to say what they are. */
  #strangers: Pasted["strangers"] = [];

  constructor(
    context: UiContext,
    private readonly tools: ActorTools,
  ) {
    super(context, { id: "roster", title: context.t("roster.title"), width: 1020 });
    this.#scene = context.host.scene();
  }

  protected override opened(): void {
    const { host, client } = this.context;
    const refresh = () => {
      if (host.scene() !== this.#scene) this.#details = null;
      this.#scene = host.scene();
      this.#details?.refresh();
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
        ${section(t("roster.add_heading"), this.#adding(scene, catalog))}
      </div>
      <footer class="sa-stack">${this.alerts()}${this.#waiting(scene)}${this.#edits.view()}</footer>
    `;
  }

  #grid(scene: string, catalog: Catalog): Grid {
    const { context } = this;
    const change = (row: Row, name: string, wanted: Preparation) =>
      this.#prepare(context.t("edit.changed", { name }), scene, [[row.id, wanted]]);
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

  #prepare(words: string, scene: string, changes: Pasted["changes"]): void {
    const toActor = this.#option("to_actor");
    this.#edits.make(words, () => this.tools.prepare(scene, changes, toActor));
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

  #paste(event: ClipboardEvent, scene: string, catalog: Catalog, rows: Row[]): void {
    const { t } = this.context;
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
      const { changes, strangers, skipped } = readPaste(this.context, catalog, grid, from, rows);
      const notes = skipped.length > 0 ? [t("roster.skipped", { names: skipped.join(", ") })] : [];
      const words = [t("roster.pasted", { count: changes.length + strangers.length }), ...notes];
      this.#strangers = strangers;
      this.failure = null;
      if (changes.length > 0) this.#prepare(words.join(" "), scene, changes);
      else this.#edits.report(words.join(" "));
    } catch (error) {
      this.fail(explain(this.context, error));
    }
  }

  #add(scene: string, newcomers: Newcomer[]): void {
    const names = newcomers.map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name));
    const words = this.context.t("edit.added", { name: names.join(", ") });
    this.#edits.make(words, () => this.tools.addTokens(scene, newcomers));
  }

  #waiting(scene: string): unknown {
    const { t } = this.context;
    const strangers = this.#strangers;
    if (strangers.length === 0) return nothing;
    const decide = (role: Newcomer["role"] | null) => () => {
      this.#strangers = [];
      if (role)
        this.#add(
          scene,
          strangers.map((one) => ({ ...one, role })),
        );
      this.draw();
    };
    const names = strangers.map(({ name }) => name).join(", ");
    return html`<div class="sa-note sa-warn sa-actions" data-strangers>
      <span>${t("roster.strangers", { names })}</span>
      ${ROLES.map((role) => button(`add-${role}s`, t(`roster.add_${role}s`), decide(role)))}
      ${button("discard", t("armory.discard"), decide(null), { kind: "quiet" })}
    </div>`;
  }

  #adding(scene: string, catalog: Catalog): unknown {
    const { t } = this.context;
    const ready = starters(this.context, this.tools, catalog);
    const add = submitted((typed, form) => {
      const starter = ready.find(({ value }) => value === typed("kind"));
      const name = typed("name") || starter?.name;
      if (!name) return this.fail(t("roster.needs_name"));
      const role = typed("kind") === "character" ? "character" : "foe";
      const count = role === "character" ? 1 : Number(typed("count"));
      this.#add(scene, [{ ...starter?.wanted, name, count, role, starter: !!starter }]);
      form.querySelector<HTMLInputElement>("[name=name]")?.setRangeText("", 0, 1000);
    });
    const options = [
      ...ready,
      ...ROLES.map((value) => ({ value, label: t(`roster.new_${value}`) })),
    ];
    return html`
      <form class="sa-inline" @submit=${add}>
        <select name="kind" aria-label=${t("roster.figures")}>
          ${options.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}
        </select>
        <input type="text" name="name" maxlength="200" autocomplete="off"
          aria-label=${t("roster.name")} placeholder=${t("roster.name")} />
        <label class="sa-row">
          <span>${t("roster.count")}</span>
          <input type="number" name="count" value="1" min="1" max=${MOST_TOKENS} required />
        </label>
        <button class="sa-button" data-do="add-tokens" @click=${ignoreSecondClick}>${t("roster.add")}</button>
      </form>
      <input type="text" name="paste" autocomplete="off" aria-label=${t("roster.paste")}
        placeholder=${t("roster.paste")} />
      ${catalog.foes?.length ? html`<p class="sa-hint">${t("roster.starter_hint")}</p>` : nothing}
    `;
  }
}
