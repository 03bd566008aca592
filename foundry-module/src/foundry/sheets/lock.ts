/**
 * Foundry lets a player write anything to an actor that they own. So while sheets are locked, a
 * GM's tab remembers each such sheet, and puts it back whenever a player changes it.
 */

import { flaggedItems } from "../guns/items";
import { localize, notify } from "../screen/i18n";
import { type ItemFlags, ownWriteMarker, rawFlags, type StoredSheet } from "../storage/flags";
import { sheetSetting } from "../storage/settings";
import { flagChanges } from "../storage/undoable-edits";

/** By path below `flags.sidearm`. */
type Flags = Record<string, unknown>;

/** What the GM last approved, by the UUID of an actor and then of it or one of its items. */
const approved = new Map<string, Map<string, Flags>>();

function sheetFlags(actor: Actor): Flags {
  const { flags } = (actor.token ? actor.token.delta : actor) ?? {};
  const stored = rawFlags({ flags: flags ?? {} }) as { sheet?: StoredSheet } | undefined;
  const { values, weapons, ammo, modifiers, preset } = stored?.sheet ?? {};
  const typed = Object.entries(values ?? {}).map(([key, value]) => [`values.${key}`, value]);
  const parts = [...Object.entries({ weapons, ammo, modifiers, preset }), ...typed];
  return Object.fromEntries(parts.map(([path, value]) => [`sheet.${path}`, value]));
}

function gunFlags(item: Item): Flags {
  const { gun, counted, feeds } = rawFlags(item) as ItemFlags;
  return { gun, counted, feeds };
}

const guarded = (actor: Actor): Array<[Actor | Item, Flags]> => [
  [actor, sheetFlags(actor)],
  ...flaggedItems(actor).map((item): [Item, Flags] => [item, gunFlags(item)]),
];

function approve(actor: Actor | null): void {
  if (!actor?.hasPlayerOwner) return;
  const flags = guarded(actor).map(([{ uuid }, own]): [string, Flags] => [uuid, own]);
  approved.set(actor.uuid, new Map(foundry.utils.deepClone(flags)));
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
      .filter((path) => JSON.stringify(before[path] ?? null) !== JSON.stringify(now[path] ?? null))
      .map((path) => [path, before[path] ?? null]);
    if (restored.length === 0) continue;
    changed = true;
    await (document as Actor).update(flagChanges(Object.fromEntries(restored)), ownWriteMarker());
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
    if (user.isGM) {
      if (!restoring.get(uuid)) approveWithCopies(actor);
    } else {
      count(1);
      void putBack(actor, user).finally(() => count(-1));
    }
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
