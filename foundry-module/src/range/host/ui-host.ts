/** The range as a `UiHost`: windows dock beside the map, which previews areas and picks points. */

import { html, render } from "lit-html";
import { nearestIn, type Point } from "../../contracts/geometry";
import { sameJson } from "../../contracts/json";
import type { Frame, FrameOptions, PlanDrawing, UiHost } from "../../contracts/ui-host";
import type { Shape, SightLine } from "../../contracts/wire";
import type { RangeContext } from "../context";
import { wallSelection } from "../game/building";
import { type Game, SCENE } from "../game/game";
import { centerOf } from "../game/ground";
import { rangeMapView } from "./map-view";

const NOTICE_MS = 8000;
const SETTLING_MS = 1500;

export class RangeUiHost implements UiHost {
  readonly map = rangeMapView(() => (this.page.watching ?? this).game.ground);
  readonly dock = Object.assign(document.createElement("div"), { className: "dock" });
  preview: { shapes: Shape[]; inside: string[] } = { shapes: [], inside: [] };
  lines: SightLine[] = [];
  plan: PlanDrawing | null = null;
  picking: { done(point: Point | null): void; hover?(point: Point): void } | null = null;

  constructor(
    readonly game: Game,
    private readonly page: RangeContext & { watching: { game: Game } | null },
  ) {
    addEventListener("keydown", ({ key }) => key === "Escape" && this.picking?.done(null));
  }

  openFrame({ id, title, onClose }: FrameOptions): Frame {
    const [frame, body] = [document.createElement("section"), document.createElement("div")];
    const close = () => {
      if (!frame.isConnected) return;
      onClose();
      frame.remove();
    };
    const setTitle = (words: string) => {
      frame.ariaLabel = words;
      const button = html`<button aria-label=${this.page.words.t("close")} @click=${close}>×</button>`;
      render(html`<header><h2>${words}</h2>${button}</header>${body}`, frame);
    };
    Object.assign(frame, { id, className: "frame" });
    setTitle(title);
    this.dock.prepend(frame);
    // A window is empty at first, and grows as the bridge replies.
    const growing = new ResizeObserver(() => frame.scrollIntoView({ block: "nearest" }));
    growing.observe(frame);
    setTimeout(() => growing.disconnect(), SETTLING_MS);
    return { body, setTitle, close };
  }

  notify(level: string, message: string): void {
    const keys = { className: `notice ${level}`, role: "alert", textContent: message };
    const notice = Object.assign(document.createElement("p"), keys);
    this.dock.prepend(notice);
    setTimeout(() => notice.remove(), NOTICE_MS);
  }

  scene = () => SCENE;
  clock = () => this.game.clock;
  isOrderOpen = () => this.game.isOrderOpen;
  nextTurn = () => this.game.nextTurn();
  selected = () => [this.game.selected];
  selectedWalls = () => wallSelection(this.game);
  targeted = () => this.game.targeted;
  setTargets = (tokens: string[]) => this.game.setTargets(tokens);
  statuses = (_scene: string, token: string) => this.game.token(token)?.statuses ?? [];
  isOnMap = (_scene: string, at: Point) => sameJson(nearestIn(this.game.ground.box, at), at);
  tokens = () => {
    const nameOf = this.game.namer();
    return this.game.tokens.map((t) => ({ id: t.id, name: nameOf(t), center: centerOf(t) }));
  };

  onChange(listener: () => void): () => void {
    this.game.onChange.add(listener);
    return () => this.game.onChange.delete(listener);
  }

  pickPoint(_scene: string, hover?: (point: Point) => void, until?: AbortSignal) {
    this.picking?.done(null);
    return new Promise<Point | null>((resolve) => {
      const done = (point: Point | null) => {
        this.picking = null;
        this.page.draw();
        resolve(point);
      };
      this.picking = { done, hover };
      document.querySelector(".map")?.scrollIntoView({ block: "nearest" });
      until?.addEventListener("abort", () => this.picking?.done === done && done(null));
      this.page.draw();
    });
  }

  showAreas(_scene: string, shapes: Shape[], inside: string[]): void {
    this.preview = { shapes, inside };
    this.page.draw();
  }

  showLines(_scene: string, lines: SightLine[]): void {
    this.lines = lines;
    this.page.draw();
  }

  showPlan(_scene: string, plan: PlanDrawing | null): void {
    this.plan = plan;
    this.page.draw();
  }

  recall(key: string): unknown {
    return JSON.parse(localStorage.getItem(`sidearm.range.${key}`) ?? "null");
  }

  keep(key: string, value: unknown): void {
    localStorage.setItem(`sidearm.range.${key}`, JSON.stringify(value));
  }
}
