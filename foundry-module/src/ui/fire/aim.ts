/** The controls for whom or where to shoot. */

import { html, nothing, type TemplateResult } from "lit-html";
import { othersByDistance } from "../context";
import { quietButton } from "../controls/buttons";
import { select } from "../controls/fields";
import { pointControls } from "../controls/point";
import { tokenList, tokenSet } from "../controls/tokens";
import { wallName } from "../walls/aiming";
import type { LiveShot } from "./live-shot";

/** Lists everyone else or, for a cure, its user's friends and whoever is targeted. */
export function possibleTargets({ context, state }: LiveShot) {
  const others = othersByDistance(context, state.scene, state.shooters);
  const friends = state.current?.mode.friends ?? [];
  if (friends.length === 0) return others;
  return others.filter(({ id }) => [...friends, ...state.targets].includes(id));
}

export function labelled(label: string, control: unknown): TemplateResult {
  return html`<div class="sa-aim"><span>${label}</span><div class="sa-inline">${control}</div></div>`;
}

/** Begins a wall's entry in the list of targets. No id has a colon. */
const WALL = "wall:";

/** Lists the nearby doors and walls, and a farther one that was picked on the map. */
function wallTargets({ context, state: { scene, preview, wall } }: LiveShot) {
  const near = (preview?.walls ?? []).map(({ id, label, distance }) => ({
    id,
    name: context.t("walls.listed", { name: label, distance: Math.round(distance) }),
  }));
  const far = wall && !near.some(({ id }) => id === wall);
  const all = far ? [...near, { id: wall, name: wallName(context, scene, wall) }] : near;
  return all.map(({ id, name }) => ({ id: WALL + id, name }));
}

/** Draws the list that chooses a shot's one target, or says that it is aimed at a square. */
export function mainTarget(shot: LiveShot, name: string): TemplateResult {
  const { t } = shot.context;
  const { current, at, targets, wall } = shot.state;
  const square = current?.mode.aims === "point" && at;
  const none = t(square ? "fire.square" : "fire.choose_target");
  const traits = { name, label: t("fire.target"), none };
  const choose = (id: string) =>
    shot.aim((state) =>
      id.startsWith(WALL) ? state.aimAt([], id.slice(WALL.length)) : state.aimAt(id ? [id] : []),
    );
  const [walls, chosen] = [wallTargets(shot), wall ? WALL + wall : (targets[0] ?? "")];
  const look = { hint: t("walls.pick_hint"), off: shot.surface.occupied };
  const pick = quietButton(`${name}-wall`, t("walls.pick"), shot.pickWall, look);
  const entries = [...possibleTargets(shot), ...walls];
  const list = tokenList(traits, entries, square ? "" : chosen, choose);
  return html`${list}${walls.length > 0 ? pick : nothing}`;
}

export function manyTargets(shot: LiveShot): TemplateResult {
  const { context, state } = shot;
  const aim = (targets: string[]) => shot.aim(() => state.aimAt(targets));
  const set = tokenSet(context, "target", possibleTargets(shot), state.targets, aim);
  return labelled(context.t("fire.targets"), set);
}

export function squareControls({ context, state, pickSquare, place }: LiveShot): unknown {
  const { scene, at, targets, shooters, current } = state;
  if (current?.mode.aims !== "point") return null;
  const all = context.host.tokens(scene);
  const centerOf = (token?: string) => all.find(({ id }) => id === token)?.center;
  const start = at ?? centerOf(targets[0]) ?? centerOf(shooters[0]) ?? null;
  return pointControls(context, scene, start, pickSquare, place);
}

/** Draws one list of targets for each shot of a full attack. */
function shotTargets(shot: LiveShot): unknown {
  const [{ t, say }, { preview, routine }] = [shot.context, shot.state];
  const tokens = possibleTargets(shot);
  const mixed = new Set(routine).size > 1;
  return shot.state.shots.map((target, index) => {
    const weapon = mixed && preview?.weapons.find(({ id }) => id === routine[index]);
    const label = weapon ? say(weapon.label) : t("fire.shot", { number: index + 1 });
    const choose = (id: string) =>
      shot.aim((state) => {
        state.shots = state.shots.map((other, i) => (i === index ? id : other || id));
        state.targets = [...new Set(state.shots.filter(Boolean))];
      });
    const traits = { name: `shot-${index + 1}`, label, none: t("fire.choose_target") };
    return labelled(label, tokenList(traits, tokens, target, choose));
  });
}

function shotCount(shot: LiveShot): unknown {
  const { t } = shot.context;
  const { mostShots, shots } = shot.state;
  const most = Math.max(mostShots, shots.length);
  if (most < 2) return nothing;
  const options = Array.from({ length: most }, (_, index) => ({
    value: String(index + 1),
    label: index === 0 ? t("fire.one_attack") : t("fire.full_attack", { count: index + 1 }),
  }));
  const label = t("fire.attacks");
  const choose = (count: string) => shot.change((state) => state.chooseShots(Number(count)));
  const count = String(shots.length || 1);
  return labelled(label, select({ name: "attacks", label }, options, count, choose));
}

/** Draws the fire window's rows for one shooter's aim. */
export function aimRows(shot: LiveShot): unknown {
  const { current, shots, wall } = shot.state;
  if (!current || current.mode.aims === "none") return nothing;
  if (current.mode.aims === "tokens") return manyTargets(shot);
  const controls = [mainTarget(shot, "target"), squareControls(shot)];
  const oneTarget = labelled(shot.context.t("fire.target"), controls);
  return [shotCount(shot), shots.length > 0 && !wall ? shotTargets(shot) : oneTarget];
}
