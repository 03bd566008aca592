/** Draws the lines of a trace, for cards, prompts and the fire window. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { CardLine, CardRoll } from "../../contracts/wire";
import type { UiContext } from "../context";

type ShownLine = Omit<CardLine, "private" | "attack" | "in_row"> & { private?: boolean };

function dice({ t, number, say }: UiContext, roll: CardRoll, said: string): TemplateResult {
  const pool = say({ key: "core.dice", values: { count: roll.faces.length, sides: roll.sides } });
  const faces = roll.faces.map((face, index) =>
    roll.counted[index]
      ? html`<span class="sa-die">${face}</span>`
      : html`<s class="sa-die sa-dropped" title=${t("card.dropped")}>${face}</s>`,
  );
  const plain = roll.faces.length === 1 && roll.total === roll.faces[0] && roll.tally === "sum";
  const total = html`<b class="sa-total">${roll.tally === "count" ? "→" : "="} ${roll.total}</b>`;
  return html`<span class="sa-dice">
    ${said.includes(pool) ? nothing : html`<small>${pool}</small>`}${faces}
    ${roll.bonus ? html`<span>${number(roll.bonus, true)}</span>` : nothing}
    ${roll.total === null || plain ? nothing : total}
  </span>`;
}

export function ruleTag(rule: string): unknown {
  return rule ? html`<span class="sa-rule">${rule}</span>` : nothing;
}

export function privateTag({ t }: UiContext): TemplateResult {
  return html` <small class="sa-secret">${t("card.private")}</small>`;
}

function line(context: UiContext, shown: ShownLine, withRule: boolean): TemplateResult {
  const { kind, tone, value, roll } = shown;
  const said = context.say(shown.text);
  return html`<li class="sa-line" data-kind=${kind} data-tone=${tone ?? nothing}
    ?data-private=${shown.private} ?data-heading=${kind === "result" && !shown.rule && !tone}>
    ${withRule ? html`<span class="sa-rule">${shown.rule}</span>` : nothing}
    <span class="sa-said">
      <span class="sa-words">${said}${shown.private ? privateTag(context) : nothing}</span>
      ${value === null ? nothing : html`<b class="sa-value">${context.number(value, true)}</b>`}
      ${roll ? dice(context, roll, said) : nothing}
    </span>
  </li>`;
}

/** Lists every line, each with its rule. */
export function trace(context: UiContext, lines: ShownLine[]): TemplateResult {
  return html`<ul class="sa-lines sa-trace">${lines.map((each) => line(context, each, true))}</ul>`;
}

/** Lists these lines, without their rules. */
export function lineList(context: UiContext, lines: ShownLine[]): unknown {
  if (lines.length === 0) return nothing;
  return html`<ul class="sa-lines sa-summary">${lines.map((each) => line(context, each, false))}</ul>`;
}
