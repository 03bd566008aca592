/** Draws the lines of a trace, for cards, prompts and the fire window. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Card, CardLine, CardRoll } from "../../contracts/wire";
import type { UiContext } from "../context";

export type Shown = Omit<CardLine, "private"> & { private?: boolean };

/** A compact card that would be longer than this drops its modifiers, and then its dice. */
const FEW_LINES = 14;
const SUMMARIES = [
  ["result", "roll", "modifier"],
  ["result", "roll"],
];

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

function line(context: UiContext, shown: Shown, withRule: boolean): TemplateResult {
  const { kind, tone, value, roll } = shown;
  const said = context.say(shown.text);
  const secret = html` <small class="sa-secret">${context.t("card.private")}</small>`;
  return html`<li class="sa-line" data-kind=${kind} data-tone=${tone ?? nothing}
    ?data-private=${shown.private} ?data-heading=${kind === "result" && !shown.rule && !tone}>
    ${withRule ? html`<span class="sa-rule">${shown.rule}</span>` : nothing}
    <span class="sa-said">
      <span class="sa-words">${said}${shown.private ? secret : nothing}</span>
      ${value === null ? nothing : html`<b class="sa-value">${context.number(value, true)}</b>`}
      ${roll ? dice(context, roll, said) : nothing}
    </span>
  </li>`;
}

/** Every line, each with its rule. */
export function trace(context: UiContext, lines: Shown[]): TemplateResult {
  return html`<ul class="sa-lines sa-trace">${lines.map((each) => line(context, each, true))}</ul>`;
}

export function summary(context: UiContext, lines: Shown[]): TemplateResult {
  const only = (kinds: string[]) => lines.filter(({ kind }) => kinds.includes(kind));
  const kept = SUMMARIES.map(only).find(({ length }) => length <= FEW_LINES) ?? only(["result"]);
  return html`<ul class="sa-lines sa-summary">
    ${(kept.length > 0 ? kept : lines).map((each) => line(context, each, false))}
  </ul>`;
}

export function heading(context: UiContext, card: Card, undone = false): TemplateResult {
  const badge = (id: string, label: string) =>
    html`<span class="sa-badge" data-badge=${id}>${label}</span>`;
  return html`<header class="sa-heading">
    <h4>${context.say(card.title)}</h4>
    ${card.ruled ? badge("ruled", context.t("card.ruled")) : nothing}
    ${undone ? badge("undone", context.t("card.undone")) : nothing}
  </header>`;
}

/** A card inside a window. */
export function story(context: UiContext, card: Card, expanded = false): TemplateResult {
  return html`<article class="sa-story">
    ${heading(context, card)}${(expanded ? trace : summary)(context, card.lines)}
  </article>`;
}
