/** Keeps a shot in step with the user's targets and the table, for the fire window and the bar. */

import { html, nothing } from "lit-html";
import type { Change } from "../../contracts/client";
import type { Point } from "../../contracts/ui-host";
import { ActionButtons } from "../action-buttons";
import { explain, type UiContext } from "../context";
import { Latest } from "../latest";
import type { Surface } from "../surface";
import type { FireState } from "./state";

/** An outcome is several writes. A preview waits this long, so that it does not hold them up. */
const SETTLE_MS = 120;
const PAUSED = { key: "sidearm.link.paused", values: {} };

const asSet = (tokens: string[]) => tokens.toSorted().join();

interface Listeners {
  /** The choices or their preview changed. */
  changed(): void;
  retargeted?(): void;
}

interface Order {
  /** The GM's waivers. */
  calls?: Record<string, true>;
  /** The targets of a full attack, in place of the state's own. */
  shots?: string[];
}

export class LiveShot {
  readonly actions: ActionButtons;
  /** Why there is no preview. */
  unavailable: string | null = null;
  readonly #context: UiContext;
  readonly #latest = new Latest(() => this.#load());
  readonly #stops: Array<() => void>;
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The host's targets when last seen. A change there replaces those chosen here. */
  #targeted = "";
  /** Resolves once the preview is of the present choices, though maybe of an older table. */
  #chosen: Promise<void> = Promise.resolve();

  /** If `state` already has targets, they become the user's. Otherwise it takes the user's. */
  constructor(
    private readonly surface: Surface,
    readonly state: FireState,
    private readonly on: Listeners,
  ) {
    const { host, client } = surface.context;
    this.#context = surface.context;
    this.actions = new ActionButtons(surface);
    if (state.at || state.targets.length > 0) this.#mark();
    else this.#takeTargets();
    this.#stops = [host.onChange(() => this.#follow()), client.subscribe((c) => this.#heard(c))];
    this.#chosen = this.refresh();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  refresh(): Promise<void> {
    return this.#latest.refresh();
  }

  /** Changes the shot, and clears any error about the earlier choice. */
  change(edit: (state: FireState) => unknown): void {
    edit(this.state);
    this.#forgetErrors();
    this.#chosen = this.refresh();
    this.on.changed();
  }

  /** Like `change`, for a choice of targets, which the map then marks. */
  aim(edit: (state: FireState) => unknown): void {
    this.on.retargeted?.();
    this.change(edit);
    this.#mark();
  }

  place(at: Point): void {
    this.aim((state) => state.aimAtSquare(at));
  }

  /** Asks for a square, while the preview follows the pointer. Resolves to whether one was picked. */
  async pickSquare(): Promise<boolean> {
    const { state } = this;
    const before = state.at;
    const show = (at: Point | null) => this.change(() => Object.assign(state, { at }));
    // Half squares are fine enough for any grid, and spare a preview for every pixel.
    const cell = (point: Point | null) => point?.map((n) => Math.floor(n * 2)).join();
    const picked = await this.surface.pick(state.scene, (point) => {
      if (cell(point) !== cell(state.at)) show(point);
    });
    if (this.#stopped) return false;
    if (picked) this.place(picked);
    else if (state.at !== before) show(before);
    return picked !== null;
  }

  /** Sends the shot, and calls `done` unless it is refused. */
  fire(done: () => unknown, { calls, shots }: Order = {}): Promise<void> {
    return this.surface.attempt(async () => {
      await this.#chosen;
      if (this.unavailable || this.#stopped) return;
      const request = this.state.request(shots);
      if (request) await this.actions.send({ ...request, calls }, done);
      else this.surface.fail(this.#context.t("fire.needs_target"));
    });
  }

  appeal(done: () => unknown, shots = this.state.shots): Promise<void> {
    return this.surface.attempt(async () => {
      const { client, host, lastShots, t } = this.#context;
      await client.appeal({ ...this.state.appeal, shots });
      host.notify("info", t("appeal.sent"));
      lastShots.remember(this.state);
      this.actions.forget();
      done();
    });
  }

  unavailableNote(): unknown {
    if (!this.unavailable) return nothing;
    return html`<p class="sa-note sa-bad" role="alert">${this.unavailable}</p>`;
  }

  get #viewed(): boolean {
    return this.#context.host.scene() === this.state.scene;
  }

  #hostTargets(): string[] {
    return this.#viewed ? this.#context.host.targeted() : [];
  }

  #mark(): void {
    const { targets } = this.state;
    // Set first, since a host may tell of the change before `setTargets` returns.
    this.#targeted = this.#viewed ? asSet(targets) : "";
    if (asSet(this.#hostTargets()) !== this.#targeted) this.#context.host.setTargets(targets);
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
    this.on.retargeted?.();
    this.change(() => this.#takeTargets());
  }

  #heard({ kind }: Change): void {
    if (kind === "status") this.#sayIfDown();
    if (kind === "status" || kind === "world") void this.refresh();
    if (kind === "applied") this.#refreshSoon();
    // An action that was in the way has landed or been cancelled.
    if (kind === "prompts" && this.#forgetErrors()) this.on.changed();
  }

  /** Says at once that the link is down, since a preview would take seconds to fail. */
  #sayIfDown(): void {
    const { state, advice } = this.#context.client.status();
    if (state !== "down" || !advice) return;
    this.unavailable = this.#context.say(advice);
    this.on.changed();
  }

  #refreshSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.refresh();
    }, SETTLE_MS);
  }

  #forgetErrors(): boolean {
    return [this.actions.forget(), this.surface.clearFailure()].includes(true);
  }

  async #load(): Promise<void> {
    if (this.#stopped) return;
    const { client, previews, say } = this.#context;
    try {
      const basis = client.previewBasis(this.state.scene);
      this.actions.forgetIfOutdated(basis);
      await this.state.load(previews.on(basis), !this.surface.picking);
      this.unavailable = client.world().paused ? say(PAUSED) : null;
    } catch (error) {
      this.unavailable = explain(this.#context, error);
    }
    if (!this.#stopped) this.on.changed();
  }
}
