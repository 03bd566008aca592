/**
 * A gun sheet as an actor's flags hold it. An unlinked token sees its own sheet laid over its
 * actor's, and a null in its own stands for whatever the actor has.
 */

import { faultOf } from "../../contracts/gear";
import type { Modifier } from "../../contracts/wire";
import { type ActorFlags, flagsOf, listOf, type StoredSheet } from "./flags";

const MOST_MODIFIERS = 50;

/** Reads what is stored on this very actor or token, and not inherited. */
export function ownFlags(actor: Actor): Partial<ActorFlags> {
  const { flags = {} } = (actor.token ? actor.token.delta : actor) ?? {};
  return flagsOf<ActorFlags>({ flags: flags ?? {} });
}

export function storedSheet(actor: Actor): StoredSheet {
  const sheet = flagsOf<ActorFlags>(actor).sheet ?? {};
  const base = actor.token?.baseActor;
  if (!base) return sheet;
  const inherited = storedSheet(base);
  // A preset that was given to the token itself counts before what is typed on its actor.
  const preset = listOf(ownFlags(actor).sheet?.preset?.values);
  const values = { ...sheet.values };
  for (const [key, value] of Object.entries(inherited.values ?? {})) {
    if (!preset.some((pair) => pair[0] === key)) values[key] ??= value;
  }
  return {
    values,
    weapons: sheet.weapons ?? inherited.weapons,
    ammo: sheet.ammo ?? inherited.ammo,
    modifiers: sheet.modifiers ?? inherited.modifiers,
    preset: sheet.preset ?? inherited.preset,
  };
}

/** Leaves out what the bridge would reject. */
export const validModifiers = (stored: Modifier[] | null | undefined): Modifier[] =>
  listOf(stored)
    .filter((modifier) => !faultOf(modifier))
    .slice(0, MOST_MODIFIERS)
    .map(({ label, value, applies, within, dice }) => ({
      label: label.slice(0, 80).toWellFormed(),
      ...(value != null && { value }),
      applies: applies === "damage" ? applies : "attack",
      ...(within && { within }),
      ...(dice && { dice }),
    }));
