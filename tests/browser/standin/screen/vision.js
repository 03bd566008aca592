// What a player sees where the scene has token vision: whatever is lit or in range, provided that
// they observe a token that has sight. Walls hide nothing here.

import { v14 } from "../core/server.js";

const isEye = (token) =>
  token.sight.enabled && !token.hidden && token.actor?.testUserPermission(game.user, "OBSERVER");

export function inSight({ x, y, elevation = canvas.level?.elevation.base ?? 0 }) {
  const { scene, level } = canvas;
  if (game.user.isGM || !scene.tokenVision) return true;
  // On v14 a floor hides the levels under it.
  if (v14 && elevation < level.elevation.base) return false;
  const within = (from, range) =>
    Math.hypot(from.x - x, from.y - y) < (range ?? Infinity) * scene.dimensions.distancePixels;
  const shines = (from, { dim, bright }) => within(from, Math.max(dim, bright));
  const lit =
    scene.environment.globalLight.enabled ||
    scene.lights.some((light) => !light.hidden && shines(light, light.config)) ||
    scene.tokens.some((token) => !token.hidden && shines(token.getCenterPoint(), token.light));
  return scene.tokens
    .filter(isEye)
    .some((eye) => lit || within(eye.getCenterPoint(), eye.sight.range));
}
