/** Draws a creature's stat line: as it was typed, or as the bridge works it out from the actor. */

import { html, nothing } from "lit-html";
import type { SheetView, Values } from "../../contracts/sheets";
import type { Catalog, StatLine, Token } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { quietButton } from "../controls/buttons";
import { textInput } from "../controls/fields";
import type { Editor } from "../edit-log";

/** The key of the sheet's field, in a ruleset that reads stat lines. */
export const STAT_LINE = "stat_line";

export const statLineField = ({ sheet }: Catalog) => sheet.find(({ key }) => key === STAT_LINE);

const typedOn = ({ values }: SheetView): string => String(values[STAT_LINE]?.value ?? "");

/** Whether it has weapons besides the guns on its sheet. */
export const hasStatLine = (view: SheetView): boolean => Boolean(typedOn(view) || view.hostItems);

export const isArmed = (view: SheetView): boolean =>
  view.data.weapons.length > 0 || hasStatLine(view);

function ask({ client }: UiContext, sheet: Token["sheet"], host_items?: Token["host_items"]) {
  const token = { id: "creature", x: 0, y: 0, sheet, host_items: host_items ?? null };
  const ruleset = client.world().settings?.ruleset ?? "";
  return client.ask({ type: "get_stat_line", ruleset, token });
}

/** Has the rules read any stat line among these values, and rejects if they cannot. */
export async function checkStatLine(context: UiContext, values: Values = {}): Promise<void> {
  const line = values[STAT_LINE];
  if (line) await ask(context, { [STAT_LINE]: line });
}

/** Gives the words of whatever `check` throws, or null. */
export const problemIn = (context: UiContext, check: () => Promise<unknown>) =>
  check().then(
    () => null,
    (error) => explain(context, error),
  );

/** Keeps one window's answers from the bridge. */
export class StatLines {
  /** By the numbers that were sent. A text is an error, and null an answer that is awaited. */
  readonly #known = new Map<string, StatLine | string | null>();

  #of(editor: Editor, view: SheetView): StatLine | string | null {
    if (editor.client.status().state !== "ready") this.#known.clear();
    if (editor.client.status().state !== "ready" || !hasStatLine(view)) return null;
    const numbers = editor.catalog.sheet.flatMap(({ key, resource }) => {
      const value = view.values[key]?.value ?? null;
      return resource || value === null ? [] : [[key, value] as const];
    });
    const key = JSON.stringify([numbers, view.hostItems]);
    if (!this.#known.has(key)) {
      this.#known.set(key, null);
      void ask(editor, Object.fromEntries(numbers), view.hostItems)
        .then(({ line }) => line)
        .catch((error) => explain(editor, error))
        .then((answer) => this.#known.set(key, answer) && editor.surface.draw());
    }
    return this.#known.get(key) ?? null;
  }

  /** Draws the GM's box for one sheet, or for a row's. `set` is given null to go back to the actor. */
  view(editor: Editor, views: SheetView[], set: (line: string | null) => unknown): unknown {
    const { t, say, client, catalog } = editor;
    const [field, [first]] = [statLineField(catalog), views];
    if (!field || !first || !client.isGm) return nothing;
    const [typed, answer, name] = [typedOn(first), this.#of(editor, first), say(field.label)];
    const { routines = [], notes = [] } = (typeof answer !== "string" && answer) || {};
    const workedOut = typed ? "" : routines.join(` ${t("stat_line.or")} `);
    const problem = (line: string) =>
      problemIn(editor, () => checkStatLine(editor, { [STAT_LINE]: line.trim() }));
    const traits = { name: STAT_LINE, label: name, placeholder: t("stat_line.example"), problem };
    const mark = html`<span class="sa-chip" data-worked-out title=${t("stat_line.worked_out_hint")}>
      ≈ ${t("stat_line.worked_out")}
    </span>`;
    const differs = views.some((view) => typedOn(view) !== typed);
    const reset = () => set(null);
    return html`<div class="sa-stack sa-stat-line" data-stat-line>
      <label class="sa-inline">
        <span class="sa-hint">${name}</span>
        ${textInput(traits, typed || workedOut, (line) => set(line || null))}
        ${differs ? html`<span title=${t("roster.differs")}>≠</span>` : nothing}
        ${workedOut ? mark : nothing}
        ${typed ? quietButton("reset-stat-line", "↺", reset, { name: t("sheet.reset", { name }) }) : nothing}
      </label>
      ${typeof answer === "string" ? html`<span class="sa-hint" data-missing>${answer}</span>` : nothing}
      ${notes.map((note) => html`<span class="sa-hint" data-passed-over>${say(note)}</span>`)}
    </div>`;
  }
}
