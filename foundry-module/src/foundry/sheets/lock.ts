/**
 * Puts a locked sheet back whenever a player changes it. Foundry lets a player write anything to an
 * actor that they own, so a GM's tab remembers each such sheet.
 */

import { sameJson } from "../../contracts/json";
import { countOf, flaggedItems } from "../guns/items";
import { localize, notify } from "../screen/i18n";
import { type ActorFlags, type ItemFlags, ownWriteMarker, rawFlags } from "../storage/flags";
import { sheetSetting, worldSetting } from "../storage/settings";
import { flagChanges } from "../storage/undoable-edits";
import { updateDocument } from "../systems/updates";
import { ceilingsOf, fieldNamed } from "./values";

/** By path below `flags.sidearm`. */
type FlagsByPath = Record<string, unknown>;

/** What the GM last approved, by the UUID of an actor and then of it or one of its items. */
const approved = new Map<string, Map<string, FlagsByPath>>();

/** The limits that the GM last saw, by an actor's UUID. */
const limits = new Map<string, ReturnType<typeof limitsOf>>();

function sheetFlags(actor: Actor): FlagsByPath {
  const { flags } = (actor.token ? actor.token.delta : actor) ?? {};
  const { sheet, state, tokenState } = rawFlags<ActorFlags>({ flags: flags ?? {} }) ?? {};
  const { values, weapons, ammo, modifiers, preset } = sheet ?? {};
  const typed = Object.entries(values ?? {}).map(([key, value]) => [`values.${key}`, value]);
  const parts = [...Object.entries({ weapons, ammo, modifiers, preset }), ...typed];
  return {
    ...Object.fromEntries(parts.map(([path, value]) => [`sheet.${path}`, value])),
    "state.facts": state?.facts,
    "tokenState.facts": tokenState?.facts,
  };
}

function gunFlags(item: Item): FlagsByPath {
  const { gun, counted, feeds, state } = rawFlags<ItemFlags>(item) ?? {};
  return { gun, counted, feeds, "state.facts": state?.facts };
}

const guarded = (actor: Actor): Array<[Actor | Item, FlagsByPath]> => [
  [actor, sheetFlags(actor)],
  ...flaggedItems(actor).map((item): [Item, FlagsByPath] => [item, gunFlags(item)]),
];

/** Lists maximums and linked items' counts. A player may have a reason to raise those, so they stay. */
function limitsOf(actor: Actor) {
  const { catalog } = worldSetting.get();
  const words = catalog?.words[game.i18n.lang] ?? catalog?.words.en;
  const ceilings = ceilingsOf({ actor, token: actor.token }) ?? {};
  const maximums = Object.entries(ceilings).map(([id, value]) => {
    const field = words?.[fieldNamed(id)?.label.key ?? ""] ?? id;
    return { id, label: localize("lock.maximum", { field }), value };
  });
  const count = (item: Item) => ({ id: item.uuid, label: item.name, value: countOf(item) ?? 0 });
  return [...maximums, ...flaggedItems(actor).map(count)];
}

function tellOfRaises(actor: Actor, user: User): void {
  const seen = limits.get(actor.uuid) ?? [];
  const current = limitsOf(actor);
  limits.set(actor.uuid, current);
  for (const { id, label, value } of current) {
    const before = seen.find((one) => one.id === id)?.value ?? value;
    if (value <= before) continue;
    const change = { what: label, before: String(before), now: String(value) };
    notify("warn", localize("lock.raised", { player: user.name, name: actor.name, ...change }));
  }
}

function approve(actor: Actor | null): void {
  if (!actor?.hasPlayerOwner) return;
  const flags = guarded(actor).map(([{ uuid }, own]): [string, FlagsByPath] => [uuid, own]);
  approved.set(actor.uuid, new Map(foundry.utils.deepClone(flags)));
  limits.set(actor.uuid, limitsOf(actor));
}

function approveWithCopies(actor: Actor): void {
  if (!actor.hasPlayerOwner) return;
  approve(actor);
  for (const token of actor.getDependentTokens()) approve(token.actor);
}

async function putBack(actor: Actor, user: User): Promise<void> {
  const known = approved.get(actor.uuid);
  let changed = false;
  for (const [document, now] of known ? guarded(actor) : []) {
    const before = known?.get(document.uuid) ?? {};
    const restored = Object.keys({ ...before, ...now })
      .filter((path) => !sameJson(before[path] ?? null, now[path] ?? null))
      .map((path) => [path, before[path] ?? null]);
    if (restored.length === 0) continue;
    changed = true;
    await updateDocument(document, flagChanges(Object.fromEntries(restored)), ownWriteMarker());
  }
  if (changed) notify("warn", localize("lock.put_back", { player: user.name, name: actor.name }));
}

export function guardLockedSheets(): void {
  if (!game.user.isGM) return;
  let locked = false;
  const follow = () => {
    if (locked === sheetSetting.get().locked) return;
    locked = !locked;
    approved.clear();
    if (locked) for (const actor of game.actors) approveWithCopies(actor);
  };
  follow();
  sheetSetting.onChange(follow);

  /** While a sheet is being put back, a GM's write must not approve the rest of it. */
  const restoring = new Map<string, number>();
  const heard = (actor: Actor | null, userId: string) => {
    const user = game.users.get(userId);
    if (!locked || !actor || !user) return;
    const { uuid } = actor;
    const count = (step: number) => restoring.set(uuid, (restoring.get(uuid) ?? 0) + step);
    const settle = () => void (restoring.get(uuid) || approveWithCopies(actor));
    if (user.isGM) return settle();
    count(1);
    void putBack(actor, user)
      .finally(() => count(-1))
      .then(settle);
    tellOfRaises(actor, user);
  };
  Hooks.on("createActor", (actor, _options, user) => heard(actor, user));
  Hooks.on("updateActor", (actor, _changes, _options, user) => heard(actor, user));
  Hooks.on("createItem", (item, _options, user) => heard(item.actor, user));
  Hooks.on("updateItem", (item, _changes, _options, user) => heard(item.actor, user));
  Hooks.on("updateToken", (token, changes, _options, user) => {
    if ("delta" in changes) heard(token.actor, user);
  });
  Hooks.on("createToken", ({ actor, actorLink }) => void (locked && !actorLink && approve(actor)));
}
