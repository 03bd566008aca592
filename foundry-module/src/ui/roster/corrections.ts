/** The roster's edits that go through the rules: rounds, jams and counts of grenades. */

import type { ChosenAction } from "../../contracts/calls";
import type { Edit, Preparation, TokenKind } from "../../contracts/sheets";
import { unlessRefused } from "../context";
import type { EditStep } from "../edit-log";
import type { Roster } from "./rows";

/** Makes the step that counts grenades. It follows the one that writes the guns or adds the tokens. */
export function counting(
  roster: Roster,
  countsOf: (kind: TokenKind, token: string) => Preparation["counts"],
): EditStep {
  return async () => {
    const made: Edit[] = [];
    for (const kind of roster.tools.kinds(roster.scene)) {
      for (const by of kind.tokens) {
        for (const [weapon, spare] of Object.entries(countsOf(kind, by) ?? {})) {
          const edit = await actQuietly(roster, { do: "correct", by, options: { weapon, spare } });
          if (!edit.empty) made.push(edit);
        }
      }
    }
    const undo = async () => {
      for (const edit of made.toReversed()) await edit.undo();
    };
    return { empty: made.length === 0, undo };
  };
}

/** Sends an action, as an edit that can be taken back. Neither posts anything in chat. */
export async function actQuietly({ client, scene }: Roster, action: ChosenAction): Promise<Edit> {
  const result = unlessRefused(await client.act({ ...action, scene, quiet: true, scripted: true }));
  return {
    empty: result.state === "nothing",
    undo: async () => void unlessRefused(await client.undo(scene, result.outcome ?? "", true)),
  };
}
