/** Guns in Foundry's own interface: dropping one on a token, and using a linked item. */

import { viewedScene } from "../documents";
import { gunUsing } from "../guns/carried";
import { footprint, type Pixel } from "../read/grid";
import type { Running } from "./running";

/** Finds the token under a point. Of several, the last is drawn on top. */
function tokenAt({ x, y }: Pixel): TokenDocument | undefined {
  return viewedScene()?.tokens.contents.findLast((token) => {
    const place = footprint(token);
    const [right, down] = [x - place.x, y - place.y];
    const inside = right >= 0 && right < place.width && down >= 0 && down < place.height;
    return inside && !!token.actor && (token.object?.visible ?? false);
  });
}

/** Opens the fire window for a linked item. Returns false to leave the item to the game system. */
function fireWith({ client, windows }: Running, actor: Actor | null, item: Item): boolean {
  const weapon = actor && gunUsing(actor, item);
  if (!weapon || client.status().state !== "ready") return false;
  const placed = actor.token ? [actor.token] : actor.getActiveTokens(true, true);
  const token = placed.find((one) => one.object?.controlled) ?? placed[0];
  if (!token?.id || !token.parent?.id) return false;
  windows.openFire({ scene: token.parent.id, tokens: [token.id], weapon });
  return true;
}

export function watchGuns(running: Running): void {
  Hooks.on("dropCanvasData", (_canvas, data) => {
    const token = tokenAt(data);
    const onto = token?.id && token.parent?.id ? { scene: token.parent.id, token: token.id } : null;
    return !running.windows.dropGun(data, onto);
  });
  Hooks.on("D35E.ItemUse.preUseItem", (item, actor, use) => {
    use.customUse ||= fireWith(running, actor, item);
  });
  Hooks.on("dnd5e.preUseActivity", ({ item }) => !fireWith(running, item.actor, item));
}
