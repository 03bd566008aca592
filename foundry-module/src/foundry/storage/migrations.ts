/** Brings flags and settings that an earlier Sidearm stored up to today's format, as they are read. */

type Flags = Record<string, unknown>;

/**
 * Gives `flags` with one old shape replaced, and does not change its argument.
 *
 * A step must leave today's shape alone, because every step runs on every read. Foundry merges
 * updates, so a document that was stamped with today's version can still hold older keys.
 */
type Migration = (flags: Flags) => Flags;

/** One step for each format after the first. Add to the end. */
const STEPS: Migration[] = [];

export const FORMAT = STEPS.length + 1;

/** Gives stored flags in the latest format. Anything of an unknown format is given as it is. */
export function migrated(stored: unknown, steps = STEPS): unknown {
  if (typeof stored !== "object" || stored === null) return stored;
  const { version = 1 } = stored as Flags;
  const known = typeof version === "number" && version >= 1 && version <= steps.length + 1;
  if (!known) return stored;
  return steps.reduce((flags, step, at) => ({ ...step(flags), version: at + 2 }), stored as Flags);
}
