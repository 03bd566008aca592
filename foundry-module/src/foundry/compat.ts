/** v14 merged templates into regions, added levels, and renamed roll modes. */
export const isV14 = (): boolean => game.release.generation >= 14;

/** The level that a token stands on. Before v14 there is none. */
export function levelOf(token: TokenDocument): string | null {
  return isV14() ? (token as unknown as { level: string }).level : null;
}

export function isOnLevel(wall: WallDocument, level: string | null): boolean {
  if (level === null) return true;
  const { levels } = wall as unknown as { levels: Set<string> };
  return levels.size === 0 || levels.has(level);
}
