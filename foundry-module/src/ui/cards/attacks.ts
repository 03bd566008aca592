/** The compact card: each attack with a row for each victim, and what else happened in between. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Card, CardAttack, CardLine, CardVersus, CardVictim } from "../../contracts/wire";
import type { UiContext } from "../context";
import { marking, portrait } from "./portraits";
import { lineList, privateTag, summary } from "./trace";

/** A card of one shot at one target also shows its dice, unless it has more rolls than this. */
const FEW_ROLLS = 4;

const sentence = (words: string) => (/[.!?]$/.test(words) ? words : `${words}.`);

function versus({ t, say }: UiContext, roll: CardVersus | null): unknown {
  if (!roll) return nothing;
  const { total, against, label } = roll;
  const words =
    against === null ? String(total) : t("card.versus", { total: total ?? "?", against });
  return html`<span class="sa-versus">${label ? html`<small>${say(label)}</small> ` : nothing}${words}</span>`;
}

/** Before a sentence such as "10 bullets fill a cone", a bare total would read as part of it. */
const labelled = (roll: CardVersus): CardVersus =>
  roll.against === null && !roll.label
    ? { ...roll, label: { key: "sidearm.ui.card.attack", values: {} } }
    : roll;

function statusLabels({ client, knows, say, t }: UiContext, victim: CardVictim): string[] {
  const known = client.world().catalog?.statuses ?? [];
  const labels = victim.statuses.map((id) => {
    const condition = { key: `core.condition.${id}`, values: {} };
    const label = known.find((one) => one.id === id)?.label ?? condition;
    return knows(label) ? say(label) : id;
  });
  return labels.length === 0 && victim.dropped ? [t("card.down")] : labels;
}

/** A foe's damage that the GM typed is 0 as dealt, and only the GM knows what it took. */
export const damageOf = ({ damage, taken }: CardVictim): number => damage || (taken ?? 0);

function row(context: UiContext, scene: string, victim: CardVictim, roll: CardVersus | null) {
  const { t, say } = context;
  const [name, damage, states] = [
    say(victim.name),
    damageOf(victim),
    statusLabels(context, victim),
  ];
  const harmed = damage > 0 || states.length > 0;
  const harm = victim.friendly || victim.party ? "ours" : "theirs";
  const reduced = victim.taken !== null && victim.taken !== damage;
  const why = [
    t(`card.result.${victim.result}`),
    victim.reason && say(victim.reason),
    reduced && t("card.taken", { amount: victim.taken ?? 0 }),
  ];
  const { on, off } = marking(context, scene, victim.token);
  return html`<li class="sa-victim" tabindex="0" data-victim=${victim.token}
    data-result=${victim.result} data-harm=${harmed ? harm : nothing} ?data-dropped=${victim.dropped}
    ?data-private=${victim.private} @pointerenter=${on} @pointerleave=${off} @focus=${on} @blur=${off}>
    ${portrait(context, scene, victim.token, name)}
    <span class="sa-who">
      <b class="sa-name">${name}</b>
      ${states.map((state) => html`<span class="sa-status-tag">${state}</span> `)}
      ${victim.private ? privateTag(context) : nothing}
    </span>
    <span class="sa-why">${versus(context, roll)} ${why.filter(Boolean).join(" · ")}</span>
    ${damage ? html`<b class="sa-damage" role="img" aria-label=${t("card.damage", { amount: damage })}>−${damage}</b>` : nothing}
  </li>`;
}

/** Who fired, and what. */
const sourceOf = ({ say }: UiContext, { name, weapon_label }: CardAttack): string[] =>
  [name, weapon_label].flatMap((part) => (part ? [say(part)] : []));

/** `introduced` is the text above it, which may already say who fired what. */
function attackBlock(
  context: UiContext,
  scene: string,
  attack: CardAttack,
  notes: CardLine[],
  introduced: string[],
): TemplateResult {
  const { say, t } = context;
  const source = sourceOf(context, attack);
  const said = [...introduced, ...notes.map(({ text }) => say(text))];
  const named = said.some((words) => source.every((part) => words.includes(part)));
  // The roll of a shot at one target belongs in that target's row.
  const [first, ...others] = attack.victims;
  const inRow = first && others.length === 0 && !attack.area && !first.roll?.label;
  const roll = inRow ? null : attack.roll;
  const rowRoll = ({ roll: own }: CardVictim) => {
    const saidAbove = roll && JSON.stringify(own) === JSON.stringify(roll);
    return saidAbove ? null : (own ?? (inRow ? attack.roll : null));
  };
  const bare = !first && notes.length === 0 && attack.result;
  return html`<section class="sa-attack" data-style=${attack.style}>
    ${named ? nothing : html`<p class="sa-source">${source.join(": ")}${attack.private ? privateTag(context) : nothing}</p>`}
    ${
      roll || bare || notes.length > 0
        ? html`<p class="sa-notes">
          ${versus(context, roll && labelled(roll))} ${bare ? t(`card.result.${bare}`) : nothing}
          ${notes.map(
            (
              note,
              index,
            ) => html`<span data-tone=${note.tone ?? nothing} ?data-private=${note.private}
              >${index < notes.length - 1 ? sentence(say(note.text)) : say(note.text)}${note.private ? privateTag(context) : nothing}</span> `,
          )}
        </p>`
        : nothing
    }
    <ul class="sa-victims">
      ${attack.victims.map((one) => row(context, scene, one, rowRoll(one)))}
    </ul>
  </section>`;
}

/** One roll may serve a whole area. What is then added for its victim, such as range, follows it. */
function victimModifiers(attack: CardAttack | undefined, afterRoll: CardLine[]): CardLine[] {
  const own = attack?.victims[0]?.roll;
  if (!attack?.roll || !own || own.label || own.total === attack.roll.total) return [];
  const decided = afterRoll.findIndex(({ kind, in_row }) => kind === "roll" || in_row);
  return afterRoll.slice(0, decided).filter(({ kind }) => kind === "modifier");
}

/** The modifiers of the attack roll, and the dice. */
function workings(context: UiContext, { attacks, lines }: Card): unknown {
  const rolls = lines.filter(({ kind }) => kind === "roll");
  const [first, ...others] = rolls;
  if (!first || rolls.length > FEW_ROLLS) return nothing;
  const at = lines.indexOf(first);
  const before = lines.slice(0, at).filter(({ kind }) => kind === "modifier");
  const after = victimModifiers(attacks[0], lines.slice(at + 1));
  return lineList(context, [...before, first, ...after, ...others]);
}

export function compactCard(context: UiContext, scene: string, card: Card): unknown {
  // A card that 0.1.0 stored has no such field.
  const { attacks = [], lines } = card;
  if (attacks.length === 0) return summary(context, lines);
  const results = lines.filter(({ kind }) => kind === "result");
  const blocks: unknown[] = [];
  const drawn = new Set<number>();
  let between: CardLine[] = [];
  let previous: string | undefined;
  const draw = (index: number) => {
    const attack = attacks[index];
    if (!attack || drawn.has(index)) return;
    drawn.add(index);
    // After another's attack, such as a readied shot, the title no longer says whose this one is.
    const source = sourceOf(context, attack).join();
    const title = (previous ?? source) === source ? [card.title] : [];
    previous = source;
    const above = [...title, ...between.slice(-1).map(({ text }) => text)].map(context.say);
    const notes = results.filter((line) => line.attack === index && !line.in_row);
    blocks.push(lineList(context, between), attackBlock(context, scene, attack, notes, above));
    between = [];
  };
  for (const line of lines) {
    if (line.attack !== null) draw(line.attack);
    else if (line.kind === "result") between.push(line);
  }
  for (const index of attacks.keys()) draw(index);
  const single = attacks.length === 1 && (attacks[0]?.victims.length ?? 0) <= 1;
  return [...blocks, lineList(context, between), single ? workings(context, card) : nothing];
}
