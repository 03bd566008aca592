/** Picking a point on the map: by a click, or with the arrow keys and Enter. */

import { ARROWS, type Point } from "../../contracts/geometry";
import { viewedScene } from "../documents";
import { centerOf, type Pixel, SceneScale } from "../read/grid";
import { showCursor } from "./overlay";

let giveUp: (() => void) | null = null;

function startingPoint(scale: SceneScale): Pixel {
  const token = game.user.targets.first() ?? canvas.tokens?.controlled[0];
  return token ? centerOf(token.document) : scale.pixels([0.5, 0.5]);
}

/** Lists the main window, and those into which v14 has detached an application. */
function browserWindows(): Set<Window | null | undefined> {
  const apps = [...foundry.applications.instances.values()];
  return new Set([window, ...apps.map((app) => app.element?.ownerDocument.defaultView)]);
}

export function pickPoint(
  id: string,
  onHover?: (point: Point) => void,
  until?: AbortSignal,
  exact = false,
): Promise<Point | null> {
  giveUp?.();
  const scene = viewedScene();
  if (!scene || scene.id !== id || until?.aborted) return Promise.resolve(null);
  const { grid } = scene;
  const scale = new SceneScale(scene);
  const { promise, resolve } = Promise.withResolvers<Point | null>();
  const listening = new AbortController();
  const snapped = (pixel: Pixel) =>
    scale.squares(exact || grid.isGridless ? pixel : grid.getCenterPoint(pixel));
  let point = snapped(startingPoint(scale));

  const finish = (picked: Point | null) => {
    giveUp = null;
    listening.abort();
    Hooks.off("canvasTearDown", leaving);
    document.body.classList.remove("sidearm-picking");
    showCursor(null);
    resolve(picked);
  };
  const hover = (pixel: Pixel) => {
    const next = snapped(pixel);
    if (String(next) === String(point)) return;
    point = next;
    showCursor(point);
    onHover?.(point);
  };
  const under = (event: PointerEvent): Pixel | null =>
    event.target === canvas.app?.view
      ? canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY })
      : null;
  const onMove = (event: PointerEvent) => {
    const pixel = under(event);
    if (pixel) hover(pixel);
  };
  const onPress = (event: PointerEvent) => {
    const pixel = event.button === 0 && under(event);
    if (!pixel) return;
    event.stopPropagation();
    finish(snapped(pixel));
  };
  const onKey = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (step) hover(scale.pixels([point[0] + step[0], point[1] + step[1]]));
    else if (event.key === "Enter") finish(point);
    else if (event.key === "Escape") finish(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  // Listens in the capture phase, before Foundry can release the shooter or close the windows.
  const early = { capture: true, signal: listening.signal };
  window.addEventListener("pointermove", onMove, early);
  window.addEventListener("pointerdown", onPress, early);
  for (const view of browserWindows()) view?.addEventListener("keydown", onKey, early);
  const leaving = Hooks.on("canvasTearDown", () => finish(null));
  giveUp = () => finish(null);
  until?.addEventListener("abort", giveUp, { signal: listening.signal });
  document.body.classList.add("sidearm-picking");
  showCursor(point);
  return promise;
}
