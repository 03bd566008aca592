/** Copies the parts of an actor that its ruleset's host map asks for, such as its own attacks. */

import type { Scalar } from "../../contracts/sheets";
import { gunUsing } from "../guns/carried";
import { valueAt } from "../storage/paths";
import { entriesAt, hostMap, type Sent } from "../systems/maps";

/** The bridge refuses a scene with more. */
const MOST_OF_A_GROUP = 100;
const LONGEST_TEXT = 200;

function plain(value: unknown): Scalar | null {
  if (typeof value === "string") return value.slice(0, LONGEST_TEXT).toWellFormed().trim() || null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  return typeof value === "boolean" ? value : null;
}

function group(actor: Actor, sent: Sent): Array<Record<string, Scalar>> {
  const entries = entriesAt(actor, sent).filter(
    // An item that is linked to a gun is that gun, and must not be a second weapon.
    ({ holder }) => holder === actor || !gunUsing(actor, holder as Item),
  );
  const records = entries.map(({ holder, path }) =>
    Object.entries(sent.send).flatMap(([key, source]) => {
      const found = [source]
        .flat()
        .map((one) => plain(valueAt(holder, one.replace("{each}", path))));
      const value = found.find((one) => one !== null) ?? null;
      return value === null || value === sent.usual?.[key] ? [] : [[key, value] as const];
    }),
  );
  const filled = records.filter((pairs) => pairs.some(([key]) => key === (sent.needs ?? key)));
  return filled.slice(0, MOST_OF_A_GROUP).map((pairs) => Object.fromEntries(pairs));
}

/** Gives null if the map's first group is empty, since the other groups only add to that one. */
export function hostItemsOf(actor: Actor) {
  const [first, ...others] = Object.entries(hostMap().items ?? {});
  const main = first ? group(actor, first[1]) : [];
  if (!first || main.length === 0) return null;
  const rest = others.map(([name, sent]) => [name, group(actor, sent)] as const);
  return Object.fromEntries([
    [first[0], main] as const,
    ...rest.filter(([, all]) => all.length > 0),
  ]);
}
