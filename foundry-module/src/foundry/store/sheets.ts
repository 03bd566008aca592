/** Gun sheets and presets, as the windows edit them. A sheet's id is a token's or an actor's UUID. */

import type { Scalar, SheetData, SheetId, Sheets, SheetView } from "../../contracts/ui-host";
import { flatFootedOf, SIDES, sideOf } from "../read/snapshot";
import { sidearmError, text } from "../screen/i18n";
import { type ActorFlags, flagsOf, type StoredSheet, type TokenFlags, withFlags } from "./flags";
import { assignments, fitted, sheetFields, sheetValue } from "./gun-sheet";
import { ammoOf, carriedBy, factsOf, listed } from "./guns";
import { parse, type Subject } from "./paths";
import { sheetSetting } from "./settings";
import { storedSheet, validModifiers } from "./stored-sheet";

/** An actor opened from the sidebar acts through its token on the viewed scene, if it has one. */
export function sheetOf(actor: Actor): SheetId {
  return (actor.token ?? actor.getActiveTokens(true, true)[0] ?? actor).uuid;
}

export function subjectOf(sheet: SheetId): Subject | null {
  const [kind, id = "", , tokenId = ""] = sheet.split(".");
  const token = kind === "Scene" ? game.scenes.get(id)?.tokens.get(tokenId) : null;
  const actor = kind === "Actor" ? game.actors.get(id) : token?.actor;
  return actor ? { actor, token: token ?? null } : null;
}

function owned(sheet: SheetId): Subject {
  const subject = subjectOf(sheet);
  if (!subject) throw sidearmError("error.gone");
  if (!subject.actor.isOwner) throw sidearmError("error.not_owner");
  flagsOf(subject.actor);
  return subject;
}

function requireGm(): void {
  if (!game.user.isGM) throw sidearmError("error.gm_only");
}

async function saveSheet(actor: Actor, sheet: StoredSheet, system: object = {}): Promise<void> {
  await actor.update({ ...withFlags<ActorFlags>({ sheet }), ...system });
}

export function setValues(subject: Subject, wanted: Record<string, Scalar | null>): Promise<void> {
  const { system, values } = assignments(subject, wanted);
  return saveSheet(subject.actor, { values }, system);
}

/** What is the sheet's own, rather than read from the game system. */
function dataOf(subject: Subject): SheetData {
  const values: Record<string, Scalar> = {};
  for (const field of sheetFields()) {
    const { value, from } = sheetValue(subject, field);
    if (value !== null && (from === "typed" || from === "preset")) values[field.key] = value;
  }
  const { actor } = subject;
  const modifiers = validModifiers(storedSheet(actor).modifiers);
  return { values, weapons: listed(carriedBy(actor)).weapons, ammo: ammoOf(actor), modifiers };
}

function placeOf(token: TokenDocument | null): SheetView["token"] {
  const scene = token?.parent;
  if (!token?.id || !scene?.id) return null;
  const flatFooted = flatFootedOf(token);
  return { scene: scene.id, id: token.id, side: sideOf(token), flatFooted };
}

function read(sheet: SheetId): SheetView | null {
  const subject = subjectOf(sheet);
  if (!subject?.actor.testUserPermission(game.user, "OBSERVER")) return null;
  const { actor, token } = subject;
  return {
    name: (token ?? actor).name,
    editable: actor.isOwner,
    token: placeOf(token),
    data: dataOf(subject),
    values: Object.fromEntries(
      sheetFields().map((field) => [field.key, sheetValue(subject, field)]),
    ),
    facts: factsOf(actor).flatMap(({ label }) => label ?? []),
  };
}

async function flagToken(scene: string, id: string, flags: TokenFlags): Promise<void> {
  const { token } = owned(`Scene.${scene}.Token.${id}`);
  if (token && flagsOf(token)) await token.update(withFlags(flags));
}

async function givePreset(name: string, to: SheetId[]): Promise<void> {
  requireGm();
  const preset = sheetSetting.get().presets.find((one) => one.name === name);
  if (!preset) throw sidearmError("error.no_preset", { name });
  const { weapons, ammo, modifiers } = preset;
  const given = Object.entries(preset.values);
  for (const { actor } of to.map(owned)) {
    // It is copied, so that deleting the preset later takes nothing from anyone.
    const typed = Object.keys(storedSheet(actor).values ?? {});
    const values = Object.fromEntries(
      typed.filter((key) => key in preset.values).map((key) => [key, null]),
    );
    await saveSheet(actor, { values, weapons, ammo, modifiers, preset: { name, values: given } });
  }
}

export const sheets: Sheets = {
  ofToken(scene, id) {
    const token = game.scenes.get(scene)?.tokens.get(id);
    return token?.actor ? token.uuid : null;
  },
  read,
  async setValue(sheet, key, value) {
    const field = sheetFields().find((one) => one.key === key);
    const fit = field ? fitted(field, value) : null;
    if (value !== null && fit === null) {
      throw sidearmError("error.value", { value: String(value), field: field?.label ?? key });
    }
    await setValues(owned(sheet), { [key]: fit });
  },
  save: async (sheet, changes) => saveSheet(owned(sheet).actor, changes),

  sides: () => SIDES.map((value) => ({ value, label: text(`side.${value}`) })),
  setSide: (scene, token, side) => flagToken(scene, token, { side }),
  setFlatFooted: (scene, token, flatFooted) => flagToken(scene, token, { flatFooted }),

  async mapField(field, typed) {
    requireGm();
    const path = typed?.trim().replace(/(^|\s)(@|actor\.)/g, "$1");
    if (path && !parse(path)) throw sidearmError("error.path", { path });
    await sheetSetting.change(({ paths: { [field]: _, ...others } }) => ({
      paths: path ? { ...others, [field]: path } : others,
    }));
  },

  presets: () => sheetSetting.get().presets.map(({ name }) => name),
  async savePreset(typed, from) {
    requireGm();
    const name = typed.trim();
    if (!name) throw sidearmError("error.preset_name");
    const preset = { name, ...dataOf(owned(from)) };
    await sheetSetting.change(({ presets }) => ({
      presets: [...presets.filter((one) => one.name !== name), preset],
    }));
  },
  async deletePreset(name) {
    requireGm();
    await sheetSetting.change(({ presets }) => ({
      presets: presets.filter((one) => one.name !== name),
    }));
  },
  candidates() {
    const tokens = (canvas.ready ? (canvas.tokens?.controlled ?? []) : [])
      .filter(({ actor }) => actor)
      .map(({ document }) => ({
        sheet: document.uuid,
        name: document.name,
        kind: "token" as const,
      }));
    const actors = game.actors
      .filter(({ isOwner }) => isOwner)
      .map(({ uuid, name }) => ({ sheet: uuid, name, kind: "actor" as const }));
    return [...tokens, ...actors.sort((a, b) => a.name.localeCompare(b.name))];
  },
  givePreset,
};
