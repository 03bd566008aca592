/** The map: walls, areas, lines of fire, and tokens to click and drag. One unit is one square. */

import { html, nothing, svg } from "lit-html";
import type { Point } from "../contracts/ui-host";
import type { Shape, StatusEntry, Token } from "../contracts/wire";
import { COLUMNS, centerOf, type Game, ROWS } from "./game";
import type { RangeWords } from "./i18n";
import type { RangeUiHost } from "./ui-host";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function area({ kind, origin, size, direction, width, angle }: Shape, style: string) {
  const half = (angle * Math.PI) / 360;
  const [along, across] = [size * Math.cos(half), size * Math.sin(half)];
  const outlines = {
    circle: `M${size} 0A${size} ${size} 0 1 0 ${-size} 0A${size} ${size} 0 1 0 ${size} 0`,
    square: `M${-size / 2} ${-size / 2}h${size}v${size}h${-size}z`,
    line: `M0 ${-width / 2}h${size}v${width}H0z`,
    cone: `M0 0L${along} ${-across}A${size} ${size} 0 0 1 ${along} ${across}z`,
  };
  return svg`<path class="area ${style}" data-area=${kind} d=${outlines[kind]}
    transform="translate(${origin.join(" ")}) rotate(${direction})" />`;
}

function pointOf(event: PointerEvent): Point {
  const toMap = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
  return [x, y];
}

export class GameMap {
  #drag: { token: Token; from: Point; to: Point } | null = null;

  constructor(
    private readonly game: Game,
    private readonly host: RangeUiHost,
    private readonly draw: () => void,
  ) {}

  view(words: RangeWords, statuses: StatusEntry[]) {
    const { game, host } = this;
    const walls = game.encounter.snapshot.walls?.segments ?? [];
    const areas = Object.values(game.areas);
    return html`<svg class="map ${host.picking ? "picking" : ""}" role="group"
      aria-label=${words.t("map")} viewBox="0 0 ${COLUMNS} ${ROWS}"
      @pointerdown=${this.#press} @pointermove=${this.#slide} @pointerup=${this.#release}
      @pointercancel=${this.#drop}>
      <pattern id="squares" width="1" height="1" patternUnits="userSpaceOnUse">
        <path class="grid" d="M1 0H0V1" />
      </pattern>
      <rect width=${COLUMNS} height=${ROWS} fill="url(#squares)" />
      ${areas.map(({ shape, live }) => shape && area(shape, live ? "live" : "spent"))}
      ${host.preview.shapes.map((shape) => area(shape, "planned"))}
      ${walls.map(([x1, y1, x2, y2, kind]) => svg`<path class="wall ${kind}" d="M${x1} ${y1}L${x2} ${y2}" />`)}
      ${game.targeted.map((id) => this.#lineOfFire(game.token(game.selected), game.token(id)))}
      ${game.tokens.map((token) => this.#token(token, words, statuses))}
      ${host.lines.map(({ start, end, obstacle }) => svg`<path class="sight" data-obstacle=${obstacle} d="M${start.join(" ")}L${end.join(" ")}" />`)}
    </svg>`;
  }

  #shown(token: Token): Token {
    if (this.#drag?.token !== token) return token;
    return { ...token, x: this.#drag.to[0], y: this.#drag.to[1] };
  }

  #lineOfFire(...ends: Array<Token | undefined>) {
    const points = ends.flatMap((token) => (token ? centerOf(this.#shown(token)) : []));
    return svg`<polyline class="line-of-fire" points=${points.join(" ")} />`;
  }

  #token(token: Token, words: RangeWords, statuses: StatusEntry[]) {
    const { game } = this;
    const { id, name = id, width = 1 } = token;
    const [hp, r] = [Number(token.sheet.hp ?? 0), width / 2 - 0.08];
    const share = Math.min(Math.max(hp / Number(game.original(id)?.sheet.hp), 0), 1);
    const marks = statuses.filter((status) => token.statuses?.includes(status.id));
    const labels = marks.map(({ label }) => words.say(label));
    const [x, y] = centerOf(this.#shown(token));
    const targeted = game.targeted.includes(id);
    // Text is set at ten times its size and scaled down: browsers round small type badly.
    return svg`<g class="token ${token.player ? "ours" : "theirs"}" data-token=${id} data-hp=${hp}
      ?data-selected=${id === game.selected} ?data-down=${marks.some(({ down }) => down)}
      ?data-inside=${this.host.preview.inside.includes(id)} ?data-dragged=${this.#drag?.token === token}
      role="button" tabindex="0" aria-pressed=${targeted}
      aria-label=${[words.t("token", { name, hp }), ...labels].join(", ")}
      style="translate: ${x}px ${y}px" @keydown=${(e: KeyboardEvent) => this.#key(e, token)}>
      <circle class="halo" r=${r + 0.13} pathLength="8" />
      <circle class="body" r=${r} />
      <rect class="track" x=${-r} y=${r + 0.17} width=${2 * r} height="0.11" />
      <rect class="health" x=${-r} y=${r + 0.17} width=${2 * r * share} height="0.11" />
      <g transform="scale(0.025)">
        <text class="hp" y="5">${hp}</text>
        <text y=${(r + 0.62) * 40}>${name}</text>
        ${labels.length ? svg`<text class="marks" y=${(-r - 0.22) * 40}>${labels.join(" · ")}</text>` : nothing}
      </g>
    </g>`;
  }

  #within({ x, y, width = 1, height = 1 }: Token, [dx, dy]: Point): Point {
    const clamp = (value: number, most: number) => Math.min(Math.max(Math.round(value), 0), most);
    return [clamp(x + dx, COLUMNS - width), clamp(y + dy, ROWS - height)];
  }

  #key(event: KeyboardEvent, token: Token): void {
    const step = ARROWS[event.key];
    if (step) this.game.move(token, this.#within(token, step));
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.host.picking) this.host.picking.done(centerOf(token));
    else this.game.target(token.id, event.shiftKey);
    event.preventDefault();
  }

  #press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const pressed = (event.target as Element).closest<SVGElement>("[data-token]");
    const token = this.game.token(pressed?.dataset.token);
    if (this.host.picking) {
      event.preventDefault();
      this.host.picking.done(pointOf(event));
    } else if (token) {
      this.#drag = { token, from: pointOf(event), to: [token.x, token.y] };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    }
  };

  #slide = (event: PointerEvent): void => {
    const [drag, [x, y]] = [this.#drag, pointOf(event)];
    this.host.picking?.hover([x, y]);
    if (!drag) return;
    drag.to = this.#within(drag.token, [x - drag.from[0], y - drag.from[1]]);
    this.draw();
  };

  #release = (event: PointerEvent): void => {
    if (!this.#drag) return;
    const { token, to } = this.#drag;
    this.#drop();
    if (to[0] === token.x && to[1] === token.y) this.game.target(token.id, event.shiftKey);
    else this.game.move(token, to);
  };

  #drop = (): void => {
    this.#drag = null;
    this.draw();
  };
}
