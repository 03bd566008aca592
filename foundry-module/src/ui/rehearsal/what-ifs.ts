/** Other versions of the fight, side by side, and the form that adds one. */

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Figures, Kind } from "../../contracts/wire";
import { removeButton } from "../controls/buttons";
import { formList, submitButton } from "../controls/chooser";
import { entryOptions, row, submitted } from "../controls/fields";
import { percent } from "../fire/odds";
import { typeName } from "../sheet/guns";
import { chance, outcomeBar, swatch } from "./charts";
import { type ChosenWhatIf, MOST_OF_A_KIND } from "./plan";
import { DRAW_COLOR, type Report } from "./report";
import { RISKS, risk } from "./verdict";

export function comparison({ context, run, sides, versions, restart }: Report): unknown {
  const { t } = context;
  if (versions.length < 2) return nothing;
  const isOver = (column: number) => run.progress?.columns[column]?.figures.verdict === "over";
  const blank = (id: string, column: number) =>
    id === "difficulty" && isOver(column) ? t("rehearsal.band.over") : "–";
  const line = (id: string, label: unknown, cell: (figures: Figures) => unknown) =>
    html`<tr data-row=${id}>
      <th scope="row">${label}</th>
      ${versions.map(({ figures }, column) => html`<td>${figures ? cell(figures) : blank(id, column)}</td>`)}
    </tr>`;
  const removal = (name: string, index: number) => {
    const remove = () => {
      run.plan.whatIfs.splice(index, 1);
      restart();
    };
    return removeButton(context, "remove-what-if", name, remove);
  };
  const fate = ({ name, tokens: [id = ""] }: Kind) =>
    line(`risk-${id}`, name, ({ tokens: { [id]: token } }) =>
      token ? `${percent(token.down)} / ${percent(token.dead)}` : "–",
    );
  const characters = run.kinds.filter(({ player }) => player);
  const fates = html`<tbody>
    <tr><th scope="rowgroup" colspan=${versions.length + 1}>
      ${t("rehearsal.column.down")} / ${t("rehearsal.column.dead")}
    </th></tr>
    ${characters.map(fate)}
  </tbody>`;
  return html`<div class="sa-scrolls-sideways"><table class="sa-results sa-comparison">
    <thead><tr><td></td>${versions.map(
      ({ label }, index) =>
        html`<th scope="col">${label} ${index > 0 ? removal(label, index - 1) : nothing}</th>`,
    )}</tr></thead>
    <tbody>
      ${RISKS.map((key) => line(key, t(`rehearsal.column.${key}`), (f) => risk(context, f, key)))}
      <tr><td></td>${versions.map(({ figures }) => html`<td>${outcomeBar(figures, sides)}</td>`)}</tr>
      ${sides.map(({ id, name, color }) => line(id, [swatch(color), name], (f) => chance(f, id)))}
      ${line("draws", [swatch(DRAW_COLOR), t("rehearsal.draw")], (f) => percent(f.rounded.draws))}
      ${line("rounds", t("rehearsal.column.rounds"), (f) => context.tenths(f.rounds))}
    </tbody>
    ${characters.length > 0 ? fates : nothing}
  </table></div>`;
}

/** Draws a form about one kind. The players' foes are listed first, the most on top. */
export function kindForm(
  { context, run, sides }: Report,
  /** With `foes`, it lists only the foes that take part. */
  form: { id: string; inputs: unknown; button: string; label: string; foes?: boolean },
  use: (kind: Kind, typed: (name: string) => string) => void,
): TemplateResult {
  const ours = (kind: Kind) => Number(kind.side === sides[0]?.id);
  const fights = ({ tokens }: Kind) => tokens.some((token) => !(token in run.idle));
  const options = run.kinds
    .filter((kind) => (form.foes ? fights(kind) && !ours(kind) : kind.tokens.length > 0))
    .sort((a, b) => ours(a) - ours(b) || b.tokens.length - a.tokens.length)
    .map(({ name, tokens, weapons }) => {
      const arms = weapons.map((weapon) => typeName(context, weapon)).join(", ");
      return { value: tokens[0] ?? "", label: `${name} ×${tokens.length}${arms && ` (${arms})`}` };
    });
  const list = formList("kind", context.t("rehearsal.who"), options);
  const submit = submitted((typed) => {
    const kind = run.kinds.find(({ tokens }) => tokens.includes(typed("kind")));
    if (kind) use(kind, typed);
  });
  // The list is made anew when the kinds change, so that a place in it never means another kind.
  return html`<form class="sa-inline" data-form=${form.id} @submit=${submit}>
    ${keyed(JSON.stringify(options), list)}${form.inputs}
    ${submitButton(form.button, form.label)}
  </form>`;
}

export function whatIfForm(report: Report, add: (whatIf: ChosenWhatIf) => void): TemplateResult {
  const { t, client } = report.context;
  const weapons = entryOptions(report.context, client.world().catalog?.weapons ?? []);
  weapons.unshift({ value: "", label: t("rehearsal.same_weapons") });
  const count = html`<input type="number" name="count" min="0" max=${MOST_OF_A_KIND} />`;
  const list = formList("weapon", t("rehearsal.weapon"), weapons);
  const inputs = [row(t("rehearsal.how_many"), count), list];
  const form = { id: "what-if", inputs, button: "compare", label: t("rehearsal.compare") };
  return kindForm(report, form, (kind, typed) => {
    const count = typed("count") === "" ? null : Number(typed("count"));
    add({ kind, count, weapon: typed("weapon") || null });
  });
}
