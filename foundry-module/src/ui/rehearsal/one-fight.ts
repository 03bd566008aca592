/** Chooses one rehearsed fight, to watch or to save. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Figures } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { numberInput } from "../controls/fields";
import { swatch } from "./charts";
import { DRAW_COLOR, type Report } from "./report";

/** Fights are counted from 0 here, and from 1 on the screen. */
export interface OneFight {
  /** The fight whose number the GM has typed. */
  typed: number;
  type(number: number): void;
  save(number: number): void;
  /** Null where the host cannot show a fight. */
  watch: ((number: number) => void) | null;
  busy: boolean;
}

export function oneFight(
  { context, sides }: Report,
  figures: Figures,
  use: OneFight,
): TemplateResult {
  const { t } = context;
  const { watch } = use;
  const row = (id: string, label: unknown, number: () => number) => html`<div class="sa-actions"
    role="group" data-fight=${id}>
    <span class="sa-inline">${label}</span>
    ${watch ? button("watch", t("rehearsal.watch"), () => watch(number()), { off: use.busy }) : nothing}
    ${button("save-fight", t("rehearsal.save"), () => use.save(number()), { off: use.busy })}
  </div>`;
  const example = (id: string, color: string, words: string, number?: number | null) =>
    typeof number === "number" ? row(id, [swatch(color), words], () => number) : nothing;
  const label = t("rehearsal.fight_number");
  const box = numberInput(
    { name: "fight", label, minimum: 1, maximum: figures.fights },
    use.typed + 1,
    (number) => use.type((number ?? 1) - 1),
  );
  return html`<div class="sa-stack">
    ${sides.map(({ id, name, color }) =>
      example(id, color, t("rehearsal.a_win", { side: name }), figures.first_wins[id]),
    )}
    ${example("draw", DRAW_COLOR, t("rehearsal.a_draw"), figures.first_draw)}
    ${row("numbered", [label, box], () => use.typed)}
    <p class="sa-hint">${t(watch ? "rehearsal.watch_hint" : "rehearsal.save_hint")}</p>
  </div>`;
}
