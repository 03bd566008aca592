/** The ways in which a macro may name a token. */

import { viewedScene } from "../documents";
import { sidearmError } from "../screen/i18n";
import type { AnyToken } from "./types";

/** Finds the token that a macro names or, if it names none, the selected one. */
export function documentOf(given: AnyToken | undefined): TokenDocument {
  const token = typeof given === "string" ? viewedScene()?.tokens.get(given) : given;
  const found = given === undefined ? canvas.tokens?.controlled[0] : token;
  if (!found) throw sidearmError(given === undefined ? "error.no_token" : "error.gone");
  return "document" in found ? found.document : found;
}

export function whereIs({ id, parent: scene }: TokenDocument): { scene: Scene; id: string } {
  if (!id || !scene?.id) throw sidearmError("error.gone");
  return { scene, id };
}

export const idsOf = (tokens: AnyToken[]): string[] =>
  tokens.map((token) => whereIs(documentOf(token)).id);
