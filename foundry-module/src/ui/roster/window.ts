/** Shows every kind of token on the viewed scene, for the GM to prepare in one place. */

import { html } from "lit-html";
import type { ActorTools } from "../../contracts/sheets";
import { explain, type UiContext } from "../context";
import { button, section } from "../controls/buttons";
import { checkbox } from "../controls/fields";
import { note } from "../controls/notes";
import { EditLog } from "../edit-log";
import { problem } from "../i18n";
import { Panel } from "../panel";
import { openRehearsal } from "../rehearsal/window";
import { noRuleset } from "../settings/setup";
import { checkStatLine, STAT_LINE, StatLines } from "../sheet/stat-line";
import { Additions, adding } from "./additions";
import { counting } from "./corrections";
import { RowDetails } from "./details";
import { rosterTable } from "./grid";
import { type Pasted, readPaste } from "./paste";
import { isNeeded, isUnarmed, lacks, type Roster, type Row, rowsOf } from "./rows";

export function openRoster(context: UiContext): void {
  const { tools, client } = context;
  if (tools && client.isGm) new RosterWindow(context, tools).open();
}

type Preference = "to_actor" | "all_numbers";

class RosterWindow extends Panel {
  readonly #edits = new EditLog(this);
  readonly #additions = new Additions();
  readonly #statLines = new StatLines();
  #details: RowDetails | null = null;

  constructor(
    context: UiContext,
    private readonly tools: ActorTools,
  ) {
    super(context, { id: "roster", title: context.t("roster.title"), width: 1100 });
  }

  protected override opened(): void {
    this.follow(() => {
      if (this.#details?.scene !== this.context.host.scene()) this.#details = null;
      this.#details?.preview.refresh();
      this.draw();
    });
  }

  /** Reads a choice of the GM's own, which is kept from one evening to the next. */
  #option(key: Preference): boolean {
    return (this.context.host.recall(`roster-${key}`) ?? key === "to_actor") === true;
  }

  protected view(): unknown {
    const { context, tools } = this;
    const { t, client, host } = context;
    const [{ catalog }, scene] = [client.world(), host.scene()];
    if (!catalog) return noRuleset(context);
    if (!scene) return note(t("roster.no_scene"));
    const all = catalog.sheet.filter(({ key }) => key !== STAT_LINE);
    const fields = this.#option("all_numbers") ? all : all.filter(isNeeded);
    const roster: Roster = {
      ...this.#edits.editor(catalog),
      tools,
      scene,
      rows: rowsOf(context, tools, scene),
      columns: [...fields, "weapons", "side"],
      statLines: this.#statLines,
      preparing: (changes) => [
        tools.prepare.bind(tools, scene, changes, this.#option("to_actor")),
        counting(roster, ({ id }) => new Map(changes).get(id)?.counts),
      ],
    };
    return html`
      <div class="sa-stack sa-roomy" @paste=${(event: ClipboardEvent) => this.#paste(roster, event)}>
        ${roster.rows.length > 0 ? this.#table(roster) : note(t("roster.empty"))}
        ${blindTokens(roster)}
        ${section(t("roster.add_heading"), this.#additions.form(roster))}
      </div>
      <footer class="sa-stack">${this.alerts()}${this.#additions.questions(roster)}${this.#edits.view()}</footer>
    `;
  }

  #table(roster: Roster): unknown {
    const { t, host, scene } = roster;
    const toggle = (row: Row) => {
      this.#details = this.#details?.kind === row.id ? null : new RowDetails(this, scene, row);
      this.draw();
    };
    const option = (key: Preference) =>
      checkbox({ name: key, label: t(`roster.${key}`) }, this.#option(key), (on) => {
        host.keep(`roster-${key}`, on);
        this.draw();
      });
    return html`${rosterTable(roster, this.#details, toggle)}
      <div class="sa-spread">
        ${summary(roster)}
        <span class="sa-inline sa-options">
          ${option("all_numbers")}${option("to_actor")}
          ${button("rehearsal", t("rehearsal.open"), () => openRehearsal(this.context))}
        </span>
      </div>`;
  }

  async #paste(roster: Roster, event: ClipboardEvent): Promise<void> {
    try {
      const pasted = readPaste(roster, event);
      if (!pasted) return;
      await checkStatLines(roster, pasted);
      this.#take(roster, pasted);
    } catch (error) {
      this.fail(explain(roster, error));
    }
  }

  #take(roster: Roster, { changes, strangers, copies, uncounted, skipped }: Pasted): void {
    const { t, edits } = roster;
    const about = (key: "roster.skipped" | "roster.count_kept", names: string[]) =>
      names.length > 0 ? [t(key, { names: names.join(", ") })] : [];
    const notes = [...about("roster.skipped", skipped), ...about("roster.count_kept", uncounted)];
    const pasted = t("roster.pasted", { count: changes.length + strangers.length });
    const prepare = roster.preparing(changes);
    this.clearFailure();
    this.#additions.propose(roster, strangers);
    if (copies.length > 0) {
      // Copies are added first, so that they get their row's new figures too.
      const [added, add] = adding(roster, copies);
      edits.make(`${pasted} ${added}`, [...add, ...prepare], notes.join(" "));
    } else if (changes.length > 0) edits.make(pasted, prepare, notes.join(" "));
    else edits.report([pasted, ...notes].join(" "));
  }
}

/** Has the rules read each pasted stat line. The error for one that they cannot names its row. */
async function checkStatLines(roster: Roster, { changes, strangers }: Pasted): Promise<void> {
  const nameOf = (kind: string) => roster.rows.find(({ id }) => id === kind)?.name ?? "";
  const rows = changes.map(([kind, { values }]) => ({ name: nameOf(kind), values }));
  for (const { name, values } of [...rows, ...strangers]) {
    await checkStatLine(roster, values).catch((error) => {
      throw problem("roster.in_row", { name, cause: explain(roster, error) });
    });
  }
}

/** Says how many numbers are missing, and which rows have no weapon. */
function summary(roster: Roster): unknown {
  const { t, catalog, rows } = roster;
  const count = rows.flatMap((row) => catalog.sheet.filter((field) => lacks(row, field))).length;
  const unarmed = rows.filter((row) => isUnarmed(roster, row)).map(({ name }) => name);
  const parts = [
    count > 0 ? t("roster.missing", { count }) : [],
    unarmed.length > 0 ? t("roster.without_weapon", { names: unarmed.join(", ") }) : [],
  ].flat();
  return html`<span class="sa-hint" data-summary ?data-missing=${parts.length > 0}>
    ${parts.join(" ") || t("roster.complete")}
  </span>`;
}

function blindTokens({ t, tools, edits, scene }: Roster): unknown {
  return tools.blindTokens(scene).map(({ cause, names }) => {
    const mend = () => edits.change(names.join(", "), () => tools.mendSight(scene, cause));
    return html`<div class="sa-note sa-warn sa-actions" data-blind=${cause}>
      <span>${t(`roster.blind.${cause}`, { names: names.join(", ") })}</span>
      ${button(`mend-${cause}`, t(`roster.mend.${cause}`), mend)}
    </div>`;
  });
}
