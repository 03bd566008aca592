/** How each cue looks. A picture is drawn in squares, at a time `t` that runs from 0 to 1. */

import { between, clamp, distance, heading, type Point, step } from "../../contracts/geometry";
import type { Cue, CueKind } from "../../contracts/map-view";
import { noise } from "./noise";

type Pen = CanvasRenderingContext2D;
type Picture = (pen: Pen, cue: Cue, t: number) => void;

/** As red, green and blue. */
const WHITE_HOT = "255 248 214";
const YELLOW = "255 200 64";
const ORANGE = "250 120 24";
const RED = "226 48 40";
const PALE = "232 226 255";
const BLUE = "120 170 255";
const VIOLET = "150 96 240";
const GREEN = "96 220 130";
const SOOT = "58 52 50";
const SMOKE = "168 172 178";
const TURN = 2 * Math.PI;
/** Where the muzzle is, from the shooter's center. */
const MUZZLE = 0.45;

const color = (rgb: string, alpha: number) => `rgb(${rgb} / ${clamp(alpha)})`;
const slowing = (t: number) => 1 - (1 - t) ** 3;
const muzzle = ({ at, to }: Cue): Point =>
  step(at, heading(at, to), Math.min(MUZZLE, distance(at, to)));

function line(pen: Pen, points: Point[], width: number, paint: string): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { lineWidth: width, strokeStyle: paint, lineCap: "round", lineJoin: "round" });
  pen.stroke();
}

function disc(pen: Pen, at: Point, radius: number, paint: string | CanvasGradient): void {
  pen.beginPath();
  pen.arc(...at, radius, 0, TURN);
  pen.fillStyle = paint;
  pen.fill();
}

function ring(pen: Pen, at: Point, radius: number, width: number, paint: string): void {
  pen.beginPath();
  pen.arc(...at, radius, 0, TURN);
  Object.assign(pen, { lineWidth: width, strokeStyle: paint });
  pen.stroke();
}

/** Draws a disc that fades toward its edge, from an `inner` to an `outer` color. */
function puff(pen: Pen, at: Point, radius: number, alpha: number, inner: string, outer = inner) {
  const paint = pen.createRadialGradient(...at, 0, ...at, radius);
  paint.addColorStop(0, color(inner, alpha));
  paint.addColorStop(0.55, color(outer, alpha * 0.75));
  paint.addColorStop(1, color(outer, 0));
  disc(pen, at, radius, paint);
}

function sparks(pen: Pen, at: Point, count: number, reach: number, t: number, rgb: string): void {
  for (let index = 0; index < count; index++) {
    const angle = (TURN * (index + noise(index))) / count;
    const far = reach * slowing(t) * (0.6 + 0.4 * noise(index + 50));
    const ends = [step(at, angle, far * (0.55 + 0.4 * t)), step(at, angle, far)];
    line(pen, ends, 0.06, color(rgb, 1.3 * (1 - t)));
  }
}

/** Draws a label large and scales it down, since browsers round small type badly. */
function words(pen: Pen, { words = "", harm }: Cue, at: Point, alpha: number): void {
  pen.translate(...at);
  pen.scale(0.02, 0.02);
  pen.font = `800 ${harm ? 36 : 22}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 6 });
  pen.strokeStyle = color("20 16 16", alpha);
  pen.fillStyle = color(harm ? "255 112 96" : "240 238 232", alpha);
  pen.strokeText(words, 0, 0);
  pen.fillText(words, 0, 0);
}

/** Finds a thrown thing's place, lifted toward the top of the screen as it climbs. */
function lobbed({ at, to }: Cue, t: number): Point {
  const [x, y] = between(at, to, t);
  return [x, y - Math.min(distance(at, to) * 0.22, 1.8) * 4 * t * (1 - t)];
}

/** Draws a stream whose tongues each leave a little after the last, and fade through `colors`. */
const stream =
  (colors: [string, string, string, string]): Picture =>
  (pen, cue, t) => {
    const [from, across] = [muzzle(cue), heading(cue.at, cue.to) + TURN / 4];
    for (let index = 0; index < 70; index++) {
      const age = (t - (0.58 * index) / 70) / 0.42;
      if (age <= 0 || age >= 1) continue;
      const at = step(between(from, cue.to, age), across, cue.size * age * (2 * noise(index) - 1));
      const [inner = "", outer] = colors.slice(age < 0.3 ? 0 : age < 0.7 ? 1 : 2);
      const radius = 0.22 + age * (0.3 + cue.size * 0.5);
      puff(pen, at, radius, Math.min(0.85, 4 * (1 - age)), inner, outer);
    }
  };

/** Draws a glowing ball in flight, with a short tail. */
const orb =
  (inner: string, outer: string): Picture =>
  (pen, cue, t) => {
    for (let index = 6; index >= 0; index--) {
      const at = between(muzzle(cue), cue.to, clamp(t - index * 0.03));
      puff(pen, at, 0.4 - index * 0.04, 1 - index * 0.13, index ? outer : inner, outer);
    }
  };

export const PICTURES: Record<CueKind, Picture> = {
  flash(pen, cue, t) {
    const [tip, aim] = [muzzle(cue), heading(cue.at, cue.to)];
    puff(pen, tip, 0.6, 0.9 * (1 - t), WHITE_HOT, ORANGE);
    if (distance(cue.at, cue.to) === 0) return;
    const belly = step(tip, aim, 0.25);
    const side = (way: number) => step(belly, aim + (way * TURN) / 4, 0.2 * (1 - t));
    pen.beginPath();
    for (const point of [tip, side(1), step(tip, aim, 1 - t / 2), side(-1)]) pen.lineTo(...point);
    pen.fillStyle = color(YELLOW, 1);
    pen.fill();
  },

  tracer(pen, cue, t) {
    const from = muzzle(cue);
    const [tail, head] = [clamp((t - 0.3) / 0.7), clamp(t / 0.7)];
    const streak = [between(from, cue.to, tail), between(from, cue.to, head)];
    line(pen, [from, between(from, cue.to, head)], 0.03, color(ORANGE, 0.45 * (1 - t)));
    line(pen, streak, 0.13, color(ORANGE, 0.6));
    line(pen, streak, 0.05, color(WHITE_HOT, 1));
  },

  impact(pen, { at }, t) {
    puff(pen, at, 0.3 + 0.35 * slowing(t), 0.85 * (1 - t), YELLOW, RED);
    sparks(pen, at, 7, 0.85, t, ORANGE);
  },

  slash(pen, { at }, t) {
    const [from, to] = [step(at, -TURN / 8, 0.7), step(at, (3 * TURN) / 8, 0.7)];
    const cut = [from, between(from, to, slowing(t))];
    line(pen, cut, 0.16, color(RED, 1 - t));
    line(pen, cut, 0.06, color(WHITE_HOT, 1.5 * (1 - t)));
  },

  throw(pen, cue, t) {
    const trail = Array.from({ length: 9 }, (_, index) => lobbed(cue, clamp(t - index * 0.035)));
    const radius = 0.14 + 0.3 * t * (1 - t);
    disc(pen, between(cue.at, cue.to, t), 0.13, color(SOOT, 0.4));
    line(pen, trail, 0.05, color(SMOKE, 0.7));
    disc(pen, lobbed(cue, t), radius, color("86 112 58", 1));
    ring(pen, lobbed(cue, t), radius, 0.04, color(WHITE_HOT, 0.9));
  },

  rocket(pen, cue, t) {
    const [from, flown] = [muzzle(cue), t ** 1.5];
    for (let index = 16; index > 0; index--) {
      const at = between(from, cue.to, flown * (1 - index / 17));
      puff(pen, at, 0.2 + index * 0.02, 0.6 - index * 0.03, SMOKE);
    }
    const head = between(from, cue.to, flown);
    const exhaust = step(head, heading(cue.to, from), 0.4);
    puff(pen, exhaust, 0.38, 1, WHITE_HOT, ORANGE);
    line(pen, [exhaust, head], 0.16, color(SOOT, 1));
  },

  blast(pen, { at, size }, t) {
    const grown = slowing(clamp(t * 1.8));
    for (let index = 0; index < 8; index++) {
      const drift = step(at, (TURN * index) / 8 + noise(index), size * 0.55 * slowing(t));
      puff(pen, drift, size * (0.25 + 0.25 * t), 2 * t * (1 - t), SOOT);
    }
    puff(pen, at, size * (0.3 + 0.7 * grown), 1.5 - 2.2 * t, YELLOW, t < 0.35 ? ORANGE : RED);
    puff(pen, at, size * (0.2 + 0.4 * grown), 1.2 - 3.5 * t, WHITE_HOT, YELLOW);
    ring(pen, at, size * grown, 0.12, color(YELLOW, 1 - 2 * t));
    sparks(pen, at, 16, size * 1.15, t, ORANGE);
  },

  flame: stream([WHITE_HOT, YELLOW, ORANGE, RED]),
  spray: stream([PALE, PALE, BLUE, VIOLET]),
  fireball: orb(WHITE_HOT, ORANGE),
  bolt: orb(PALE, VIOLET),

  glow(pen, { at, size }, t) {
    puff(pen, at, size * slowing(t) + 0.01, 1.1 * (1 - t), PALE, VIOLET);
    ring(pen, at, size * slowing(t), 0.1, color(BLUE, 1 - t));
  },

  heal(pen, { at }, t) {
    const alpha = Math.min(5 * t, 1, 2 * (1 - t));
    puff(pen, at, 0.8, 0.7 * alpha, WHITE_HOT, GREEN);
    for (let index = 0; index < 9; index++) {
      const [x, y] = step(at, index * 2.4, 0.2 + 0.35 * noise(index));
      disc(pen, [x, y - t * (0.3 + 0.5 * noise(index + 9))], 0.06, color(GREEN, alpha));
    }
  },

  smoke(pen, { at, size }, t) {
    const radius = size * (0.15 + 0.35 * slowing(t));
    const alpha = Math.min(6 * t, 0.7, 1.8 * (1 - t));
    for (let index = 0; index < 14; index++) {
      const far = size * 0.7 * Math.sqrt((index + 0.5) / 14) * slowing(t);
      puff(pen, step(at, index * 2.4 + t * 0.5, far), radius, alpha, SMOKE);
    }
  },

  jam(pen, { at }, t) {
    ring(pen, at, 0.5 + 0.2 * slowing(t), 0.07, color(SMOKE, 1 - t));
    sparks(pen, step(at, -TURN / 8, MUZZLE), 5, 0.4, t, YELLOW);
  },

  label(pen, cue, t) {
    words(pen, cue, [cue.at[0], cue.at[1] - 0.4 - 0.7 * slowing(t)], 3.5 * (1 - t));
  },
};

/** How long a still picture stays, in milliseconds. */
export const STILL_MS = 1400;

const STILL_TINTS: Partial<Record<CueKind, string>> = {
  smoke: SMOKE,
  jam: SMOKE,
  heal: GREEN,
  bolt: VIOLET,
  spray: VIOLET,
  glow: VIOLET,
};

/** Draws a cue for reduced motion: a line, a ring or a number fades in and out, in its place. */
export const stillPicture: Picture = (pen, cue, t) => {
  const alpha = Math.min(5 * t, 1, 3 * (1 - t));
  const { kind, at, to, size } = cue;
  const tint = STILL_TINTS[kind] ?? ORANGE;
  if (kind === "label") words(pen, cue, [at[0], at[1] - 0.7], alpha);
  else if (kind === "flash") return;
  else if (distance(at, to) > 0) line(pen, [muzzle(cue), to], 0.05, color(tint, 0.6 * alpha));
  else ring(pen, at, size || 0.6, 0.07, color(tint, alpha));
};
