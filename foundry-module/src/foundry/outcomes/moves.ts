/** Moves a token for an outcome. Each move bears Sidearm's mark, so it is never reported back. */

import type { MoveToken } from "../../contracts/wire";
import { type Pixel, SceneScale } from "../read/grid";
import { ownWriteMarker } from "../storage/flags";

/** A region can pause a walk for ever, and a hidden tab draws none. The table waits this long. */
const WALK_MS = 5000;

const standsAt = ({ _source }: TokenDocument, { x, y }: Pixel) =>
  _source.x === x && _source.y === y;

/** Walks a token, and waits until it is seen to arrive. The rules have checked walls and cost. */
async function walk(token: TokenDocument, waypoints: Pixel[]): Promise<void> {
  const constrainOptions = {
    ignoreWalls: true,
    ignoreCost: true,
  } as TokenDocument.ConstrainOptions;
  const walking = async () => {
    await token.move(waypoints, { ...ownWriteMarker(), constrainOptions });
    const drawn = token.object as { movementAnimationPromise?: Promise<void> | null } | null;
    if (!document.hidden) await drawn?.movementAnimationPromise;
  };
  await Promise.race([walking(), new Promise((resolve) => setTimeout(resolve, WALK_MS))]);
}

/** Puts a token at the move's end, and is safe to repeat. It walks there if the move has a way. */
export async function moveToken(scene: Scene, move: MoveToken): Promise<void> {
  const [token, scale] = [scene.tokens.get(move.token), new SceneScale(scene)];
  const end = scale.pixels(move.to);
  if (!token || standsAt(token, end)) return;
  if (move.via && standsAt(token, scale.pixels(move.before))) {
    await walk(token, [...move.via.map((corner) => scale.pixels(corner)), end]);
    if (!scene.tokens.has(move.token) || standsAt(token, end)) return;
    token.stopMovement();
  }
  // Displacing passes through walls and regions, and costs no movement.
  await token.move({ ...end, action: "displace" }, ownWriteMarker());
}
