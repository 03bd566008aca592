/** A transparent canvas over the map, which exists only while there are cues to draw. */

import type { Cue, MapView, Placement } from "../../contracts/map-view";
import { PICTURES, STILL_MS, stillPicture } from "./pictures";

/** How far a picture reaches beyond its cue's points and size, in squares. */
const MARGIN = 2.2;

interface TimedCue {
  cue: Cue;
  still: boolean;
  /** By `performance.now()`. */
  begins: number;
  ends: number;
}

/** Finds the part of the map that the cues can touch. A small canvas is cheaper to repaint. */
function boundsOf(playing: TimedCue[], { element, corner, scale }: Placement): DOMRect {
  const map = element.getBoundingClientRect();
  const edges = (axis: 0 | 1, least: number, most: number) => {
    const reached = playing.flatMap(({ cue: { at, to, size } }) =>
      [at, to].flatMap((point) => [-1, 1].map((way) => point[axis] + way * (size * 1.2 + MARGIN))),
    );
    const start = Math.floor(Math.max(corner[axis] + scale * Math.min(...reached), least));
    const end = Math.ceil(Math.min(corner[axis] + scale * Math.max(...reached), most));
    return [start, Math.max(end - start, 0)] as const;
  };
  const [x, width] = edges(0, map.left, map.right);
  const [y, height] = edges(1, map.top, map.bottom);
  return new DOMRect(x, y, width, height);
}

export class EffectsCanvas {
  readonly #canvas = Object.assign(document.createElement("canvas"), {
    className: "sidearm-effects",
    ariaHidden: "true",
  });
  #scene = "";
  #playing: TimedCue[] = [];
  #frame = 0;

  constructor(private readonly map: MapView) {}

  play(scene: string, cues: Cue[], still: boolean): void {
    const now = performance.now();
    const current = scene === this.#scene && this.#playing.some(({ ends }) => ends > now);
    const added = cues.map((cue) => {
      const begins = now + cue.start;
      return { cue, still, begins, ends: begins + (still ? STILL_MS : cue.duration) };
    });
    const labelsLast = (one: TimedCue) => Number(one.cue.kind === "label");
    this.#playing = [...(current ? this.#playing : []), ...added];
    this.#playing.sort((a, b) => labelsLast(a) - labelsLast(b));
    this.#scene = scene;
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    [this.#frame, this.#playing] = [0, []];
    this.#canvas.remove();
  }

  /** Draws one frame by the clock, so a tab that was in the background has no catching up to do. */
  #draw(): void {
    const [now, placement] = [performance.now(), this.map.placement(this.#scene)];
    this.#playing = this.#playing.filter(({ ends }) => ends > now);
    const pen = placement && this.#playing.length > 0 && this.#cleared(placement);
    if (!pen) {
      this.stop();
      return;
    }
    this.#frame = requestAnimationFrame(() => this.#draw());
    for (const { cue, still, begins, ends } of this.#playing) {
      if (now < begins) continue;
      pen.save();
      if (cue.outline) {
        pen.beginPath();
        for (const point of cue.outline) pen.lineTo(...point);
        pen.clip();
      }
      (still ? stillPicture : PICTURES[cue.kind])(pen, cue, (now - begins) / (ends - begins));
      pen.restore();
    }
  }

  /** Follows the map as it is panned and zoomed, and gives a pen that draws in squares. */
  #cleared(placement: Placement): CanvasRenderingContext2D | null {
    const [canvas, density] = [this.#canvas, Math.min(devicePixelRatio, 2)];
    const { x, y, width, height } = boundsOf(this.#playing, placement);
    const px = (length: number) => `${length}px`;
    Object.assign(canvas.style, { left: px(x), top: px(y), width: px(width), height: px(height) });
    if (!canvas.isConnected) {
      canvas.style.zIndex = getComputedStyle(placement.element).zIndex;
      document.body.append(canvas);
    }
    const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const pen = canvas.getContext("2d");
    const [unit, [left, top]] = [placement.scale * density, placement.corner];
    pen?.resetTransform();
    pen?.clearRect(0, 0, size.width, size.height);
    pen?.setTransform(unit, 0, 0, unit, (left - x) * density, (top - y) * density);
    return pen;
  }
}
