/** Draws how a row's tokens fight when Sidearm plays their turns: their tactics, and fleeing. */

import { html, nothing } from "lit-html";
import { type Conduct, TACTICS } from "../../contracts/sheets";
import { checkbox, row as labelled, select } from "../controls/fields";
import { changeRow, type Roster, type Row } from "./rows";

const [USUAL, ...UNUSUAL] = TACTICS;

const tacticsOf = ({ conducts }: Row) => [...new Set(conducts.map((one) => one.tactics ?? USUAL))];

export function conductControls(roster: Roster, row: Row): unknown {
  const { t } = roster;
  const set = (conduct: Partial<Conduct>) => changeRow(roster, row, row.name, conduct);
  const [shown = "", ...others] = tacticsOf(row);
  const options = TACTICS.map((value) => ({ value, label: t(`roster.tactics_${value}`) }));
  const mixed = others.length > 0 ? [{ value: "", label: t("roster.differs") }] : [];
  const label = t("roster.tactics");
  // The usual tactics are stored as none, so that a rehearsal's own option reaches the token.
  const choose = (value: string) => set({ tactics: UNUSUAL.find((one) => one === value) ?? null });
  const list = select(
    { name: "tactics", label },
    [...mixed, ...options],
    mixed[0] ? "" : shown,
    choose,
  );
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
