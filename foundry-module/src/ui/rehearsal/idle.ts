/** Names the tokens that would stand idle, and asks what to do with those that have no attack. */

import { html, nothing } from "lit-html";
import { asGear, gunsOf, newGun } from "../../contracts/gear";
import type { Idle } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { chooserRow } from "../controls/chooser";
import type { Editor, EditStep } from "../edit-log";
import { armoryOptions } from "../sheet/guns";
import type { Run } from "./run";

const idleFor = ({ idle }: Run, why: Idle["why"]): string[] =>
  Object.keys(idle).filter((token) => idle[token]?.why === why);

const namesOf = ({ idle }: Run, tokens: string[]): string =>
  tokens.map((token) => idle[token]?.name).join(", ");

export function leftOut({ t, host }: UiContext, run: Run, why: Idle["why"] | "missing"): unknown {
  const { scene, lacking } = run.plan;
  const excused = host.tokens(scene).flatMap(({ id, name }) => (lacking.has(id) ? name : []));
  const names = why === "missing" ? excused.join(", ") : namesOf(run, idleFor(run, why));
  if (!names) return nothing;
  return html`<div class="sa-note sa-warn" data-idle=${why}>${t(`rehearsal.idle.${why}`, { names })}</div>`;
}

/** Lists the tokens with no attack that the GM has yet to arm or leave out. */
export const undecided = (run: Run): string[] =>
  idleFor(run, "unarmed").filter((token) => !run.plan.leftOut.has(token));

/** Makes the steps that add a gun to each token's sheet. */
function arming({ sheets }: Editor, scene: string, tokens: string[], type: string): EditStep[] {
  const all = new Set(tokens.flatMap((token) => sheets.ofToken(scene, token) ?? []));
  return [...all].map((sheet) => async () => {
    const guns = gunsOf(sheets.read(sheet)?.data);
    // Two linked tokens of one actor share its guns.
    const added = guns.some((gun) => gun.type === type) ? [] : [newGun(type, guns)];
    return sheets.save(sheet, asGear([...guns, ...added]));
  });
}

/** Draws a row for each kind with no attack. `edit` makes an edit and rehearses again. */
export function unarmedForm(
  editor: Editor,
  run: Run,
  edit: (words: string, steps: EditStep[]) => void,
) {
  const [{ t, surface }, { plan }, waiting] = [editor, run, undecided(run)];
  const rows = run.kinds.map(({ tokens }) => {
    const unarmed = tokens.filter((token) => waiting.includes(token));
    if (unarmed.length === 0) return nothing;
    const name = namesOf(run, unarmed);
    const list = { name: "armory", label: name, options: armoryOptions(editor) };
    return chooserRow({ ...list, button: ["arm", t("rehearsal.arm")] }, (type) =>
      edit(t("edit.changed", { name }), arming(editor, plan.scene, unarmed, type)),
    );
  });
  const leaveOut = () => {
    for (const token of waiting) plan.leftOut.add(token);
    surface.draw();
  };
  const look = { kind: "primary", focus: true } as const;
  return html`<section class="sa-stack" data-unarmed><p>${t("rehearsal.unarmed")}</p>${rows}</section>
    ${leftOut(editor, run, "cut_off")}
    <div class="sa-actions">${button("without-them", t("rehearsal.without_them"), leaveOut, look)}</div>`;
}
