/** What differs between Foundry's versions, and a guard around other modules' calls. */

/** Calls another module. Its failure is logged, and never stops a shot. */
export function unlessItFails<Value>(call: () => Value, otherwise: Value): Value {
  try {
    return call();
  } catch (error) {
    console.warn(error);
    return otherwise;
  }
}

/** Whether this is v14 or later, which has regions for templates, levels and other roll modes. */
export const isV14 = (): boolean => game.release.generation >= 14;

/** Gives the level that this user is viewing, and the elevation of its floor. */
export function viewedFloor(): { level?: string; elevation: number } {
  // Before v14, a module that adds floors shows the one that the selected token is on.
  if (!isV14()) return { elevation: canvas.tokens?.controlled[0]?.document.elevation ?? 0 };
  const { level } = canvas as unknown as { level: { id: string; elevation: { base: number } } };
  return { level: level.id, elevation: level.elevation.base };
}

/** Gives the level that a token stands on. */
export function levelOf(token: TokenDocument): string | null {
  return isV14() ? (token._source as unknown as { level: string }).level : floorOf(token);
}

/**
 * Finds a token's floor on v13, where the Levels module lists a scene's floors in a flag as bottom,
 * top and name. A floor is known here by its bottom. Where floors overlap, the highest counts.
 */
function floorOf(token: TokenDocument): string | null {
  const flags = token.parent?.flags as { levels?: { sceneLevels?: unknown } } | undefined;
  const floors = flags?.levels?.sceneLevels;
  if (!Array.isArray(floors)) return null;
  const { elevation } = token._source;
  const bottoms = floors
    .filter(Array.isArray)
    .filter(([bottom, top]) => Number(bottom) <= elevation && elevation <= Number(top))
    .map(([bottom]) => Number(bottom));
  return bottoms.length > 0 ? String(Math.max(...bottoms)) : null;
}

/** Lists the levels that a wall stands on. None means all. */
export function levelsOf(wall: WallDocument): string[] {
  return isV14() ? [...(wall as unknown as { levels: Set<string> }).levels] : [];
}
