/** Reads and edits gun sheets in Foundry, for the windows. */

import { isFactOf } from "../../contracts/gear";
import type { ActorTools, SheetId, Sheets, SheetView, Values } from "../../contracts/sheets";
import { tokenOn } from "../documents";
import { carriedBy, factsOf, typesOnToken } from "../guns/carried";
import { holdingsOf, itemRef, linkGun, saveGuns, setSupply } from "../guns/edits";
import { hostItemsOf } from "../read/host-items";
import { flatFootedOf, SIDES, sideOf } from "../read/snapshot";
import { sidearmError, text } from "../screen/i18n";
import { flagsOf, type StoredFact, type TokenFlags } from "../storage/flags";
import { parse, type Subject } from "../storage/paths";
import { sheetSetting } from "../storage/settings";
import { edit, flagChanges } from "../storage/undoable-edits";
import { dropKeptStatus, isDown, keptStatuses } from "../systems/statuses";
import { checkedValues, listChanges, valueChanges } from "./edits";
import { readBack } from "./preparation";
import { presetTools, sheetDataOf } from "./presets";
import { rosterTools } from "./roster";
import { changeAsGm, editable, isLockedOut, subjectOf, visible } from "./subjects";
import { shownValues } from "./values";

/** Gives an actor's sheet, which is that of its token on the viewed scene if it has one. */
export const sheetOf = (actor: Actor): SheetId =>
  (actor.token ?? actor.getActiveTokens(true, true)[0] ?? actor).uuid;

export async function setValues(subject: Subject, wanted: Values) {
  const made = await edit((edits) => edits.update(subject.actor, valueChanges(subject, wanted)));
  readBack(subject, wanted);
  return made;
}

function tokenView(token: TokenDocument | null): SheetView["token"] {
  const scene = token?.parent?.id;
  if (!token?.id || !scene) return null;
  return { scene, id: token.id, side: sideOf(token), flatFooted: flatFootedOf(token) };
}

function read(sheet: SheetId): SheetView | null {
  const subject = visible(sheet);
  if (!subject) return null;
  const { actor, token } = subject;
  const carried = carriedBy(actor);
  const all = factsOf(actor, carried);
  const labels = (fits: (fact: StoredFact) => boolean) =>
    all.filter(fits).flatMap(({ label }) => label ?? []);
  const ref = (item: Item | null) => item && itemRef(item, carried);
  const states = carried.map(({ id, item, supply }) => {
    const facts = labels((fact) => isFactOf(id, fact));
    return [id, { facts, item: ref(item), supply: ref(supply) }];
  });
  return {
    name: (token ?? actor).name,
    editable: actor.isOwner && !isLockedOut(),
    owned: actor.isOwner,
    token: tokenView(token),
    data: sheetDataOf(subject),
    values: shownValues(subject),
    hostItems: hostItemsOf(actor),
    states: Object.fromEntries(states),
    facts: labels((fact) => !carried.some(({ id }) => isFactOf(id, fact))),
  };
}

function loot(scene: string, id: string): ReturnType<Sheets["loot"]> {
  const actor = tokenOn(scene, id)?.actor;
  if (!actor || !isDown(actor)) return [];
  return carriedBy(actor).map(({ id, gun }) => ({ id, type: gun.type }));
}

function carriers(type: string): string[] {
  const actors = game.actors.filter((one) => carriedBy(one).some(({ gun }) => gun.type === type));
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const copies = tokens.filter((token) => typesOnToken(token).includes(type));
  return [...new Set([...actors, ...copies].map(({ name }) => name))];
}

const flagToken = (scene: string, id: string, flags: TokenFlags) =>
  edit(async (edits) => {
    const { token } = editable(`Scene.${scene}.Token.${id}`);
    if (token && flagsOf(token)) await edits.update(token, flagChanges({ ...flags }));
  });

export const sheets: Sheets & ActorTools = {
  ofToken(scene, id) {
    const token = tokenOn(scene, id);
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
      if (changes.weapons) edits.dependsOnGuns(() => holdingsOf(subjectOf(sheet)?.actor));
    }),

  sides: () => SIDES.map((value) => ({ value, label: text(`side.${value}`) })),
  setSide: (scene, token, side) => flagToken(scene, token, { side }),
  setFlatFooted: (scene, token, flatFooted) => flagToken(scene, token, { flatFooted }),

  async mapField(field, typed) {
    const path = typed?.trim().replace(/(^|\s)(@|actor\.)/g, "$1");
    if (path && !parse(path)) throw sidearmError("error.path", { path });
    await changeAsGm(({ paths: { [field]: _, ...others } }) => ({
      paths: path ? { ...others, [field]: path } : others,
    }));
  },

  locked: () => sheetSetting.get().locked,
  setLocked: (locked) => changeAsGm(() => ({ locked })),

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
      edits.dependsOnGuns(() => [
        holdingsOf(subjectOf(sheet)?.actor),
        read(sheet)?.states[id]?.facts,
      ]);
    }),
  setSupply: (sheet, gun, item) =>
    edit((edits) => setSupply(edits, editable(sheet).actor, gun, item)),

  carriers,
  formerName: (type) => sheetSetting.get().formerNames.find(([id]) => id === type)?.[1] ?? null,
  async keepFormerNames(names) {
    if (names.length === 0) return;
    await changeAsGm((old) => ({ formerNames: [...new Map([...old.formerNames, ...names])] }));
  },

  ...presetTools,
  ...rosterTools,
};
