/** Draws how a row's tokens fight when Sidearm plays their turns: their tactics, and fleeing. */

import { html, nothing } from "lit-html";
import { type Conduct, storedTactics, TACTICS } from "../../contracts/sheets";
import type { Option } from "../controls/buttons";
import { checkbox, row as labelled, select } from "../controls/fields";
import { changeRow, type Roster, type Row } from "./rows";

const [USUAL] = TACTICS;

const tacticsOf = ({ conducts }: Row) => [...new Set(conducts.map((one) => one.tactics ?? USUAL))];

export function conductControls(roster: Roster, row: Row): unknown {
  const { t } = roster;
  const set = (conduct: Partial<Conduct>) => changeRow(roster, row, row.name, conduct);
  const [shown = "", ...others] = tacticsOf(row);
  const options = TACTICS.map(
    (id): Option<string> => ({ value: id, label: t(`roster.tactics_${id}`) }),
  );
  if (others.length > 0) options.unshift({ value: "", label: t("roster.differs") });
  const label = t("roster.tactics");
  const choose = (value: string) => set({ tactics: storedTactics(value) });
  const list = select({ name: "tactics", label }, options, others[0] ? "" : shown, choose);
  const flee = row.conducts.every(({ flees }) => flees);
  return html`<div class="sa-inline sa-options">
    ${labelled(label, list)}
    ${checkbox({ name: "flees", label: t("roster.flees") }, flee, (flees) => set({ flees }))}
  </div>`;
}

/** Says under a row's name what is not usual about it. */
export function conductNote({ t }: Roster, row: Row): unknown {
  const unusual = tacticsOf(row).filter((tactics) => tactics !== USUAL);
  const notes = unusual.map((tactics) => t(`rehearsal.tactics.${tactics}`));
  if (row.conducts.some(({ flees }) => flees)) notes.push(t("roster.flees_short"));
  return notes[0]
    ? html`<small class="sa-hint" data-conduct>${notes.join(" · ")}</small>`
    : nothing;
}
