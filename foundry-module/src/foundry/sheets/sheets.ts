/** Gun sheets in Foundry, as the windows read and edit them. */

import type {
  ActorTools,
  Scalar,
  SheetId,
  Sheets,
  SheetValue,
  SheetView,
} from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import { carriedBy, factsOf, fromStored, isFactOf } from "../guns/carried";
import { heldBy, itemRef, linkGun, saveGuns, setSupply } from "../guns/edits";
import { flatFootedOf, SIDES, sideOf } from "../read/snapshot";
import { sidearmError, text } from "../screen/i18n";
import {
  type ActorFlags,
  flagsOf,
  type ItemFlags,
  listOf,
  type StoredFact,
  type TokenFlags,
} from "../storage/flags";
import { parse, type Subject } from "../storage/paths";
import { sheetSetting, worldSetting } from "../storage/settings";
import { ownFlags } from "../storage/sheet";
import { edit, flagChanges } from "../storage/undoable-edits";
import { dropKeptStatus, keptStatuses, statusesOf } from "../systems/statuses";
import { checkedValues, listChanges, valueChanges } from "./edits";
import { readBack } from "./preparation";
import { dataOf, presetTools } from "./presets";
import { rosterTools } from "./roster";
import { editable, isLockedOut, requireGm, subjectOf } from "./subjects";
import { sheetFields, sheetValue } from "./values";

/** An actor opened from the sidebar acts through its token on the viewed scene, if it has one. */
export function sheetOf(actor: Actor): SheetId {
  return (actor.token ?? actor.getActiveTokens(true, true)[0] ?? actor).uuid;
}

export async function setValues(subject: Subject, wanted: Record<string, Scalar | null>) {
  const made = await edit((edits) => edits.update(subject.actor, valueChanges(subject, wanted)));
  readBack(subject, wanted);
  return made;
}

function placeOf(token: TokenDocument | null): SheetView["token"] {
  const scene = token?.parent;
  if (!token?.id || !scene?.id) return null;
  const flatFooted = flatFootedOf(token);
  return { scene: scene.id, id: token.id, side: sideOf(token), flatFooted };
}

function shownValue(subject: Subject, field: FormField): SheetValue {
  const found = sheetValue(subject, field);
  const own = ownFlags(subject.actor).sheet?.values?.[field.key] ?? null;
  return found.from === "typed" && own === null ? { ...found, from: "actor" } : found;
}

function visible(sheet: SheetId): Subject | null {
  const subject = subjectOf(sheet);
  return subject?.actor.testUserPermission(game.user, "OBSERVER") ? subject : null;
}

function read(sheet: SheetId): SheetView | null {
  const subject = visible(sheet);
  if (!subject) return null;
  const { actor, token } = subject;
  const carried = carriedBy(actor);
  const facts = factsOf(actor, carried);
  const labels = (some: StoredFact[]) => some.flatMap(({ label }) => label ?? []);
  const states = carried.map(({ id, item, supply }) => {
    const own = labels(facts.filter((fact) => isFactOf(id, fact)));
    const refs = {
      item: item && itemRef(item, carried),
      supply: supply && itemRef(supply, carried),
    };
    return [id, { facts: own, ...refs }];
  });
  return {
    name: (token ?? actor).name,
    editable: actor.isOwner && !isLockedOut(),
    owned: actor.isOwner,
    token: placeOf(token),
    data: dataOf(subject),
    values: Object.fromEntries(
      sheetFields().map((field) => [field.key, shownValue(subject, field)]),
    ),
    states: Object.fromEntries(states),
    facts: labels(facts.filter((fact) => !carried.some(({ id }) => isFactOf(id, fact)))),
  };
}

function loot(scene: string, id: string): ReturnType<Sheets["loot"]> {
  const actor = game.scenes.get(scene)?.tokens.get(id)?.actor;
  const down = worldSetting.get().catalog?.statuses.filter((status) => status.down) ?? [];
  const statuses = actor ? statusesOf(actor) : [];
  if (!actor || !down.some((status) => statuses.includes(status.id))) return [];
  return carriedBy(actor).map(({ id, gun }) => ({ id, type: gun.type }));
}

/** Tokens are read from their stored data, since making their actors is slow. */
function carriers(): Map<string, string[]> {
  const found = new Map<string, Set<string>>();
  const note = (name: string, type: string) =>
    found.set(type, (found.get(type) ?? new Set()).add(name));
  for (const actor of game.actors)
    for (const { gun } of carriedBy(actor)) note(actor.name, gun.type);
  for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.contents)) {
    const own = token.actorLink ? null : token._source.delta;
    if (!own) continue;
    const { sheet } = flagsOf<ActorFlags>({ flags: own.flags ?? {} });
    const linked = listOf(own.items as Array<{ flags?: object }>).flatMap(
      ({ flags = {} }) => flagsOf<ItemFlags>({ flags }).gun ?? [],
    );
    for (const { type } of [...fromStored(sheet?.weapons).values(), ...linked])
      note(token.name, type);
  }
  return new Map([...found].map(([type, names]) => [type, [...names]]));
}

function flagToken(scene: string, id: string, flags: TokenFlags) {
  return edit(async (edits) => {
    const { token } = editable(`Scene.${scene}.Token.${id}`);
    if (token && flagsOf(token)) await edits.update(token, flagChanges({ ...flags }));
  });
}

export const sheets: Sheets & ActorTools = {
  ofToken(scene, id) {
    const token = game.scenes.get(scene)?.tokens.get(id);
    return token?.actor ? token.uuid : null;
  },
  read,
  loot,
  setValue: async (sheet, key, value) =>
    setValues(editable(sheet), checkedValues({ [key]: value })),
  save: (sheet, changes) =>
    edit(async (edits) => {
      const { actor } = editable(sheet);
      if (changes.weapons) await saveGuns(edits, actor, changes);
      await edits.update(actor, listChanges(changes));
      if (changes.weapons) edits.dependsOnGuns(() => heldBy(subjectOf(sheet)?.actor));
    }),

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

  locked: () => sheetSetting.get().locked,
  async setLocked(locked) {
    requireGm();
    await sheetSetting.change(() => ({ locked }));
  },

  keptStatuses(sheet) {
    const subject = visible(sheet);
    return subject ? keptStatuses(subject.actor) : [];
  },
  dropKeptStatus: async (sheet, status) => dropKeptStatus(editable(sheet).actor, status),

  items(sheet) {
    const actor = visible(sheet)?.actor;
    const carried = actor ? carriedBy(actor) : [];
    return actor?.items.map((item) => itemRef(item, carried)) ?? [];
  },
  link: (sheet, id, gun, item, counted) =>
    edit(async (edits) => {
      await linkGun(edits, editable(sheet).actor, { id, gun, counted }, item);
      edits.dependsOnGuns(() => [heldBy(subjectOf(sheet)?.actor), read(sheet)?.states[id]?.facts]);
    }),
  setSupply: (sheet, gun, item) =>
    edit((edits) => setSupply(edits, editable(sheet).actor, gun, item)),

  carriers,
  formerName: (type) => sheetSetting.get().formerNames.find(([id]) => id === type)?.[1] ?? null,
  async keepFormerNames(names) {
    requireGm();
    if (names.length === 0) return;
    await sheetSetting.change(({ formerNames }) => ({
      formerNames: [...new Map([...formerNames, ...names])],
    }));
  },

  ...presetTools,
  ...rosterTools,
};
