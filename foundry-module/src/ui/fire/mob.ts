/** The fire window's parts for a volley: how targets are picked, and a row for each shooter. */

import { html, nothing } from "lit-html";
import { tokenName } from "../context";
import { segments } from "../controls/buttons";
import { hint } from "../controls/notes";
import { tokenList } from "../controls/tokens";
import { labelled, manyTargets, possibleTargets, squareControls } from "./aim";
import type { LiveShot } from "./live-shot";
import { oddsTable } from "./odds";
import { type FireState, PICKS, type TargetPick, weaponOf } from "./state";

/** Gives whom each shooter would fire at, by the previews. */
export function foreseenTargets(state: FireState): Record<string, string> {
  const entries = state.shooters.flatMap((by, index) => {
    const target = state.modeOf(state.previews[index])?.prospect.options.target;
    return typeof target === "string" ? [[by, target]] : [];
  });
  return Object.fromEntries(entries);
}

/** Assigns targets by hand, starting from those on show so that other shooters keep theirs. */
function assign(shot: LiveShot, changes: Record<string, string>): void {
  shot.aim((state) => {
    state.assigned = { ...foreseenTargets(state), ...state.assigned, ...changes };
    state.targets = [...new Set(Object.values(state.assigned).filter(Boolean))];
    Object.assign(state, { picked: "chosen", at: null });
  });
}

export function mobAim(shot: LiveShot): unknown {
  const { t } = shot.context;
  const pick = shot.state.at ? null : shot.state.pick;
  const choose = (picked: TargetPick | null) =>
    picked === "chosen" ? assign(shot, {}) : shot.set({ picked, assigned: {}, at: null });
  const options = PICKS.map((value) => ({ value, label: t(`pick.${value}`) }));
  const square = squareControls(shot);
  return [
    labelled(t("pick.label"), segments(t("pick.label"), options, pick, choose)),
    hint(pick && t(`pick.${pick}_hint`)),
    pick === "spread" ? manyTargets(shot) : nothing,
    square && labelled(t("fire.square"), square),
  ];
}

export function mobRows(shot: LiveShot): unknown {
  const { context, state } = shot;
  const { t, say } = context;
  const [tokens, foreseen] = [possibleTargets(shot), foreseenTargets(state)];
  const rows = state.shooters.map((id, index) => {
    const [weapon, chosen] = [weaponOf(state.previews[index]), state.modeOf(state.previews[index])];
    const name = tokenName(context, state.scene, id);
    const none = t(chosen?.prospect.options.at ? "fire.square" : "fire.choose_target");
    const traits = { name: `target-${id}`, label: t("pick.target_of", { name }), none };
    const target = state.assigned[id] || (foreseen[id] ?? "");
    const list = tokenList(traits, tokens, target, (token) => assign(shot, { [id]: token }));
    const head = html`<span class="sa-shooter">
      <span>${name} <small class="sa-hint">${weapon && say(weapon.label)}</small></span>
      ${chosen && ["token", "point"].includes(chosen.mode.aims) ? list : nothing}
    </span>`;
    return { id, head, prospect: chosen?.prospect };
  });
  return oddsTable(context, t("fire.shooter"), rows);
}
