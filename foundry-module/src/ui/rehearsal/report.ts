/** A rehearsal's figures, with the names and colors that every part of the window gives them. */

import type { Figures, Kind } from "../../contracts/wire";
import type { UiContext } from "../context";
import { typeName } from "../sheet/guns";
import type { Run } from "./run";

export interface Side {
  id: string;
  name: string;
  /** A CSS color. */
  color: string;
}

export interface Report {
  context: UiContext;
  run: Run;
  /** The players' side first. */
  sides: Side[];
  /** The scene as it stands, and then each what-if. Null figures: none fought yet, or it is over. */
  versions: Array<{ label: string; figures: Figures | null }>;
  /** Rehearses again, after a change to the run's plan. */
  restart(): void;
}

const COLORS = ["var(--sa-ours)", "var(--sa-theirs)", "var(--sa-private)", "var(--sa-good)"];
export const DRAW_COLOR = "var(--sa-edge)";

function sidesOf({ sheets, say }: UiContext, { kinds, progress }: Run): Side[] {
  const labels = new Map(sheets.sides().map(({ value, label }) => [value, say(label)]));
  const fighting = kinds.map(({ side }) => side);
  const players = progress?.columns[0]?.figures.party ?? kinds.find(({ player }) => player)?.side;
  const listed = [...labels.keys()].filter((side) => fighting.includes(side));
  const ids = [...new Set([...(players ? [players] : []), ...listed, ...fighting])];
  return ids.map((id, index) => {
    // A scenario may have several sides that the host has only one word for.
    const shared = ids.some((other) => other !== id && labels.get(other) === labels.get(id));
    const name = (!shared && labels.get(id)) || id;
    return { id, name, color: COLORS[index % COLORS.length] ?? "" };
  });
}

/** Finds a kind that was chosen earlier among those of the latest rehearsal. */
function kindNow(kinds: Kind[], chosen: Kind): Kind {
  const same = ({ tokens, down = [] }: Kind) =>
    [...tokens, ...down].some((id) => chosen.tokens.includes(id));
  return kinds.find(same) ?? chosen;
}

export function reportOf(context: UiContext, run: Run, restart: () => void): Report {
  const changed = run.plan.whatIfs.map(({ kind, count, weapon }) => {
    if (kindNow(run.kinds, kind).tokens.length === 0) return `${kind.name} ×0`;
    const who = count === null ? kind.name : `${kind.name} ×${count}`;
    return weapon === null ? who : `${who}, ${typeName(context, weapon)}`;
  });
  const versions = [context.t("rehearsal.as_it_stands"), ...changed].map((label, column) => {
    const figures = run.progress?.columns[column]?.figures;
    return { label, figures: figures?.fights ? figures : null };
  });
  return { context, run, sides: sidesOf(context, run), versions, restart };
}
