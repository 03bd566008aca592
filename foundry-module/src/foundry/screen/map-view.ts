/** Foundry's canvas for cards and effects, as far as this user can see it. */

import type { MapView } from "../../contracts/map-view";
import { viewedFloor } from "../compat";
import { tokenOn, viewedScene } from "../documents";
import { footprint, SceneScale } from "../read/grid";
import { wallsAndDoorsOf } from "../read/walls";
import { animatorOf } from "./animators";
import { Layer } from "./overlay";

/** These systems float a number over a token whenever its hit points change. */
const FLOAT_DAMAGE = ["dnd5e", "pf2e"];

const ring = new Layer();

function viewing(id: string): Scene | null {
  const scene = viewedScene();
  return scene?.id === id ? scene : null;
}

function seenToken(scene: string, id: string | null): Token | null {
  const token = id && viewing(scene) ? canvas.tokens?.get(id) : null;
  return token?.visible ? token : null;
}

function mark(scene: string, id: string | null): void {
  ring.redraw(scene, (graphics) => {
    const token = seenToken(scene, id);
    if (!token) return;
    const { x, y, width, height } = footprint(token.document);
    const circle = [x + width / 2, y + height / 2, Math.max(width, height) * 0.62] as const;
    graphics.lineStyle(10, 0x000000, 0.6).drawCircle(...circle);
    graphics.lineStyle(5, 0xffffff, 1).drawCircle(...circle);
  });
}

export const mapView: MapView = {
  portrait(scene, id) {
    const token = tokenOn(scene, id);
    const known = token && (game.user.isGM || token.isOwner || seenToken(scene, id));
    return known ? (token.texture.src ?? null) : null;
  },
  mark,
  seesToken: (scene, id) => seenToken(scene, id) !== null,
  seesPoint(id, point, area) {
    const scene = viewing(id);
    if (!scene) return false;
    const { level, elevation } = viewedFloor();
    const levels = area?.levels.filter((one) => one !== null) ?? [];
    if (level && levels.length > 0 && !levels.includes(level)) return false;
    const pixel = new SceneScale(scene).pixels(point);
    const place = { ...pixel, elevation: area?.elevation ?? elevation };
    return !scene.tokenVision || (canvas.visibility?.testVisibility(place) ?? false);
  },
  walls(id) {
    const scene = viewing(id);
    return scene ? { ...wallsAndDoorsOf(scene), level: viewedFloor().level } : {};
  },
  placement(id) {
    const [scene, element] = [viewing(id), canvas.app?.view as HTMLElement | undefined];
    if (!scene || !element) return null;
    const scale = new SceneScale(scene);
    const onScreen = (x: number) => canvas.clientCoordinatesFromCanvas(scale.pixels([x, 0]));
    const [corner, far] = [onScreen(0), onScreen(100)];
    return { element, corner: [corner.x, corner.y], scale: (far.x - corner.x) / 100 };
  },
  avoidsFlashes: () => canvas.ready && canvas.photosensitiveMode,
  floatsDamage: () => FLOAT_DAMAGE.includes(game.system.id),
  animator(id, isPublic) {
    const scene = viewing(id);
    return scene && animatorOf(scene, isPublic);
  },
};
