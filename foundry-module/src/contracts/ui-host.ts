/** What the windows need from their host: a frame, the map, and somewhere to keep sheets. */

import type { Point } from "./geometry";
import type { MapView } from "./map-view";
import type { WallSelection } from "./walls";
import type { Clock, PlannedShot, Shape, SightLine } from "./wire";

export interface Frame {
  /** The window renders into this. */
  readonly body: HTMLElement;
  setTitle(title: string): void;
  /** Keeps the frame off these tokens and areas of the viewed scene, if it lies over the map. */
  keepClearOf?(things: Array<string | Shape>): void;
  /** Brings it in front of the other windows, on a host where they can overlap. */
  raise?(): void;
  close(): void;
}

/** A weapon and mode for the selected token to fire. Without a mode, the weapon's first. */
export interface Shortcut {
  weapon: string;
  mode?: string;
}

export interface Hotbar {
  /** What a drag carries as plain text, for the hotbar to take when it is dropped there. */
  dragData(shortcut: Shortcut, name: string): string;
  /** Puts it in the first free slot. */
  add(shortcut: Shortcut, name: string): Promise<void>;
}

export interface FrameOptions {
  id: string;
  title: string;
  width: number;
  /** The map matters while it is open, so it should not cover the middle. */
  aside?: boolean;
  /** However it is closed. */
  onClose(): void;
}

export interface TokenRef {
  id: string;
  /** As this user may know it. */
  name: string;
  /** In squares. */
  center: Point;
}

export interface PlanDrawing {
  /** The token's centers, the first where it stands. Empty if it does not walk. */
  path: Point[];
  shot: PlannedShot | null;
}

export interface UiHost {
  /** For cards and effects. */
  readonly map: MapView;
  openFrame(options: FrameOptions): Frame;
  notify(level: "info" | "warn" | "error", message: string): void;
  /** The scene that this user is viewing. */
  scene(): string | null;
  /** Those that this user may know of. */
  tokens(scene: string): TokenRef[];
  /** Null while no combat is running on the scene. */
  clock(scene: string): Clock | null;
  /** Whether the clock's order is only a placeholder, which nobody has chosen or played by. */
  isOrderOpen?(): boolean;
  /** Passes the turn on, as a GM does in the tracker. By the time it resolves, `clock` shows it. */
  nextTurn(scene: string): Promise<void>;
  selected(): string[];
  selectedWalls(): WallSelection;
  targeted(): string[];
  /** Replaces this user's targets on the viewed scene. */
  setTargets(tokens: string[]): void;
  /** The ids of a token's statuses, as the rules name them. */
  statuses(scene: string, token: string): string[];
  /** The ids of the statuses that the game system has. A host without one leaves this out. */
  systemStatuses?(): string[];
  /** Whether a point, in squares, is on the scene's map. */
  isOnMap(scene: string, point: Point): boolean;
  hotbar?: Hotbar;
  /** Targets, selection, positions, walls, sheets or the turn changed. Returns a function to stop. */
  onChange(listener: () => void): () => void;
  /**
   * The next click on the map, in squares, or null on Escape or once `until` aborts. Unless it is
   * `exact`, a host may give the center of its square.
   */
  pickPoint(
    scene: string,
    onHover?: (point: Point) => void,
    until?: AbortSignal,
    exact?: boolean,
  ): Promise<Point | null>;
  /** Draws on this user's map only. Empty lists clear it. */
  showAreas(scene: string, shapes: Shape[], inside: string[]): void;
  /** The same, for the lines that decide cover. */
  showLines(scene: string, lines: SightLine[]): void;
  /** The same, for a plan. Null clears it. */
  showPlan(scene: string, plan: PlanDrawing | null): void;
  /** This user's own preferences, such as the last weapon. */
  recall(key: string): unknown;
  keep(key: string, value: unknown): void;
}
