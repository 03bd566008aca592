/** What has been chosen in the fire window, and the bridge's preview of it. */

import type { ActionRequest, Appeal } from "../../contracts/client";
import type { Point, Scalar } from "../../contracts/ui-host";
import type { ModePreview, Modifier, Preview } from "../../contracts/wire";
import type { UiContext } from "../context";

interface Remembered {
  weapon?: string;
  mode?: string;
  ammo?: Scalar | null;
}

/** How many tokens' last choices a browser keeps. */
const REMEMBERED = 100;

function recallAll(context: UiContext): Array<[string, Remembered]> {
  const kept = context.host.recall("lastShots");
  return Array.isArray(kept) ? kept.filter(Array.isArray).map(([id, last]) => [id, last]) : [];
}

export class FireState {
  weapon: string | undefined;
  mode: string | undefined;
  /** The modes' own fields. */
  values: Record<string, Scalar | null>;
  targets: string[] = [];
  at: Point | null = null;
  /** For this shot only. */
  once: Modifier[] = [];
  /** One for each shooter, or none before the first reply. */
  previews: Preview[] = [];

  constructor(
    private readonly context: UiContext,
    readonly scene: string,
    readonly shooters: [string, ...string[]],
    wanted: Remembered,
  ) {
    const last = new Map(recallAll(context)).get(shooters[0]) ?? {};
    const same = !wanted.weapon || wanted.weapon === last.weapon ? last : {};
    this.weapon = wanted.weapon ?? last.weapon;
    this.mode = wanted.mode ?? same.mode;
    this.values = { ammo: same.ammo ?? null };
  }

  /** What a player had chosen, in place of this browser's own last choice. */
  static of(context: UiContext, { scene, by, weapon, mode, ...rest }: Appeal): FireState {
    return Object.assign(new FireState(context, scene, [by], { weapon, mode }), rest);
  }

  get appeal(): Appeal {
    const { scene, shooters, targets, at, values, once } = this;
    const [weapon, mode] = [this.preview?.weapon ?? "", this.current?.mode.id ?? ""];
    return { scene, by: shooters[0], weapon, mode, targets, at, values, once };
  }

  get mob(): boolean {
    return this.shooters.length > 1;
  }

  /** The first shooter with a weapon stands for a mob. */
  get preview(): Preview | undefined {
    return this.previews.find(({ weapons }) => weapons.length > 0) ?? this.previews[0];
  }

  get current(): ModePreview | undefined {
    return this.modeOf(this.preview);
  }

  modeOf(preview: Preview | undefined): ModePreview | undefined {
    return preview?.modes.find(({ mode }) => mode.id === this.mode) ?? preview?.modes[0];
  }

  chooseWeapon(weapon: string): void {
    this.weapon = weapon;
    this.values = {};
  }

  async load(odds: boolean): Promise<void> {
    const options = {
      ...this.values,
      weapon: this.weapon ?? null,
      targets: this.targets,
      at: this.at,
      modifiers: this.once,
    };
    const previews = [];
    for (const by of this.shooters) {
      const request = { scene: this.scene, do: this.mob ? "volley" : "shoot", by, options };
      previews.push(await this.context.client.preview(request, odds));
    }
    this.previews = previews;
    if (this.#dropLostAmmo()) await this.load(odds);
  }

  /** Null while there is nothing to fire, or nothing to fire at. */
  request(): ActionRequest | null {
    const shots = this.shooters.flatMap((by, index) => {
      const prospect = this.modeOf(this.previews[index])?.prospect;
      return prospect && !prospect.unaimed ? [{ by, options: prospect.options }] : [];
    });
    if (!shots[0]) return null;
    const { scene } = this;
    return this.mob
      ? { scene, do: "volley", options: { shots } }
      : { scene, do: "shoot", ...shots[0] };
  }

  remember(): void {
    const last = {
      weapon: this.preview?.weapon,
      mode: this.current?.mode.id,
      ammo: this.values.ammo ?? null,
    };
    const others = recallAll(this.context).filter(([id]) => !this.shooters.includes(id));
    const all = [...others, ...this.shooters.map((id) => [id, last])];
    this.context.host.keep("lastShots", all.slice(-REMEMBERED));
  }

  /** The remembered ammunition may have left the sheet since. */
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
