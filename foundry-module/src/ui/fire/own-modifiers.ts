/** The fire window's fold for a shooter's own modifiers: for this shot, or standing on its sheet. */

import { html, nothing } from "lit-html";
import type { Modifier } from "../../contracts/wire";
import { fold } from "../controls/buttons";
import { modifierChips, modifierForm } from "../controls/modifiers";
import type { LiveShot } from "./live-shot";

export function ownModifiers(shot: LiveShot): unknown {
  const { context, surface, state, sheet } = shot;
  const view = sheet === null ? null : context.sheets.read(sheet);
  const standing = view?.data.modifiers ?? [];
  const setOnce = (once: Modifier[]) => shot.set({ once });
  const setStanding = async (modifiers: Modifier[]) => {
    if (sheet !== null) await surface.save(() => context.sheets.save(sheet, { modifiers }));
    void shot.refresh();
  };
  const way = (id: "once" | "standing", list: Modifier[], set: typeof setOnce) => ({
    id: `add-${id}`,
    label: context.t(`modifier.${id}`),
    add: (modifier: Modifier) => set([...list, modifier]),
  });
  const ways = [way("once", state.once, setOnce)];
  if (view?.editable) ways.push(way("standing", standing, setStanding));
  const chips = [
    ...modifierChips(context, standing, view?.editable ? setStanding : null),
    ...modifierChips(context, state.once, setOnce),
  ];
  return fold("modifiers", context.t("modifier.heading"), [
    chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing,
    modifierForm(context, ways),
  ]);
}
