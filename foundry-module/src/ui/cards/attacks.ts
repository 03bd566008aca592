/** Draws the compact card as the bridge has laid it out: attacks with their rows, and lines. */

import { html, nothing, type TemplateResult } from "lit-html";
import type {
  Block,
  Card,
  CardAttack,
  CardLine,
  CardVersus,
  CardVictim,
} from "../../contracts/wire";
import type { UiContext } from "../context";
import { marking, portrait } from "./portraits";
import { blocksOf } from "./stored";
import { lineList, privateTag } from "./trace";

const sentence = (words: string) => (/[.!?]$/.test(words) ? words : `${words}.`);

function versus({ t, say }: UiContext, roll: CardVersus | null): unknown {
  if (!roll) return nothing;
  const { total, against, label } = roll;
  const words =
    against === null ? String(total) : t("card.versus", { total: total ?? "?", against });
  return html`<span class="sa-versus">${label ? html`<small>${say(label)}</small> ` : nothing}${words}</span>`;
}

/** Labels a bare total, which would read as part of a sentence like "10 bullets fill a cone". */
const labelled = (roll: CardVersus): CardVersus =>
  roll.against === null && !roll.label
    ? { ...roll, label: { key: "sidearm.ui.card.attack", values: {} } }
    : roll;

function statusLabels({ client, knows, say, t }: UiContext, victim: CardVictim): string[] {
  const known = client.world().catalog?.statuses ?? [];
  const labels = victim.statuses.map((id) => {
    if (id === "dead" && victim.destroyed) return t("card.destroyed");
    const condition = { key: `core.condition.${id}`, values: {} };
    const label = known.find((one) => one.id === id)?.label ?? condition;
    return knows(label) ? say(label) : id;
  });
  return labels.length === 0 && victim.dropped
    ? [t(victim.wall ? "card.broken" : "card.down")]
    : labels;
}

function row(context: UiContext, scene: string, victim: CardVictim, roll: CardVersus | null) {
  const { t, say } = context;
  const { damage, healing, restored } = victim;
  const [name, states] = [say(victim.name), statusLabels(context, victim)];
  const harmed = damage > 0 || states.length > 0;
  const harm = victim.friendly || victim.party ? "ours" : "theirs";
  const reduced = victim.taken !== null && victim.taken !== damage;
  const capped = healing && restored !== null && restored !== healing;
  const why = [
    t(`card.result.${victim.result}`),
    victim.reason && say(victim.reason),
    reduced && t("card.taken", { amount: victim.taken ?? 0 }),
    capped && t("card.restored", { amount: restored }),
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
    ${healing ? html`<b class="sa-damage sa-healing" role="img" aria-label=${t("card.healing", { amount: healing })}>+${healing}</b>` : nothing}
  </li>`;
}

function attackBlock(
  context: UiContext,
  scene: string,
  attack: CardAttack,
  notes: CardLine[],
  { heading, roll, row_rolls }: Block,
): TemplateResult {
  const { say, t } = context;
  const source = [attack.name, attack.weapon_label].flatMap((part) => (part ? [say(part)] : []));
  const tag = (secret: boolean) => (secret ? privateTag(context) : nothing);
  const bare = attack.victims.length === 0 && notes.length === 0 && attack.result;
  const note = ({ tone, text, private: secret }: CardLine, index: number) =>
    html`<span data-tone=${tone ?? nothing} ?data-private=${secret}
      >${index < notes.length - 1 ? sentence(say(text)) : say(text)}${tag(secret)}</span> `;
  const above = html`<p class="sa-notes">
    ${versus(context, roll && labelled(roll))} ${bare ? t(`card.result.${bare}`) : nothing}
    ${notes.map(note)}
  </p>`;
  return html`<section class="sa-attack" data-style=${attack.style}>
    ${heading ? html`<p class="sa-source">${source.join(": ")}${tag(attack.private)}</p>` : nothing}
    ${roll || bare || notes.length > 0 ? above : nothing}
    <ul class="sa-victims">
      ${attack.victims.map((one, index) => row(context, scene, one, row_rolls[index] ?? null))}
    </ul>
  </section>`;
}

export function compactCard(context: UiContext, scene: string, card: Card): unknown {
  return blocksOf(card).map((block) => {
    const lines = block.lines.flatMap((number) => card.lines[number] ?? []);
    const attack = block.attack === null ? undefined : card.attacks[block.attack];
    return attack ? attackBlock(context, scene, attack, lines, block) : lineList(context, lines);
  });
}
