/** Chooses one rehearsed fight, to watch or to save. */

import { html, nothing } from "lit-html";
import type { Figures } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { numberInput } from "../controls/fields";
import { hint } from "../controls/notes";
import { downloadScenario } from "../files";
import { swatch } from "./charts";
import { DRAW_COLOR, type Report } from "./report";

/** Shows the fight that a scenario's text holds. */
export type Watch = (scenario: string) => Promise<void>;

/** Fights are counted from 0 here, and from 1 on the screen. */
interface OneFight {
  /** The fight whose number the GM has typed. */
  typed: number;
  type(number: number): void;
  /** Fetches a fight's scenario, and hands it to `use`. */
  fetch(number: number, use: (scenario: string) => unknown): unknown;
  /** Null where the host cannot show a fight. */
  watch: Watch | null;
  off: boolean;
}

export function oneFight({ context: { t }, sides }: Report, figures: Figures, given: OneFight) {
  const { typed, type, fetch, watch, off } = given;
  const save = (number: number) =>
    fetch(number, (text) => downloadScenario(t("rehearsal.file", { number: number + 1 }), text));
  const row = (id: string, label: unknown, number: () => number) => html`<div class="sa-actions"
    role="group" data-fight=${id}>
    <span class="sa-inline">${label}</span>
    ${watch ? button("watch", t("rehearsal.watch"), () => fetch(number(), watch), { off }) : nothing}
    ${button("save-fight", t("rehearsal.save"), () => save(number()), { off })}
  </div>`;
  const example = (id: string, color: string, words: string, number?: number | null) =>
    typeof number === "number" ? row(id, [swatch(color), words], () => number) : nothing;
  const label = t("rehearsal.fight_number");
  const traits = { name: "fight", label, minimum: 1, maximum: figures.fights };
  const box = numberInput(traits, typed + 1, (number) => type((number ?? 1) - 1));
  return html`<div class="sa-stack">
    ${sides.map(({ id, name, color }) =>
      example(id, color, t("rehearsal.a_win", { side: name }), figures.first_wins[id]),
    )}
    ${example("draw", DRAW_COLOR, t("rehearsal.a_draw"), figures.first_draw)}
    ${row("numbered", [label, box], () => typed)}
    ${hint(t(watch ? "rehearsal.watch_hint" : "rehearsal.save_hint"))}
  </div>`;
}
