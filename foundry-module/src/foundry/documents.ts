/** Finds the scenes and tokens that most of the module starts from. */

export const viewedScene = (): Scene | null => (canvas.ready ? canvas.scene : null);

export const selectedTokens = (): Token[] => (viewedScene() && canvas.tokens?.controlled) ?? [];

export const tokenOn = (scene: string | null, id: string | null): TokenDocument | undefined =>
  game.scenes.get(scene ?? "")?.tokens.get(id ?? "");

/** Lists the tokens that were made from an actor, and that stand on a scene now. */
export const placedTokens = (actor: Actor): TokenDocument[] =>
  actor.getDependentTokens().filter(({ id, parent }) => parent?.tokens.has(id ?? ""));
