/** Turns a card's attacks into timed cues, leaving out whatever this user cannot see. */

import { clamp, distance, farEnd, heading, type Point, step } from "../../contracts/geometry";
import type { Cue, CueKind } from "../../contracts/map-view";
import type { Segment } from "../../contracts/walls";
import type { CardAttack, CardVictim, Shape } from "../../contracts/wire";
import { noise } from "./noise";
import { aroundCorners, openGround, stopped } from "./walls";

export interface Viewer {
  walls: Segment[];
  seesToken(token: string): boolean;
  seesPoint(point: Point, area: Shape | null): boolean;
  /** What floats over a victim, or over a shooter whose gun jams. Null for nothing. */
  label(what: CardVictim | "jam"): Pick<Cue, "words" | "harm"> | null;
}

/** In milliseconds. Whatever flies takes longer the farther it goes. */
const DURATION = {
  flash: 110,
  impact: 320,
  slash: 260,
  blast: 900,
  flame: 1000,
  spray: 1000,
  glow: 800,
  heal: 1100,
  smoke: 2200,
  jam: 450,
  label: 1300,
};
const BETWEEN_BULLETS = 75;
const BETWEEN_ATTACKS = 300;
/** However many fire, the last begins within this time, apart from what is still in the air. */
const LONGEST_VOLLEY = 3000;
const MOST_ATTACKS = 40;
const MOST_VICTIMS = 40;
const CONE_BULLETS = 12;

const isHurt = ({ damage, dropped }: CardVictim) => damage > 0 || dropped;
const isStruck = (victim: CardVictim) =>
  isHurt(victim) || (["hit", "critical"].includes(victim.result) && victim.statuses.length === 0);

/** Finds where a miss ends: it passes to one side of its target, and flies on. */
function wide(from: Point, target: Point, seed: number): Point {
  const aside = (noise(seed) < 0.5 ? -1 : 1) * (0.7 + 0.4 * noise(seed + 1));
  const beside = step(target, heading(from, target) + Math.PI / 2, aside);
  return step(beside, heading(from, beside), 1.5);
}

class Script {
  readonly cues: Cue[] = [];
  /** Null if the shooter is hidden or out of sight: then nothing is drawn from there. */
  readonly #from: Point | null;
  readonly #victims: CardVictim[];

  constructor(
    private readonly attack: CardAttack,
    private readonly viewer: Viewer,
    private readonly start: number,
  ) {
    this.#from = attack.shooter && viewer.seesToken(attack.shooter) ? attack.origin : null;
    this.#victims = attack.victims
      .filter(({ token, wall, at }) =>
        wall ? viewer.seesPoint(at, null) : viewer.seesToken(token),
      )
      .slice(0, MOST_VICTIMS);
  }

  /** Adds the attack's cues, and returns how long it takes to arrive. */
  write(): number {
    if (this.attack.result === "jam") return this.#jam();
    const arrival = this.#travel();
    for (const victim of this.#victims) {
      const kind = this.attack.style === "melee" ? "slash" : "impact";
      if (isStruck(victim)) this.#add(kind, arrival, DURATION[kind], victim.at);
      if (victim.healing) this.#add("heal", arrival, DURATION.heal, victim.at);
      this.#label(victim, arrival, victim.at);
    }
    return arrival;
  }

  /** Adds whatever flies, burns or explodes, and returns when it arrives. */
  #travel(): number {
    const [{ style, area }, from] = [this.attack, this.#from];
    if (style === "blast") return this.#explode(0);
    if (style === "throw" || style === "rocket") return this.#explode(this.#fly(style));
    if (style === "fireball") return this.#explode(this.#fly(style));
    if (style === "spell" && area?.kind === "cone") return from ? this.#flame(from, "spray") : 0;
    if (style === "spell") return this.#explode(this.#fly("bolt"), "glow");
    if (!from) return 0;
    if (style === "shot" || style === "burst") return this.#bullets(from);
    if (style === "cone") return this.#sweep(from);
    return style === "flame" ? this.#flame(from) : 0;
  }

  #add(kind: CueKind, after: number, duration: number, at: Point, to = at, size = 0): Cue {
    const cue = { kind, start: this.start + after, duration, at, to, size };
    this.cues.push(cue);
    return cue;
  }

  #label(what: CardVictim | "jam", after: number, at: Point): void {
    const label = this.viewer.label(what);
    const timing = { start: this.start + after, duration: DURATION.label };
    if (label) this.cues.push({ kind: "label", ...timing, at, to: at, size: 0, ...label });
  }

  #jam(): number {
    if (this.#from) {
      this.#add("jam", 0, DURATION.jam, this.#from);
      this.#label("jam", 0, this.#from);
    }
    return 0;
  }

  /** Adds a bullet, and returns when it arrives. With no `aim`, its flash points nowhere. */
  #bullet(from: Point, aim: Point | null, after: number): number {
    const to = aim && stopped(this.viewer.walls, from, aim);
    this.#add("flash", after, DURATION.flash, from, to ?? from);
    if (!to) return after;
    const flight = Math.min(110 + 11 * distance(from, to), 320);
    this.#add("tracer", after, flight, from, to);
    return after + flight * 0.7;
  }

  #bullets(from: Point): number {
    const { area, style, rounds, result, landed, victims } = this.attack;
    const count = style === "shot" ? Math.min(rounds || 1, 2) : clamp(rounds || 6, 3, 10);
    const spot =
      landed && victims.length === 0 && this.viewer.seesPoint(landed, null) ? landed : null;
    const arrivals = Array.from({ length: count }, (_, index) => {
      const victim = this.#victims[index % this.#victims.length];
      const target = area ? farEnd(area) : (victim?.at ?? spot);
      const [muzzle, aim] = target ? aroundCorners(this.viewer.walls, from, target) : [from, null];
      const hits = victim && !area ? isStruck(victim) : result === "hit";
      const seed = this.start + index * 7 + from[0] + from[1];
      const near = (at: Point) => (index ? step(at, 7 * noise(seed), 0.3) : at);
      const to = aim && (hits ? near(aim) : wide(muzzle, aim, seed));
      return this.#bullet(muzzle, to, index * BETWEEN_BULLETS);
    });
    return arrivals[0] ?? 0;
  }

  #sweep(from: Point): number {
    const { area, rounds } = this.attack;
    // No rounds are spent when someone walks into a cone that is already there.
    if (!area || rounds === 0) {
      const lines = this.#victims.map(({ at }) => aroundCorners(this.viewer.walls, from, at));
      return Math.max(0, ...lines.map((line) => this.#bullet(...line, 0)));
    }
    for (let index = 0; index < CONE_BULLETS; index++) {
      const direction = area.direction + area.angle * 0.9 * (index / (CONE_BULLETS - 1) - 0.5);
      this.#bullet(from, farEnd({ ...area, direction }), index * BETWEEN_BULLETS);
    }
    return (CONE_BULLETS * BETWEEN_BULLETS) / 2;
  }

  #flame(from: Point, kind: "flame" | "spray" = "flame"): number {
    const { area } = this.attack;
    const aim = area ? farEnd(area) : this.#victims[0]?.at;
    if (!aim) return 0;
    const to = stopped(this.viewer.walls, from, aim);
    const spread = area?.kind === "cone" ? area.size * Math.sin((area.angle * Math.PI) / 360) : 0;
    this.#add(kind, 0, DURATION[kind], from, to, Math.max(spread, (area?.width ?? 1) / 2));
    return DURATION[kind] * 0.35;
  }

  #fly(kind: "throw" | "rocket" | "fireball" | "bolt"): number {
    const { area, landed } = this.attack;
    // A spell at one target must not point at it while it is out of this user's sight.
    const aim = kind === "fireball" || kind === "bolt" ? this.#victims[0]?.at : landed;
    const [from, to] = [this.#from, area?.origin ?? aim];
    if (!from || !to) return 0;
    const far = Math.min(distance(from, to), 25);
    const flight = kind === "throw" ? 420 + 22 * far : 200 + 20 * far;
    const behind = step(from, heading(to, from), 1);
    if (kind === "rocket") this.#add("flash", 0, DURATION.flash, from, behind);
    this.#add(kind, 0, flight, from, to);
    return flight;
  }

  /** Adds the blast or the smoke. A throw with no area has not gone off yet. */
  #explode(after: number, burst: "blast" | "glow" = "blast"): number {
    const { area, smoke } = this.attack;
    if (!area || !this.viewer.seesPoint(area.origin, area)) return after;
    const kind = smoke ? "smoke" : burst;
    const radius = area.size / (area.kind === "square" ? 2 : 1);
    const cue = this.#add(kind, after, DURATION[kind], area.origin, area.origin, radius);
    // Sparks fly beyond the radius, so the outline reaches farther.
    if (!smoke) cue.outline = openGround(this.viewer.walls, area.origin, 2 * radius + 2);
    return after + 120;
  }
}

export function cuesOf(attacks: CardAttack[], viewer: Viewer): Cue[] {
  const shown = attacks.slice(0, MOST_ATTACKS);
  const pause = Math.min(BETWEEN_ATTACKS, LONGEST_VOLLEY / shown.length);
  let start = 0;
  return shown.flatMap((attack) => {
    const script = new Script(attack, viewer, start);
    const arrival = script.write();
    // A grenade comes down before it can be thrown back or go off. An unseen attack takes no time.
    const inTheAir = attack.style === "throw" && !attack.area;
    if (script.cues.length > 0) start += inTheAir ? arrival : pause;
    return script.cues;
  });
}
