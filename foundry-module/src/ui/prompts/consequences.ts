/** What an undo or a correction would do to the rest of the fight, for the GM's review. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Given } from "../../contracts/client";
import type { Consequences, LaterChange, Text, TokenChanges } from "../../contracts/wire";
import { refusalNote } from "../action-buttons";
import type { UiContext } from "../context";
import { button, fold, section } from "../controls/buttons";

type Rule = (calls: Record<string, Given>) => unknown;

/** The rest of a longer list is folded away. */
const UP_FRONT = 6;

function tokenRow({ say }: UiContext, { token, name, changes }: TokenChanges): TemplateResult {
  return html`<li class="sa-net" data-token=${token ?? nothing}>
    <b>${say(name)}</b>
    <ul>${changes.map((change) => html`<li>${say(change)}</li>`)}</ul>
  </li>`;
}

/** Words a later action's round, targets and damage. */
function figures({ t, say }: UiContext, later: LaterChange): string {
  const { round, targets, damage_before: before, damage_after: after } = later;
  const damage =
    before === after
      ? t("replay.damage", { damage: after })
      : t("replay.damage_change", { before, after });
  return [
    round === null ? "" : t("replay.round", { round }),
    targets.length > 0 ? t("replay.targets", { names: targets.map(say).join(", ") }) : "",
    before || after ? damage : "",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Lists the results that differ, as they were and as they will be. */
function results({ say, t }: UiContext, { before, after }: LaterChange): unknown {
  const [was, now] = [before.map(say), after.map(say)];
  const row = (kind: "was" | "now", lines: string[], others: string[]) => {
    const own = lines.filter((line) => !others.includes(line));
    if (own.length === 0) return nothing;
    return html`<p data-results=${kind}><small>${t(`replay.${kind}`)}</small> ${own.join(" · ")}</p>`;
  };
  return [row("was", was, now), row("now", now, was)];
}

function laterRow(context: UiContext, later: LaterChange, rule: Rule): TemplateResult {
  const { t, say } = context;
  const { refusal, waiver } = later;
  const state = refusal ? "void" : waiver ? "allowed" : "changed";
  const lift = (key: string) =>
    button("lift", "↺", () => rule({ [key]: null }), { kind: "quiet", name: t("replay.lift") });
  return html`<li class="sa-later" data-later=${later.outcome} data-state=${state}>
    <header>
      <b>${say(later.title)}</b>
      <span class="sa-later-state">${t(`replay.${state}`)}</span>
      ${waiver ? lift(waiver) : nothing}
    </header>
    <small>${figures(context, later)}</small>
    ${refusal ? refusalNote(context, refusal, rule) : results(context, later)}
  </li>`;
}

function laterList(context: UiContext, later: LaterChange[], rule: Rule): unknown {
  const list = (some: LaterChange[]) =>
    html`<ul class="sa-stack">
      ${repeat(
        some,
        ({ outcome }) => outcome,
        (each) => laterRow(context, each, rule),
      )}
    </ul>`;
  const rest = later.slice(UP_FRONT);
  const more = context.t("replay.more", { count: rest.length });
  return [list(later.slice(0, UP_FRONT)), rest.length ? fold("later", more, list(rest)) : nothing];
}

function noteList({ say }: UiContext, notes: Text[]): TemplateResult {
  return html`<ul class="sa-list" data-notes>${notes.map((note) => html`<li>${say(note)}</li>`)}</ul>`;
}

export function consequenceList(
  context: UiContext,
  { tokens, later, notes }: Consequences,
  rule: Rule,
): TemplateResult {
  const { t } = context;
  const net = tokens.length
    ? html`<ul class="sa-nets">${tokens.map((each) => tokenRow(context, each))}</ul>`
    : html`<p class="sa-hint">${t("replay.no_change")}</p>`;
  return html`<div class="sa-stack sa-consequences" aria-live="polite">
    ${section(t("replay.net"), net)}
    ${later.length ? section(t("replay.later"), laterList(context, later, rule)) : nothing}
    ${notes.length ? section(t("replay.notes"), noteList(context, notes)) : nothing}
  </div>`;
}

/** Counts the later actions beside Accept, since their list may be out of sight. */
export function consequenceCount({ t }: UiContext, { later }: Consequences): unknown {
  if (later.length === 0) return nothing;
  const counts = { count: later.length, void: later.filter(({ refusal }) => refusal).length };
  return html`<p class="sa-hint" data-later-count>${t("replay.count", counts)}</p>`;
}
