/** A shot as it has been chosen so far, the bridge's preview of it, and the request that fires it. */

import type { Appeal } from "../../contracts/calls";
import type { ActionRequest } from "../../contracts/client";
import type { Point } from "../../contracts/geometry";
import type { Scalar } from "../../contracts/sheets";
import type { ModePreview, Modifier, Preview, WeaponPreview } from "../../contracts/wire";
import type { AskPreview } from "./previews";

export const PICKS = ["nearest", "spread", "chosen"] as const;
/** How each shooter of a mob gets its target. */
export type TargetPick = (typeof PICKS)[number];

export type Shooters = [string, ...string[]];

export interface Loadout {
  /** A carried gun's id, or a type from the armory. */
  weapon?: string;
  mode?: string;
  ammo?: Scalar | null;
}

export function weaponOf(preview: Preview | undefined): WeaponPreview | undefined {
  return preview?.weapons.find(({ id }) => id === preview.weapon);
}

export class FireState {
  weapon: string | undefined;
  mode: string | undefined;
  /** The modes' own fields, and an area's `height`. */
  values: Record<string, Scalar | null>;
  targets: string[] = [];
  at: Point | null = null;
  /** The id of the door or wall that is aimed at. */
  wall: string | null = null;
  /** Modifiers for this shot only. */
  once: Modifier[] = [];
  /** For a full attack, each shot's target. Empty for one attack. */
  shots: string[] = [];
  /** Null until the GM picks one. */
  picked: TargetPick | null = null;
  /** When a mob's targets are chosen: each shooter's. */
  assigned: Record<string, string> = {};
  /** One for each shooter, or none before the first reply. */
  previews: Preview[] = [];

  constructor(
    readonly scene: string,
    readonly shooters: Shooters,
    { weapon, mode, ammo = null }: Loadout = {},
    /** Whether it is a volley, which need not wait for its shooters' turns. */
    readonly mob = shooters.length > 1,
  ) {
    this.weapon = weapon;
    this.mode = mode;
    this.values = { ammo };
  }

  static of({ scene, by, weapon, mode, shots = [], ...rest }: Appeal): FireState {
    return Object.assign(new FireState(scene, [by], { weapon, mode }), rest, { shots });
  }

  get appeal(): Appeal {
    const { scene, shooters, targets, at, wall, values, once, shots } = this;
    const [weapon, mode] = [this.preview?.weapon ?? "", this.current?.mode.id ?? ""];
    return { scene, by: shooters[0], weapon, mode, targets, at, wall, values, once, shots };
  }

  get pick(): TargetPick {
    return this.picked ?? (this.targets.length > 0 ? "spread" : "nearest");
  }

  /** The preview on show: that of the first shooter with the chosen weapon, or else with any. */
  get preview(): Preview | undefined {
    const armed = this.previews.filter(weaponOf);
    return armed.find((each) => this.hasWeapon(each)) ?? armed[0] ?? this.previews[0];
  }

  get current(): ModePreview | undefined {
    return this.modeOf(this.preview);
  }

  /** The weapon of each attack of a full attack, such as a bite and two claws. */
  get routine(): string[] {
    return weaponOf(this.preview)?.routine ?? [];
  }

  /** How many shots of the chosen mode one order can hold. */
  get mostShots(): number {
    const single = this.mob || this.current?.mode.aims !== "token";
    return single ? 1 : this.routine.length;
  }

  /** Whether the preview is of the chosen weapon. It is not if its shooter lacks that one. */
  hasWeapon(preview: Preview | undefined): boolean {
    const gun = weaponOf(preview);
    return !this.weapon || this.weapon === gun?.id || this.weapon === gun?.type;
  }

  /** Gives the chosen mode for the chosen weapon, and the first mode for any other. */
  modeOf(preview: Preview | undefined): ModePreview | undefined {
    const chosen = preview?.modes.find(({ mode }) => mode.id === this.mode);
    return (this.hasWeapon(preview) && chosen) || preview?.modes[0];
  }

  chooseWeapon(weapon: string): void {
    if (weapon === this.weapon) return;
    Object.assign(this, { weapon, mode: undefined, values: { ammo: null }, shots: [] });
  }

  chooseMode(mode: string): void {
    if (!this.hasWeapon(this.preview)) this.weapon = undefined;
    this.mode = mode;
    if (this.mostShots < 2) this.shots = [];
  }

  /** Deals a full attack's shots to the targets in turn. A count of one gives none. */
  shotsFor(count: number): string[] {
    const targets = this.wall ? [this.wall] : this.targets;
    const targetOf = (_: unknown, shot: number) => targets[shot % targets.length] ?? "";
    return count > 1 ? Array.from({ length: count }, targetOf) : [];
  }

  chooseShots(count: number): void {
    this.shots = this.shotsFor(count);
  }

  /** Aims at tokens, or else at a wall. */
  aimAt(targets: string[], wall: string | null = null): void {
    Object.assign(this, { targets, wall, at: null, assigned: {} });
    delete this.values.height;
    this.chooseShots(this.shots.length);
  }

  aimAtSquare(at: Point): void {
    Object.assign(this, { at, targets: [], wall: null });
    delete this.values.height;
  }

  async load(ask: AskPreview, odds: boolean): Promise<void> {
    const requests = this.shooters.map((by) => this.#previewRequest(by));
    const previews = [];
    for (const request of requests) previews.push(await ask(request, odds));
    // People have moved since a square was picked in an earlier round.
    if (this.previews[0] && this.previews[0].round !== previews[0]?.round) this.at = null;
    this.previews = previews;
    const outdated = !this.at && requests.some(({ options }) => options?.at);
    if (outdated || this.#findWeaponByType() || this.#dropLostAmmo()) await this.load(ask, odds);
  }

  /** Gives the request that fires the shot, or null while it lacks a weapon or a target. */
  request(shots = this.shots): ActionRequest | null {
    if (this.mob) return this.#volley();
    const { current } = this;
    if (!current || current.prospect.unaimed || shots.includes("")) return null;
    const [who, { options }] = [{ scene: this.scene, by: this.shooters[0] }, current.prospect];
    if (shots.length === 0) return { ...who, do: current.mode.do, options };
    const each = shots.map((target, shot) => ({
      ...options,
      weapon: this.routine[shot] ?? options.weapon,
      ...(!this.wall && { target }),
    }));
    return { ...who, do: "full_attack", options: { verb: current.mode.do, shots: each } };
  }

  #volley(): ActionRequest | null {
    const { scene, pick } = this;
    const shots = this.shooters.flatMap((by, index) => {
      const chosen = this.modeOf(this.previews[index]);
      if (!chosen || chosen.prospect.unaimed) return [];
      // The previewed target is a forecast. The rules pick again as each shot is fired.
      const { target, ...unaimed } = chosen.prospect.options;
      const options = pick === "chosen" && target ? { ...unaimed, target } : unaimed;
      return [{ by, do: chosen.mode.do, options }];
    });
    if (shots.length === 0) return null;
    return { scene, do: "volley", options: { shots, pick, targets: this.#among() } };
  }

  /** Lists the targets that the rules may pick from. An empty list means every foe in view. */
  #among(): string[] {
    return this.mob && this.pick === "nearest" ? [] : this.targets;
  }

  #previewRequest(by: string): ActionRequest {
    const { scene, shooters, pick, shots } = this;
    const wall = this.at ? null : this.wall;
    const options = {
      ...this.values,
      weapon: this.weapon ?? null,
      targets: this.#among(),
      at: this.at,
      modifiers: this.once,
      ...(shots.length > 0 && { attacks: shots.length, target: wall ? null : shots[0] }),
    };
    if (!this.mob) return { scene, do: "shoot", by, options: { ...options, wall, walls: true } };
    const target = (pick === "chosen" && this.assigned[by]) || null;
    return { scene, do: "volley", by, options: { ...options, pick, shooters, target } };
  }

  /** Replaces a chosen weapon type with the id of such a gun. Returns whether it did. */
  #findWeaponByType(): boolean {
    const [preview] = this.previews;
    if (this.mob || preview?.weapons.some(({ id }) => id === this.weapon)) return false;
    const found = preview?.weapons.find(({ type }) => type === this.weapon);
    if (found) this.weapon = found.id;
    return found !== undefined;
  }

  /** Forgets ammunition that has left the sheet since it was chosen. Returns whether it did. */
  #dropLostAmmo(): boolean {
    const { ammo } = this.values;
    const offered = this.preview?.modes
      .flatMap(({ mode }) => mode.fields)
      .some(({ key, choices }) => key === "ammo" && choices.some(({ value }) => value === ammo));
    if (!ammo || offered) return false;
    this.values.ammo = null;
    return true;
  }
}
