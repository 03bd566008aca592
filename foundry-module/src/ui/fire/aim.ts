/** The controls for whom or where to shoot. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { TokenRef } from "../../contracts/ui-host";
import { othersByDistance, type UiContext } from "../context";
import { button } from "../controls/buttons";
import { select } from "../controls/fields";
import { pointControls } from "../controls/point";
import type { LiveShot } from "./live-shot";
import type { FireState } from "./state";

/** Draws tokens as chips that can be removed, and a list to add another from. */
export function tokenSet(
  { t }: UiContext,
  name: string,
  tokens: TokenRef[],
  chosen: string[],
  change: (tokens: string[]) => unknown,
): TemplateResult {
  const chips = tokens
    .filter(({ id }) => chosen.includes(id))
    .map((token) => {
      const remove = () => change(chosen.filter((id) => id !== token.id));
      const look = { kind: "quiet", name: t("common.remove", { name: token.name }) } as const;
      return html`<span class="sa-chip" data-token=${token.id}>
        <span>${token.name}</span>${button("remove-token", "×", remove, look)}
      </span>`;
    });
  const others = tokens
    .filter(({ id }) => !chosen.includes(id))
    .map(({ id, name }) => ({ value: id, label: name }));
  const label = t("common.add");
  const add = select({ name, label }, [{ value: "", label }, ...others], "", (id) =>
    change([...chosen, id]),
  );
  return html`<div class="sa-inline">${chips}${others.length > 0 ? add : nothing}</div>`;
}

export const possibleTargets = (context: UiContext, { scene, shooters }: FireState): TokenRef[] =>
  othersByDistance(context, scene, shooters);

/** Draws a list of `tokens`, under an entry that says `none` and gives "". */
export function targetList(
  traits: { name: string; label: string; none: string },
  tokens: TokenRef[],
  current: string,
  choose: (token: string) => unknown,
): TemplateResult {
  const options = tokens.map(({ id, name }) => ({ value: id, label: name }));
  return select(traits, [{ value: "", label: traits.none }, ...options], current, choose);
}

/** Draws the list that chooses a shot's one target, or says that it is aimed at a square. */
export function mainTarget(context: UiContext, shot: LiveShot, name: string): TemplateResult {
  const [{ t }, { state }] = [context, shot];
  const square = state.current?.mode.aims === "point" && state.at;
  const none = t(square ? "fire.square" : "fire.choose_target");
  return targetList(
    { name, label: t("fire.target"), none },
    possibleTargets(context, state),
    square ? "" : (state.targets[0] ?? ""),
    (id) => shot.aim(() => state.aimAt(id ? [id] : [])),
  );
}

export function labelled(label: string, control: unknown): TemplateResult {
  return html`<div class="sa-aim"><span>${label}</span><div class="sa-inline">${control}</div></div>`;
}

export function manyTargets(context: UiContext, shot: LiveShot): TemplateResult {
  const { state } = shot;
  const aim = (targets: string[]) => shot.aim(() => state.aimAt(targets));
  const set = tokenSet(context, "target", possibleTargets(context, state), state.targets, aim);
  return labelled(context.t("fire.targets"), set);
}

export function squareControls(context: UiContext, shot: LiveShot): unknown {
  const { scene, at, targets, shooters, current } = shot.state;
  if (current?.mode.aims !== "point") return nothing;
  const all = context.host.tokens(scene);
  const centerOf = (token?: string) => all.find(({ id }) => id === token)?.center;
  const start = at ?? centerOf(targets[0]) ?? centerOf(shooters[0]) ?? null;
  const pick = () => shot.pickSquare();
  return pointControls(context, start, pick, (to) => shot.place(to), scene);
}

/** Draws one list of targets for each shot of a full attack. */
function shotTargets(context: UiContext, shot: LiveShot): unknown {
  const [{ t }, { state }] = [context, shot];
  const tokens = possibleTargets(context, state);
  return state.shots.map((target, index) => {
    const label = t("fire.shot", { number: index + 1 });
    const choose = (id: string) =>
      shot.aim(() => {
        state.shots = state.shots.map((other, i) => (i === index ? id : other || id));
        state.targets = [...new Set(state.shots.filter(Boolean))];
      });
    const traits = { name: `shot-${index + 1}`, label, none: t("fire.choose_target") };
    return labelled(label, targetList(traits, tokens, target, choose));
  });
}

function shotCount({ t }: UiContext, shot: LiveShot): unknown {
  const { state } = shot;
  const most = Math.max(state.mostShots, state.shots.length);
  if (most < 2) return nothing;
  const options = Array.from({ length: most }, (_, index) => ({
    value: String(index + 1),
    label: index === 0 ? t("fire.one_attack") : t("fire.full_attack", { count: index + 1 }),
  }));
  const label = t("fire.attacks");
  const choose = (count: string) => shot.change(() => state.chooseShots(Number(count)));
  const count = String(Math.max(state.shots.length, 1));
  return labelled(label, select({ name: "attacks", label }, options, count, choose));
}

/** Draws the fire window's rows for one shooter's aim. */
export function aimRows(context: UiContext, shot: LiveShot): unknown {
  const { current, shots } = shot.state;
  if (!current || current.mode.aims === "none") return nothing;
  if (current.mode.aims === "tokens") return manyTargets(context, shot);
  const one = [mainTarget(context, shot, "target"), squareControls(context, shot)];
  return [
    shotCount(context, shot),
    shots.length > 0 ? shotTargets(context, shot) : labelled(context.t("fire.target"), one),
  ];
}
