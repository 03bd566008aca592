/** Keeps vehicles under their riders on the map, where a click would otherwise miss the rider. */

import { isVehicleToken, sceneHasRiders } from "../read/riders";
import { isOurs, ownWriteMarker } from "../storage/flags";

/** Sends a scene's vehicles to the back, the largest farthest. */
export async function lowerVehicles(scene: Scene): Promise<void> {
  const updates = scene.tokens
    .filter((token) => token.sort >= 0 && isVehicleToken(token))
    .map(({ id, width, height }) => ({ _id: id, sort: -Math.ceil(width * height) }));
  if (updates.length) await scene.updateEmbeddedDocuments("Token", updates, ownWriteMarker());
}

/** Lowers vehicles after each outcome that this user writes on a scene with riders. */
export function keepVehiclesUnderRiders(): void {
  Hooks.on("updateScene", (scene, _changes, options, user) => {
    const written = user === game.user.id && isOurs(options);
    if (written && sceneHasRiders(scene)) lowerVehicles(scene).catch(console.warn);
  });
}
