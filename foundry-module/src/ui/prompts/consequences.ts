/** What an undo or a correction would do to the rest of the fight, for the GM's review. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Consequences, LaterChange, Text, TokenChanges } from "../../contracts/wire";
import { refusalNote } from "../action-buttons";
import type { UiContext } from "../context";
import { fold, quietButton, section } from "../controls/buttons";
import { hint } from "../controls/notes";
import type { Reviewing } from "./levers";

/** The rest of a longer list is folded away. */
const UP_FRONT = 6;

/** Words a later action's round, targets and damage. */
function figures({ t }: UiContext, later: LaterChange): string {
  const { round, targets, damage_before: before, damage_after: after } = later;
  const damage =
    before === after
      ? t("revision.damage", { damage: after })
      : t("revision.damage_change", { before, after });
  const parts = [
    round !== null && t("revision.round", { round }),
    targets.length > 0 && t("revision.targets", { names: targets }),
    (before || after) && damage,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Lists the results that differ, as they were and as they will be. */
function results({ say, t }: UiContext, { before, after }: LaterChange): unknown {
  const [was, now] = [before.map(say), after.map(say)];
  const row = (kind: "was" | "now", lines: string[], others: string[]) => {
    const own = lines.filter((line) => !others.includes(line));
    if (own.length === 0) return nothing;
    return html`<p data-results=${kind}><small>${t(`revision.${kind}`)}</small> ${own.join(" · ")}</p>`;
  };
  return [row("was", was, now), row("now", now, was)];
}

function laterRow({ context, rule }: Reviewing, later: LaterChange): TemplateResult {
  const { t, say } = context;
  const { refusal, waiver } = later;
  const state = refusal ? "void" : waiver ? "allowed" : "changed";
  const look = { name: t("revision.lift") };
  return html`<li class="sa-later" data-later=${later.outcome} data-state=${state}>
    <header>
      <b>${say(later.title)}</b>
      <span class="sa-later-state">${t(`revision.${state}`)}</span>
      ${waiver && quietButton("lift", "↺", () => rule({ [waiver]: null }), look)}
    </header>
    <small>${figures(context, later)}</small>
    ${refusal ? refusalNote(context, refusal, rule) : results(context, later)}
  </li>`;
}

function laterList(review: Reviewing, later: LaterChange[]): unknown {
  const row = (each: LaterChange) => laterRow(review, each);
  const list = (some: LaterChange[]) =>
    html`<ul class="sa-stack">${repeat(some, ({ outcome }) => outcome, row)}</ul>`;
  const rest = later.slice(UP_FRONT);
  const more = review.context.t("revision.more", { count: rest.length });
  return [list(later.slice(0, UP_FRONT)), rest.length ? fold("later", more, list(rest)) : nothing];
}

export function consequenceList(review: Reviewing, consequences: Consequences): TemplateResult {
  const { t, say } = review.context;
  const { tokens, later, notes } = consequences;
  const item = (text: Text) => html`<li>${say(text)}</li>`;
  const tokenRow = ({ token, name, changes }: TokenChanges) =>
    html`<li class="sa-net" data-token=${token ?? nothing}>
      <b>${say(name)}</b> <ul>${changes.map(item)}</ul>
    </li>`;
  const net = html`<ul class="sa-nets">${tokens.map(tokenRow)}</ul>`;
  const noteList = html`<ul class="sa-list" data-notes>${notes.map(item)}</ul>`;
  return html`<div class="sa-stack sa-consequences" aria-live="polite">
    ${section(t("revision.net"), tokens.length ? net : hint(t("revision.no_change")))}
    ${later.length ? section(t("revision.later"), laterList(review, later)) : nothing}
    ${notes.length ? section(t("revision.notes"), noteList) : nothing}
  </div>`;
}

/** Counts the later actions beside Accept, since their list may be out of sight. */
export function consequenceCount({ t }: UiContext, { later }: Consequences): unknown {
  if (later.length === 0) return nothing;
  const counts = { count: later.length, void: later.filter(({ refusal }) => refusal).length };
  return html`<p class="sa-hint" data-later-count>${t("revision.count", counts)}</p>`;
}
