/** How the fights are fought. */

import { html, type TemplateResult } from "lit-html";
import { TACTICS } from "../../contracts/sheets";
import { segments } from "../controls/buttons";
import { checkbox, numberInput, row } from "../controls/fields";
import { hint } from "../controls/notes";
import type { Report } from "./report";

/** The bridge's limits. */
const MOST = { fights: 5000, rounds: 100 };

export function optionsForm({ context: { t }, run: { plan }, restart }: Report): TemplateResult {
  const { options } = plan;
  const choose = (changes: Partial<typeof options>) => {
    plan.choose(changes);
    restart();
  };
  const amount = (name: keyof typeof MOST) => {
    const label = t(`rehearsal.option.${name}`);
    const traits = { name, label, minimum: 1, maximum: MOST[name] };
    const change = (value: number | null) => value !== null && choose({ [name]: value });
    return row(label, numberInput(traits, options[name], change));
  };
  const label = t("rehearsal.option.tactics");
  const choices = TACTICS.map((value) => ({ value, label: t(`rehearsal.tactics.${value}`) }));
  const shuffling = { name: "shuffle", label: t("rehearsal.option.shuffle") };
  return html`<div class="sa-stack">
    <div class="sa-row">
      <span>${label}</span>
      ${segments(label, choices, options.tactics, (tactics) => choose({ tactics }))}
    </div>
    ${hint(t(`rehearsal.plays.${options.tactics}`))}
    ${amount("rounds")}${amount("fights")}
    ${checkbox(shuffling, options.shuffle, (shuffle) => choose({ shuffle }))}
  </div>`;
}
