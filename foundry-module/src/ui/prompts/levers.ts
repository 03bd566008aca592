/** The things that the GM may decide otherwise, drawn from the bridge's levers. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Given } from "../../contracts/client";
import type { Point } from "../../contracts/ui-host";
import type { Lever } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button, fold, segments } from "../controls/buttons";
import { numberInput, select, textInput } from "../controls/fields";
import { pointControls } from "../controls/point";
import { tokenSet } from "../fire/aim";

export interface Ruling {
  scene: string;
  /** Null lifts the ruling. */
  pull(key: string, value: Given): unknown;
  pick(key: string): unknown;
}

const UP_FRONT = 6;
/** Lower comes first. Extra modifiers and real dice are seldom wanted. */
const RANK = { point: 0, tokens: 1, flag: 2, choice: 2, number: 2, faces: 9 };

const changed = ({ value, proposed }: Lever) => JSON.stringify(value) !== JSON.stringify(proposed);
const rank = ({ key, kind }: Lever) => (key.endsWith("_modifier") ? 3 : RANK[kind]);

function facesInput(
  context: UiContext,
  lever: Lever,
  pull: (faces: Given) => unknown,
): TemplateResult {
  const [count, sides] = [(lever.proposed as number[]).length, lever.sides ?? 0];
  const read = (typed: string) => (typed.match(/[^\s,;]+/g) ?? []).map(Number);
  const real = (face: number) => Number.isInteger(face) && face >= 1 && face <= sides;
  const problem = (typed: string) =>
    read(typed).every(real) && read(typed).length <= count
      ? null
      : context.t("review.bad_faces", { count, sides });
  const traits = { name: lever.key, label: context.say(lever.label), problem };
  return textInput(traits, (lever.value as number[]).join(" "), (typed) =>
    pull(read(typed).length > 0 ? read(typed) : null),
  );
}

function control(context: UiContext, lever: Lever, ruling: Ruling): unknown {
  const { key, value } = lever;
  const traits = { name: key, label: context.say(lever.label) };
  const pull = (given: Given) => ruling.pull(key, given);
  switch (lever.kind) {
    case "flag": {
      const options = [
        { value: true, label: context.t("prompt.yes") },
        { value: false, label: context.t("prompt.no") },
      ];
      return segments(traits.label, options, value === true, pull);
    }
    case "number":
      return numberInput(traits, Number(value), pull);
    case "choice": {
      const options = lever.choices.map(({ value, label }) => ({
        value,
        label: context.say(label),
      }));
      return select(traits, options, String(value), pull);
    }
    case "point":
      return pointControls(context, value as Point, () => ruling.pick(key), pull);
    case "tokens":
      return tokenSet(context, key, context.host.tokens(ruling.scene), value as string[], pull);
    case "faces":
      return facesInput(context, lever, pull);
  }
}

function leverRow(context: UiContext, lever: Lever, ruling: Ruling): TemplateResult {
  const label = context.say(lever.label);
  const lift = button("lift", "↺", () => ruling.pull(lever.key, null), {
    kind: "quiet",
    name: context.t("review.lift", { name: label }),
  });
  return html`<div class="sa-lever" data-lever=${lever.key} data-kind=${lever.kind}
    ?data-changed=${changed(lever)}>
    <span>${label}</span>${control(context, lever, ruling)}
    <span>${changed(lever) ? lift : nothing}</span>
  </div>`;
}

function leverRows(context: UiContext, levers: Lever[], ruling: Ruling): unknown {
  return repeat(
    levers,
    ({ key }) => key,
    (lever) => leverRow(context, lever, ruling),
  );
}

/** Folds levers away, under a heading that has a dot if one of them was changed. */
function folded(id: string, heading: string, levers: Lever[], content: unknown): unknown {
  const mark = levers.some(changed) ? " •" : "";
  return levers.length > 0 ? fold(id, heading + mark, content) : nothing;
}

function ranked(context: UiContext, levers: Lever[], ruling: Ruling): TemplateResult {
  const sorted = levers.toSorted((a, b) => rank(a) - rank(b));
  const decisions = sorted.filter(({ kind }) => kind !== "faces");
  const rest = (id: "more" | "dice", some: Lever[]) =>
    folded(id, context.t(`review.${id}`), some, leverRows(context, some, ruling));
  return html`
    <div class="sa-levers">${leverRows(context, decisions.slice(0, UP_FRONT), ruling)}</div>
    ${rest("more", decisions.slice(UP_FRONT))}${rest("dice", sorted.slice(decisions.length))}
  `;
}

/** Lists the levers. Each shot of a volley gets a fold, since their levers share names. */
export function leverList(context: UiContext, levers: Lever[], ruling: Ruling): unknown {
  const shotOf = ({ key }: Lever) => /^shot\/(\d+)\//.exec(key)?.[1];
  const within = (shot?: string) => levers.filter((lever) => shotOf(lever) === shot);
  const shots = [...new Set(levers.flatMap((lever) => shotOf(lever) ?? []))].map((shot) => {
    const own = within(shot);
    const shooter = own.find(({ key }) => key === `shot/${shot}/attack_modifier`)?.label.values.who;
    const heading = context.t("review.shot", { number: Number(shot) + 1, name: shooter ?? "…" });
    return folded(`shot-${shot}`, heading, own, ranked(context, own, ruling));
  });
  return [within().length > 0 ? ranked(context, within(), ruling) : nothing, shots];
}
