/** Saves sheets under a name as presets, and copies a preset to whoever is given it. */

import { asGear } from "../../contracts/gear";
import type { ActorTools, SheetData } from "../../contracts/sheets";
import { placedTokens, selectedTokens, viewedScene } from "../documents";
import { ammoOf, carriedBy, gunOf } from "../guns/carried";
import { sidearmError } from "../screen/i18n";
import { namesOn } from "../screen/token-names";
import type { Subject } from "../storage/paths";
import { type Preset, sheetSetting } from "../storage/settings";
import { storedSheet, validModifiers } from "../storage/sheet";
import { type Edits, edit, flagChanges } from "../storage/undoable-edits";
import { followActor, forgetting, sheetChanges } from "./edits";
import { changeAsGm, editable, requireGm } from "./subjects";
import { assignments, byField, sheetFields, sheetValue } from "./values";

/** Gives what the sheet itself holds, without the numbers that are read from the game system. */
export function sheetDataOf(subject: Subject): SheetData {
  const { actor } = subject;
  const values = byField((field) => {
    const { value, from } = sheetValue(subject, field);
    return from === "typed" || from === "preset" ? value : null;
  });
  const modifiers = validModifiers(storedSheet(actor).modifiers);
  const guns = carriedBy(actor).map(({ id, gun }) => ({ id, ...gun }));
  return { values, ...asGear(guns), ammo: ammoOf(actor), modifiers };
}

const presetNamed = (name: string) => sheetSetting.get().presets.find((one) => one.name === name);

/** Stores a preset in place of the one with this name. With no preset, it deletes that one. */
const replace = (name: string, preset?: Preset) =>
  changeAsGm((old) => ({
    presets: old.presets.filter((one) => one.name !== name).concat(preset ?? []),
  }));

/** Copies a preset to a sheet, so that deleting the preset later takes nothing from anyone. */
async function give(edits: Edits, subject: Subject, { name, values, ...gear }: Preset) {
  const { actor } = subject;
  const { system, values: kept } = assignments(subject, values);
  const typed = Object.keys(kept).filter((key) => key in (storedSheet(actor).values ?? {}));
  await edits.update(actor, {
    ...sheetChanges(subject, gear),
    ...system,
    ...forgetting("sheet.values", typed),
    ...flagChanges({ "sheet.preset": { name, values: Object.entries(kept) } }),
  });
  if (actor.isToken) return;
  for (const token of placedTokens(actor)) {
    if (token.actorLink || !token.actor) continue;
    await edits.update(token.actor, flagChanges({ "sheet.preset": null }));
    await followActor(edits, { actor: token.actor, token }, { values, ...gear });
  }
}

export const presetTools = {
  presets: () => sheetSetting.get().presets.map(({ name }) => name),
  preset: (name) => presetNamed(name) ?? null,

  async savePreset(typed, from) {
    const name = typed.trim();
    if (!name) throw sidearmError("error.preset_name");
    const subject = editable(from);
    const guns = carriedBy(subject.actor).map(({ id, gun }) => ({ id, ...gunOf(gun) }));
    await replace(name, { name, ...sheetDataOf(subject), ...asGear(guns) });
    return sheetFields()
      .filter((field) => ["bar", "path"].includes(sheetValue(subject, field).from))
      .map(({ label }) => label);
  },

  deletePreset: (name) => replace(name),

  candidates() {
    const scene = viewedScene();
    const nameOf = scene && namesOn(scene);
    const tokens = selectedTokens().flatMap(({ actor, document }) => {
      const name = nameOf?.(document) ?? document.name;
      return actor ? { sheet: document.uuid, name, kind: "token" as const } : [];
    });
    const actors = game.actors
      .filter(({ isOwner }) => isOwner)
      .map(({ uuid, name }) => ({ sheet: uuid, name, kind: "actor" as const }));
    return [...tokens, ...actors.sort((a, b) => a.name.localeCompare(b.name))];
  },

  async givePreset(name, to) {
    requireGm();
    const preset = presetNamed(name);
    if (!preset) throw sidearmError("error.no_preset", { name });
    const subjects = to.map(editable);
    return edit(async (edits) => {
      for (const subject of subjects) await give(edits, subject, preset);
    });
  },
} satisfies Partial<ActorTools>;
