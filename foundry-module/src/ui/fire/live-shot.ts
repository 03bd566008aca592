/** Keeps a shot in step with the user's targets and the table, for the fire window and the bar. */

import type { Change } from "../../contracts/client";
import type { Point } from "../../contracts/geometry";
import type { Scalar, SheetId } from "../../contracts/sheets";
import type { Offer } from "../../contracts/wire";
import { ActionButtons, type Waivers } from "../action-buttons";
import { explain, type UiContext } from "../context";
import { Latest } from "../latest";
import type { Surface } from "../surface";
import { standingWall, wallUnder } from "../walls/aiming";
import type { FireState } from "./state";

/** An outcome is several writes. A preview waits this long, so that it does not hold them up. */
const SETTLE_MS = 120;
const PAUSED = { key: "sidearm.link.paused", values: {} };

const asSet = (tokens: string[]) => tokens.toSorted().join();

export class LiveShot extends Latest {
  readonly context: UiContext;
  readonly actions: ActionButtons;
  /** Why there is no preview. */
  unavailable: string | null = null;
  readonly #stops: Array<() => void>;
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The host's targets when last seen. A change there replaces those chosen here. */
  #targeted = "";
  /** Those whom the last preview's mode was meant to help. */
  #friends: string[] = [];
  /** Resolves once the preview is of the present choices, though maybe of an older table. */
  #chosen: Promise<void>;

  /** If `state` already has targets, they become the user's. Otherwise it takes the user's. */
  constructor(
    readonly surface: Surface,
    readonly state: FireState,
    /** Is called when the choices or their preview have changed. */
    private readonly changed: () => void,
  ) {
    super(() => this.#load());
    const { host, client } = surface.context;
    this.context = surface.context;
    this.actions = new ActionButtons(surface);
    if (state.at || state.wall || state.targets.length > 0) this.#mark();
    else this.#takeTargets();
    this.#stops = [host.onChange(() => this.#follow()), client.subscribe((c) => this.#heard(c))];
    this.#chosen = this.refresh();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  /** Whether it cannot be fired just now, whatever the rules would say. */
  get blocked(): boolean {
    return this.surface.occupied || this.unavailable !== null;
  }

  /** The shooter's sheet. A mob has none. */
  get sheet(): SheetId | null {
    const { scene, shooters, mob } = this.state;
    return mob ? null : this.context.sheets.ofToken(scene, shooters[0]);
  }

  /** Changes the shot, and clears any error about the earlier choice. */
  change(edit: (state: FireState) => unknown): void {
    edit(this.state);
    this.actions.clearErrors();
    this.#chosen = this.refresh();
    this.changed();
  }

  set(choices: Partial<FireState>): void {
    this.change((state) => Object.assign(state, choices));
  }

  setValue(key: string, value: Scalar | null): void {
    this.set({ values: { ...this.state.values, [key]: value } });
  }

  /** Changes the shot's targets, and marks them on the map. */
  aim(edit: (state: FireState) => unknown): void {
    this.retargeted();
    this.change(edit);
    this.#mark();
  }

  /** Runs before the shot gets other targets. */
  protected retargeted(): void {}

  place = (at: Point): void => this.aim((state) => state.aimAtSquare(at));

  /** Asks for a square, while the preview follows the pointer. Resolves to whether one was picked. */
  pickSquare = async (): Promise<boolean> => {
    const { state } = this;
    const before = state.at;
    // Half squares are fine enough for any grid, and spare a preview for every pixel.
    const cell = (point: Point | null) => point?.map((n) => Math.floor(n * 2)).join();
    const picked = await this.surface.pick(state.scene, (at) => {
      if (cell(at) !== cell(state.at)) this.set({ at });
    });
    if (this.#stopped) return false;
    if (picked) this.place(picked);
    else if (state.at !== before) this.set({ at: before });
    return picked !== null;
  };

  pickWall = async (): Promise<void> => {
    const { context, surface, state } = this;
    const point = await surface.pick(state.scene, undefined, "wall");
    if (!point || this.#stopped) return;
    const wall = wallUnder(context, state.scene, point);
    if (wall) this.aim(() => state.aimAt([], wall));
    else surface.fail(context.t("walls.none_there"));
  };

  /** Sends the shot, and calls `done` unless it is refused. `shots` makes it a full attack. */
  fire(done: () => unknown, { calls, shots }: { calls?: Waivers; shots?: string[] }) {
    return this.surface.attempt(async () => {
      await this.#chosen;
      if (this.unavailable || this.#stopped) return;
      const request = this.state.request(shots);
      if (request) await this.actions.send({ ...request, calls }, done);
      else this.surface.fail(this.context.t("fire.needs_target"));
    });
  }

  /** Puts a refused shot to the GM. */
  appeal(shots: string[], done?: () => unknown): Promise<void> {
    return this.surface.attempt(async () => {
      const { client, host, lastShots, t } = this.context;
      await client.appeal({ ...this.state.appeal, shots });
      host.notify("info", t("appeal.sent"));
      lastShots.remember(this.state);
      this.actions.clearErrors();
      done?.();
    });
  }

  /** Draws the `wanted` ones of the shooter's other actions. `name` begins each button's id. */
  offers(name: string, wanted: (offer: Offer) => boolean): unknown {
    const { scene, shooters, preview } = this.state;
    const some = preview?.offers.filter(({ offer }) => wanted(offer)) ?? [];
    return this.actions.offers(scene, shooters[0], some, () => this.refresh(), name);
  }

  get #viewed(): boolean {
    return this.context.host.scene() === this.state.scene;
  }

  #hostTargets(): string[] {
    return this.#viewed ? this.context.host.targeted() : [];
  }

  #mark(): void {
    const { targets } = this.state;
    // Set first, since a host may tell of the change before `setTargets` returns.
    this.#targeted = this.#viewed ? asSet(targets) : "";
    if (asSet(this.#hostTargets()) !== this.#targeted) this.context.host.setTargets(targets);
  }

  #takeTargets(): void {
    this.#targeted = asSet(this.#hostTargets());
    this.state.aimAt(this.#hostTargets());
  }

  #follow(): void {
    if (this.#stopped) return;
    if (asSet(this.#hostTargets()) === this.#targeted) {
      this.#refreshSoon();
      return;
    }
    this.retargeted();
    this.change(() => this.#takeTargets());
  }

  #heard({ kind }: Change): void {
    const { state, advice } = this.context.client.status();
    // A preview would take seconds to fail, so this says at once that the link is down.
    if (kind === "status" && state === "down" && advice) {
      this.unavailable = this.context.say(advice);
      this.changed();
    }
    if (kind === "status" || kind === "world") void this.refresh();
    if (kind === "applied") this.#refreshSoon();
    // An action that was in the way has landed or been cancelled.
    if (kind === "prompts" && this.actions.clearErrors()) this.changed();
  }

  #refreshSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.refresh();
    }, SETTLE_MS);
  }

  /** Lets go of foes when a cure is taken up, and of friends when it is put away. Says if it did. */
  #dropMisfits(): boolean {
    const { state } = this;
    const [before, now] = [this.#friends, state.current?.mode.friends ?? []];
    this.#friends = now;
    const helps = now.length > 0;
    if (state.at || helps === before.length > 0) return false;
    const fits = (id: string) => (helps ? now.includes(id) : !before.includes(id));
    const targets = [...new Set([...state.targets, ...this.#hostTargets()])].filter(fits);
    if (asSet(targets) === asSet(state.targets)) return false;
    state.aimAt(targets);
    return true;
  }

  async #load(): Promise<void> {
    if (this.#stopped) return;
    const { client, previews, say } = this.context;
    const { scene, wall } = this.state;
    if (wall && this.#viewed && !standingWall(this.context, scene, wall)) {
      this.retargeted();
      this.#takeTargets();
    }
    try {
      const basis = client.previewBasis(scene);
      this.actions.clearIfOutdated(basis);
      const load = () => this.state.load(previews.on(basis), !this.surface.picking);
      await load();
      if (this.#dropMisfits()) await load();
      this.unavailable = client.world().paused ? say(PAUSED) : null;
    } catch (error) {
      this.unavailable = explain(this.context, error);
    }
    if (!this.#stopped) this.changed();
  }
}
