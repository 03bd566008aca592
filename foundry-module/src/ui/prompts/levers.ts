/** The things that the GM may decide otherwise, drawn from the bridge's levers. */

import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Given } from "../../contracts/calls";
import type { Point } from "../../contracts/geometry";
import { sameJson } from "../../contracts/json";
import type { Lever } from "../../contracts/wire";
import type { UiContext } from "../context";
import { fold, quietButton, segments } from "../controls/buttons";
import { numberInput, optionsOf, select, textInput } from "../controls/fields";
import { pointControls } from "../controls/point";
import { tokenSet } from "../controls/tokens";
import type { Surface } from "../surface";

/** The window in which the GM reviews an action. */
export interface Reviewing extends Surface {
  readonly scene: string;
  /** Sends rulings. A null lifts one. */
  rule(calls: Record<string, Given>): void;
}

const UP_FRONT = 6;
/** Lower comes first. Extra modifiers and real dice are seldom wanted. */
const RANK = { point: 0, tokens: 1, flag: 2, choice: 2, number: 2, faces: 9 };

const changed = ({ value, proposed }: Lever) => !sameJson(value, proposed);
const rank = ({ key, kind }: Lever) => (key.endsWith("_modifier") ? 3 : RANK[kind]);

function facesInput({ t, say }: UiContext, lever: Lever, pull: (faces: Given) => void): unknown {
  const [count, sides] = [(lever.proposed as number[]).length, lever.sides ?? 0];
  const read = (typed: string) => (typed.match(/[^\s,;]+/g) ?? []).map(Number);
  const real = (face: number) => Number.isInteger(face) && face >= 1 && face <= sides;
  const fits = (faces: number[]) => faces.every(real) && faces.length <= count;
  const complaint = t("review.bad_faces", { count, sides });
  const problem = (typed: string) => (fits(read(typed)) ? null : complaint);
  const change = (typed: string) => pull(read(typed).length > 0 ? read(typed) : null);
  const traits = { name: lever.key, label: say(lever.label), problem };
  return textInput(traits, (lever.value as number[]).join(" "), change);
}

function control(review: Reviewing, lever: Lever, pull: (given: Given) => void): unknown {
  const { context, scene } = review;
  const { key, value } = lever;
  const traits = { name: key, label: context.say(lever.label) };
  switch (lever.kind) {
    case "flag": {
      const yes = { value: true, label: context.t("prompt.yes") };
      const no = { value: false, label: context.t("prompt.no") };
      return segments(traits.label, [yes, no], value === true, pull);
    }
    case "number":
      return numberInput(traits, Number(value), pull);
    case "choice":
      return select(traits, optionsOf(context, lever.choices), String(value), pull);
    case "point": {
      const pick = () => review.withSquare(scene, pull);
      return pointControls(context, context.host.scene() ?? "", value as Point, pick, pull);
    }
    case "tokens":
      return tokenSet(context, key, context.host.tokens(scene), value as string[], pull);
    case "faces":
      return facesInput(context, lever, pull);
  }
}

function leverRows(review: Reviewing, levers: Lever[]): unknown {
  const { t, say } = review.context;
  const row = (lever: Lever) => {
    const name = say(lever.label);
    const pull = (given: Given) => review.rule({ [lever.key]: given });
    const lift = quietButton("lift", "↺", () => pull(null), { name: t("review.lift", { name }) });
    return html`<div class="sa-lever" data-lever=${lever.key} data-kind=${lever.kind}
      ?data-changed=${changed(lever)}>
      <span>${name}</span>${control(review, lever, pull)}
      <span>${changed(lever) ? lift : nothing}</span>
    </div>`;
  };
  return repeat(levers, ({ key }) => key, row);
}

/** Folds levers away, under a heading that has a dot if one of them was changed. */
function folded(id: string, heading: string, levers: Lever[], content: unknown): unknown {
  const mark = levers.some(changed) ? " •" : "";
  return levers.length > 0 ? fold(id, heading + mark, content) : nothing;
}

function ranked(review: Reviewing, levers: Lever[]): TemplateResult {
  const sorted = levers.toSorted((a, b) => rank(a) - rank(b));
  const decisions = sorted.filter(({ kind }) => kind !== "faces");
  const rest = (id: "more" | "dice", some: Lever[]) =>
    folded(id, review.context.t(`review.${id}`), some, leverRows(review, some));
  return html`
    <div class="sa-levers">${leverRows(review, decisions.slice(0, UP_FRONT))}</div>
    ${rest("more", decisions.slice(UP_FRONT))}${rest("dice", sorted.slice(decisions.length))}
  `;
}

/** Lists the levers. Each shot of a volley gets a fold, since their levers share names. */
export function leverList(review: Reviewing, levers: Lever[]): unknown {
  const { t } = review.context;
  const shotOf = ({ key }: Lever) => /^shot\/(\d+)\//.exec(key)?.[1];
  const within = (shot?: string) => levers.filter((lever) => shotOf(lever) === shot);
  const shots = [...new Set(levers.flatMap((lever) => shotOf(lever) ?? []))].map((shot) => {
    const own = within(shot);
    const shooter = own.find(({ key }) => key === `shot/${shot}/attack_modifier`)?.label.values.who;
    const heading = t("review.shot", { number: Number(shot) + 1, name: shooter ?? "…" });
    return folded(`shot-${shot}`, heading, own, ranked(review, own));
  });
  return [within().length > 0 ? ranked(review, within()) : nothing, shots];
}
