/** Other versions of the fight, side by side, and the form that adds one. */

import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Figures, Kind } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";
import { percent } from "../fire/odds";
import { ignoreSecondClick } from "../sheet/chooser";
import { chance, outcomeBar, swatch, tenths } from "./charts";
import { MOST_OF_A_KIND, type WhatIf } from "./plan";
import { DRAW_COLOR, type Report, weaponName } from "./report";

/** Draws the versions side by side. `remove` is given a what-if's place among the what-ifs. */
export function comparison(report: Report, remove: (index: number) => void): unknown {
  const { context, sides, versions, kinds } = report;
  const { t } = context;
  if (versions.length < 2) return nothing;
  const row = (id: string, label: unknown, cell: (figures: Figures) => unknown) =>
    html`<tr data-row=${id}>
      <th scope="row">${label}</th>
      ${versions.map(({ figures }) => html`<td>${figures ? cell(figures) : "–"}</td>`)}
    </tr>`;
  const removal = (label: string, index: number) =>
    button("remove-what-if", "×", () => remove(index), {
      kind: "quiet",
      name: t("common.remove", { name: label }),
    });
  const risk = ({ name, tokens: [id = ""] }: Kind) =>
    row(`risk-${id}`, name, ({ tokens: { [id]: token } }) =>
      token ? `${percent(token.down)} / ${percent(token.dead)}` : "–",
    );
  const characters = kinds.filter(({ player }) => player);
  const risks = html`<tbody>
    <tr><th scope="rowgroup" colspan=${versions.length + 1}>
      ${t("rehearsal.column.down")} / ${t("rehearsal.column.dead")}
    </th></tr>
    ${characters.map(risk)}
  </tbody>`;
  return html`<table class="sa-results sa-comparison">
    <thead><tr><td></td>${versions.map(
      ({ label }, index) =>
        html`<th scope="col">
          <span class="sa-version">${label}${index > 0 ? removal(label, index - 1) : nothing}</span>
        </th>`,
    )}</tr></thead>
    <tbody>
      <tr><td></td>${versions.map(({ figures }) => html`<td>${outcomeBar(figures, sides)}</td>`)}</tr>
      ${sides.map(({ id, name, color }) => row(id, [swatch(color), name], (f) => chance(f, id)))}
      ${row("draws", [swatch(DRAW_COLOR), t("rehearsal.draw")], (f) => percent(f.rounded.draws))}
      ${row("rounds", t("rehearsal.column.rounds"), (f) => tenths(context, f.rounds))}
    </tbody>
    ${characters.length > 0 ? risks : nothing}
  </table>`;
}

/** Lists the kinds by token id: the players' opponents first, the most numerous at the top. */
export function kindSelect({ context, kinds, sides }: Report): unknown {
  const ours = (kind: Kind) => Number(kind.side === sides[0]?.id);
  const options = kinds
    .filter(({ tokens }) => tokens.length > 0)
    .sort((a, b) => ours(a) - ours(b) || b.tokens.length - a.tokens.length)
    .map((kind) => {
      const weapons = kind.weapons.map((weapon) => weaponName(context, weapon)).join(", ");
      const label = `${kind.name} ×${kind.tokens.length}${weapons && ` (${weapons})`}`;
      return { value: kind.tokens[0], label };
    });
  // It is made anew when the kinds change, so that its place never means another kind.
  return keyed(
    JSON.stringify(options),
    html`<select name="kind" aria-label=${context.t("rehearsal.who")}>
      ${options.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}
    </select>`,
  );
}

export function chosenKind({ kinds }: Report, token: string): Kind | undefined {
  return kinds.find(({ tokens }) => tokens.includes(token));
}

export function whatIfForm(report: Report, add: (whatIf: WhatIf) => void): TemplateResult {
  const { t, say, client } = report.context;
  const weapons = client.world().catalog?.weapons ?? [];
  const submit = submitted((typed) => {
    const kind = chosenKind(report, typed("kind"));
    const count = typed("count") === "" ? null : Number(typed("count"));
    if (kind) add({ kind, count, weapon: typed("weapon") || null });
  });
  return html`<form class="sa-inline" data-form="what-if" @submit=${submit}>
    ${kindSelect(report)}
    <label class="sa-row">
      <span>${t("rehearsal.how_many")}</span>
      <input type="number" name="count" min="0" max=${MOST_OF_A_KIND} />
    </label>
    <select name="weapon" aria-label=${t("rehearsal.weapon")}>
      <option value="">${t("rehearsal.same_weapons")}</option>
      ${weapons.map(({ id, label }) => html`<option value=${id}>${say(label)}</option>`)}
    </select>
    <button class="sa-button" data-do="compare" @click=${ignoreSecondClick}>${t("rehearsal.compare")}</button>
  </form>`;
}
