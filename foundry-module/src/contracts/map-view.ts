/** What cards and effects need from the map that this user is looking at. */

import type { Point } from "./geometry";
import type { ViewedWalls } from "./walls";
import type { CardAttack, Shape } from "./wire";

/** Where the map lies in the browser's window, in CSS pixels. */
export interface Placement {
  /** The element that shows it. */
  element: Element;
  /** Of the square [0, 0]. */
  corner: Point;
  /** A square's side. */
  scale: number;
}

export type CueKind =
  | "flash"
  | "tracer"
  | "impact"
  | "slash"
  | "throw"
  | "rocket"
  | "blast"
  | "flame"
  | "fireball"
  | "bolt"
  | "spray"
  | "glow"
  | "heal"
  | "smoke"
  | "jam"
  | "label";

/** One thing to see and hear. Lengths are in squares, and times in milliseconds. */
export interface Cue {
  kind: CueKind;
  start: number;
  duration: number;
  at: Point;
  /** Where it points or flies. For one that does neither, the same as `at`. */
  to: Point;
  /** A blast's or a cloud's radius, or half of a flame's width at its end. */
  size: number;
  /** For a blast: the corners of the ground that walls leave open to it. */
  outline?: Point[];
  /** For a label. */
  words?: string;
  harm?: boolean;
}

/** Another module that draws in Sidearm's place. */
export interface Animator {
  /** Whether it shows this whole attack by itself, with its sounds. */
  takesAttack(attack: CardAttack): boolean;
  /** Plays the cues that it has pictures for, and returns the rest. */
  play(cues: Cue[]): Cue[];
}

export interface MapView {
  /** The address of a token's picture, if it has one that this user may see. */
  portrait(scene: string, token: string): string | null;
  /** Rings a token that this user can see. Null clears the ring. */
  mark(scene: string, token: string | null): void;
  seesToken(scene: string, token: string): boolean;
  /** With `area`, the point is at that area's height and on its level. */
  seesPoint(scene: string, point: Point, area: Shape | null): boolean;
  walls(scene: string): ViewedWalls;
  /** Null unless this user is viewing that scene. */
  placement(scene: string): Placement | null;
  /** Whether the host has been told to avoid flashes. */
  avoidsFlashes(): boolean;
  /** Whether the host already floats a number over a token that loses hit points. */
  floatsDamage(): boolean;
  /** `isPublic`: these attacks can be shown to the whole table at once. */
  animator?(scene: string, isPublic: boolean): Animator | null;
}
