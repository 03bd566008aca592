/** Shows tokens walking to where an outcome has put them. */

import { distance, type Point } from "../../contracts/geometry";
import type { Delivery } from "../../contracts/wire";
import type { Game } from "../game/game";
import { centerOf } from "../game/ground";

const MS_A_SQUARE = 110;
const LONGEST_MS = 2000;

/** Resolves once all have arrived. */
export async function showWalks(game: Game, { effects }: Delivery): Promise<void> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  let longest = 0;
  for (const move of effects.filter((effect) => effect.kind === "move")) {
    const token = game.token(move.token);
    if (!token || !move.via) continue;
    const centers = [move.before, ...move.via, move.to].map(([x, y]) =>
      centerOf({ ...token, x, y }),
    );
    const walked = lengthsAlong(centers);
    const length = walked.at(-1) || 1;
    const frames = centers.map(([x, y], place) => ({
      translate: `${x}px ${y}px`,
      offset: (walked[place] ?? 0) / length,
    }));
    const duration = Math.min(length * MS_A_SQUARE, LONGEST_MS);
    document
      .querySelector(`.map [data-token="${CSS.escape(token.id)}"]`)
      ?.animate(frames, duration);
    longest = Math.max(longest, duration);
  }
  if (longest) await new Promise((resolve) => setTimeout(resolve, longest));
}

function lengthsAlong(points: Point[]): number[] {
  let length = 0;
  return points.map((point, place) => {
    length += distance(points[place - 1] ?? point, point);
    return length;
  });
}
