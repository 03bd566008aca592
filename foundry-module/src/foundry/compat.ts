/** v14 merged templates into regions, added levels, and renamed roll modes. */
export const isV14 = (): boolean => game.release.generation >= 14;

/** The level that a token stands on. */
export function levelOf(token: TokenDocument): string | null {
  return isV14() ? (token._source as unknown as { level: string }).level : floorOf(token);
}

/**
 * v13 has no levels, but the Levels module lists a scene's floors in a flag, each as its bottom,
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

/** The levels that a wall stands on. None means all. */
export function levelsOf(wall: WallDocument): string[] {
  return isV14() ? [...(wall as unknown as { levels: Set<string> }).levels] : [];
}
