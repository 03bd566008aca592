/** The map: walls, areas, lines of fire, and tokens to click and drag. One unit is one square. */

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { ARROWS, clamp, cornersOf, keptInside, type Point } from "../../contracts/geometry";
import { sameJson } from "../../contracts/json";
import type { PlanDrawing } from "../../contracts/ui-host";
import type { Shape, Token } from "../../contracts/wire";
import type { RangeContext } from "../context";
import type { Game } from "../game/game";
import { boxOf, centerOf, SMALLEST } from "../game/ground";
import type { RangeUiHost } from "../host/ui-host";
import { legend } from "./legend";
import { Viewport } from "./viewport";
import type { WallEditor } from "./wall-editor";
import { drawWalls } from "./walls";

const LETTERS_IN_A_SQUARE = 5;

const PAGES: Record<string, number> = { PageUp: -1, PageDown: 1 };

const area = (shape: Shape, style: string) =>
  svg`<polygon class="area ${style}" data-area=${shape.kind} points=${cornersOf(shape).join(" ")} />`;

/** Draws a plan: the walk and where it ends, then the shot and its area. */
function planned({ path, shot }: PlanDrawing) {
  const end = path.at(-1);
  return svg`<g class="plan">
    ${shot?.area ? area(shot.area, "planned") : nothing}
    ${end ? svg`<polyline class="walk" points=${path.join(" ")} /><circle class="walk" cx=${end[0]} cy=${end[1]} r="0.3" />` : nothing}
    ${shot ? svg`<path class="shot" d="M${shot.origin.join(" ")}L${shot.at.join(" ")}" />` : nothing}
  </g>`;
}

function pointOf(event: PointerEvent): Point {
  const toMap = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
  return [x, y];
}

/** Orders tokens for drawing, so that riders lie on top. */
const vehiclesFirst = (game: Game) => game.tokens.toSorted((a, b) => game.bulk(b) - game.bulk(a));

export class GameMap {
  #drag: { token: Token; from: Point; to: Point } | null = null;
  /** The point of the map by which it is being dragged. */
  #grip: Point | null = null;
  #viewport = new Viewport(SMALLEST);
  #followed: Token | undefined;

  constructor(
    private readonly page: RangeContext,
    private readonly game: Game,
    private readonly host: Pick<RangeUiHost, "preview" | "lines" | "plan" | "picking">,
    private readonly editor?: WallEditor,
  ) {}

  view() {
    const { game, host, page } = this;
    const { words } = page;
    const { box, bounds, picture } = game.ground;
    const [nameOf, selected] = [game.namer(), game.token(game.selected)];
    const level = selected?.level ?? null;
    this.#follow(selected);
    const { x, y, width, height } = this.#viewport.box;
    const drawToken = (token: Token) => this.#token(token, nameOf(token));
    const ruled = (game.encounter.snapshot.grid.kind ?? "square") === "square";
    return html`<svg class="map ${host.picking || this.editor?.on ? "picking" : ""}" role="group"
      aria-label=${words.t("map")} viewBox="${x} ${y} ${width} ${height}"
      @pointerdown=${this.#press} @pointermove=${this.#slide} @pointerup=${this.#release}
      @pointercancel=${this.#drop}>
      <pattern id="squares" width="1" height="1" patternUnits="userSpaceOnUse">
        <path class="grid" d="M1 0H0V1" />
      </pattern>
      ${picture ? svg`<image href=${picture} width=${bounds?.[0]} height=${bounds?.[1]} preserveAspectRatio="none" />` : nothing}
      <rect x=${box.x} y=${box.y} width=${box.width} height=${box.height}
        fill=${ruled ? "url(#squares)" : "none"} />
      ${Object.values(game.areas).map(({ shape, live }) => shape && area(shape, live ? "live" : "spent"))}
      ${host.preview.shapes.map((shape) => area(shape, "planned"))}
      ${this.editor?.marks()}
      ${guard([game.ground, level, words], () => drawWalls(game.ground, level, words.t("door.hint")))}
      ${host.plan ? planned(host.plan) : game.targeted.map((id) => this.#lineOfFire(selected, game.token(id)))}
      ${repeat(vehiclesFirst(game), ({ id }) => id, drawToken)}
      ${host.lines.map(({ start, end, obstacle }) => svg`<path class="sight" data-obstacle=${obstacle} d="M${start.join(" ")}L${end.join(" ")}" />`)}
    </svg>
    ${legend(page, game, this.#viewport, this.editor)}`;
  }

  /** Opens or closes a door, unless it is locked. With `lock`, locks or unlocks it. */
  #workDoor(id: string, lock: boolean): void {
    const state = this.game.ground.doors[id];
    if (lock) this.game.setDoors([[id, state === "locked" ? "closed" : "locked"]]);
    else if (state !== "locked") this.game.setDoors([[id, state === "open" ? "closed" : "open"]]);
  }

  /** Shows the whole of a new map, and keeps a newly selected token in view. */
  #follow(selected: Token | undefined): void {
    const { box } = this.game.ground;
    if (!sameJson(box, this.#viewport.bounds)) this.#viewport = new Viewport(box);
    if (selected && selected !== this.#followed) this.#viewport.reveal(centerOf(selected));
    this.#followed = selected;
  }

  /** Shrinks tokens that share a spot and sets them around it, so that none hides another. */
  #spread(token: Token): string | typeof nothing {
    const spot = (one: Token) => String(centerOf(this.#shown(one)));
    const [{ game }, here] = [this, spot(token)];
    const stack = game.tokens.filter((other) => spot(other) === here && game.bulk(other) < 2);
    if (stack.length < 2 || game.bulk(token) > 1) return nothing;
    const turn = 2 * Math.PI * (stack.indexOf(token) / stack.length + 5 / 8);
    return `translate(${0.36 * Math.cos(turn)} ${0.36 * Math.sin(turn)}) scale(0.62)`;
  }

  #shown(token: Token): Token {
    if (this.#drag?.token !== token) return token;
    return { ...token, x: this.#drag.to[0], y: this.#drag.to[1] };
  }

  #lineOfFire(...ends: Array<Token | undefined>) {
    const points = ends.flatMap((token) => (token ? centerOf(this.#shown(token)) : []));
    return svg`<polyline class="line-of-fire" points=${points.join(" ")} />`;
  }

  #token(token: Token, name: string) {
    const [game, { words, client }] = [this.game, this.page];
    const statuses = client.world().catalog?.statuses ?? [];
    const { id, width = 1, height = 1 } = token;
    // A large vehicle is a box with its figures below it, since its riders stand on it.
    const boxed = game.bulk(token) > 1;
    const [hp, r] = [Number(token.sheet.hp ?? 0), (boxed ? 1 : width) / 2 - 0.08];
    const share = clamp(hp / game.fullHp(id));
    const bar = 1.3 * r;
    const marks = statuses.filter((status) => token.statuses?.includes(status.id));
    const labels = marks.map(({ label }) => words.say(label));
    if (token.elevation) labels.push(`${words.number(token.elevation, true)} m`);
    const [x, y] = centerOf(this.#shown(token));
    const targeted = game.targeted.includes(id);
    const outline = (name: string, margin: number) =>
      boxed
        ? svg`<rect class=${name} x=${-width / 2 - margin} y=${-height / 2 - margin} rx="0.3"
            width=${width + 2 * margin} height=${height + 2 * margin} pathLength="32" />`
        : svg`<circle class=${name} r=${width / 2 + margin} pathLength="8" />`;
    // The name and the marks keep to the token's own rows, clear of any neighbor's hit points.
    // Text is set large and scaled down, since browsers round small type badly.
    return svg`<g class="token ${token.player ? "ours" : "theirs"}" data-token=${id} data-hp=${hp}
      ?data-selected=${id === game.selected} ?data-down=${!game.isStanding(token)}
      ?data-inside=${this.host.preview.inside.includes(id)} ?data-dragged=${this.#drag?.token === token}
      role="button" tabindex=${id === game.selected || id === game.targeted[0] ? 0 : -1} aria-pressed=${targeted}
      aria-label=${[words.t("token", { name, hp }), ...labels].join(", ")}
      style="translate: ${x}px ${y}px" @keydown=${(e: KeyboardEvent) => this.#key(e, token)}
      @focus=${() => this.#reveal(token)}><g transform=${this.#spread(token)}>
      ${outline("focus", 0.17)}${outline("halo", 0.05)}${boxed ? outline("body hull", -0.02) : outline("body", -0.08)}
      <g transform="translate(0 ${boxed ? height / 2 + 0.22 : 0})">
      ${boxed ? svg`<rect class="body" x="-0.45" y="-0.3" width="0.9" height="0.62" rx="0.12" />` : nothing}
      <rect class="track" x=${-bar / 2} y="0.15" width=${bar} height="0.09" />
      <rect class="health" x=${-bar / 2} y="0.15" width=${bar * share} height="0.09" />
      <g transform="scale(0.025)">
        <text class="hp" y="3">${token.sheet.hp ?? "?"}</text>
        <text y=${(r + 0.13) * 40}>${this.#caption(token, name)}</text>
        ${labels.length ? svg`<text class="marks" y=${(0.12 - r) * 40}>${this.#caption(token, labels.join(" · "))}</text>` : nothing}
      </g></g>
    </g></g>`;
  }

  /** Cuts a long caption that would run into a neighbor's, and keeps its number. */
  #caption(token: Token, name: string): string {
    const [x, y] = centerOf(token);
    const crowded = this.game.tokens.some((other) => {
      const [otherX, otherY] = centerOf(other);
      return other !== token && Math.abs(otherX - x) < 2 && Math.abs(otherY - y) < 0.5;
    });
    const letters = [...name];
    if (!crowded || letters.length <= LETTERS_IN_A_SQUARE) return name;
    const number = name.match(/\d{1,2}$/)?.[0] ?? "";
    return `${letters.slice(0, LETTERS_IN_A_SQUARE - 1 - number.length).join("")}…${number}`;
  }

  #reveal(token: Token): void {
    this.#viewport.reveal(centerOf(token));
    this.page.draw();
  }

  /** Gives the place to which whole steps take a token, short of the map's edge. */
  #within(token: Token, [dx, dy]: Point): Point {
    const moved = { ...boxOf(token), x: token.x + Math.round(dx), y: token.y + Math.round(dy) };
    return keptInside(moved, this.game.ground.box);
  }

  /** Works a token by keyboard. Tab stops at the shooter and its target, the page keys at all. */
  #key(event: KeyboardEvent, token: Token): void {
    const [step, page] = [ARROWS[event.key], PAGES[event.key]];
    if (step) {
      this.game.move(token, this.#within(token, step));
      this.#reveal(token);
    } else if (page) {
      const all = [...document.querySelectorAll<SVGElement>(".map [data-token]")];
      all.at((all.indexOf(event.currentTarget as SVGElement) + page) % all.length)?.focus();
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.host.picking) this.host.picking.done(centerOf(token));
    else this.game.target(token.id, event.shiftKey);
    event.preventDefault();
  }

  #press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const pressed = (event.target as Element).closest<SVGElement>("[data-token], [data-door]");
    const [token, door] = [this.game.token(pressed?.dataset.token), pressed?.dataset.door];
    if (this.host.picking) {
      event.preventDefault();
      this.host.picking.done(pointOf(event));
    } else if (this.editor?.on) {
      this.editor.press(pointOf(event));
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    } else if (door) {
      this.#workDoor(door, event.shiftKey);
    } else {
      if (token) this.#drag = { token, from: pointOf(event), to: [token.x, token.y] };
      else this.#grip = pointOf(event);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    }
  };

  #slide = (event: PointerEvent): void => {
    const [drag, [x, y]] = [this.#drag, pointOf(event)];
    this.host.picking?.hover?.([x, y]);
    this.editor?.slide([x, y]);
    if (drag) drag.to = this.#within(drag.token, [x - drag.from[0], y - drag.from[1]]);
    else if (this.#grip) this.#viewport.pan([this.#grip[0] - x, this.#grip[1] - y]);
    else return;
    this.page.draw();
  };

  #release = (event: PointerEvent): void => {
    this.#grip = null;
    this.editor?.release(event.shiftKey);
    if (!this.#drag) return;
    const { token, to } = this.#drag;
    this.#drop();
    if (to[0] === token.x && to[1] === token.y) this.game.target(token.id, event.shiftKey);
    else this.game.move(token, to);
  };

  #drop = (): void => {
    this.#drag = this.#grip = null;
    this.editor?.cancel();
    this.page.draw();
  };
}
