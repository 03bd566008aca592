/** What each token last fired, kept in this browser so that the next shot starts from it. */

import type { UiHost } from "../../contracts/ui-host";
import { FireState, type Loadout, type Shooters, weaponOf } from "./state";

/** How many tokens' last choices a browser keeps. */
const REMEMBERED = 100;

export class LastShots {
  /** Told of each shot that the fire window or the hotbar has sent. */
  readonly listeners = new Set<(fired: FireState) => void>();

  constructor(private readonly host: UiHost) {}

  /** Starts from the first shooter's last choice, where `wanted` leaves it open. */
  begin(scene: string, shooters: Shooters, wanted: Loadout = {}): FireState {
    const last = new Map(this.#all()).get(shooters[0]) ?? {};
    const same = !wanted.weapon || wanted.weapon === last.weapon ? last : {};
    const [weapon, mode] = [wanted.weapon ?? last.weapon, wanted.mode ?? same.mode];
    return new FireState(scene, shooters, { weapon, mode, ammo: same.ammo });
  }

  remember(state: FireState): void {
    const gun = weaponOf(state.preview);
    const weapon = state.mob ? gun?.type : gun?.id;
    this.keep(state.shooters, { weapon, mode: state.current?.mode.id, ammo: state.values.ammo });
  }

  keep(shooters: string[], loadout: Loadout): void {
    const others = this.#all().filter(([id]) => !shooters.includes(id));
    const all = [...others, ...shooters.map((id) => [id, loadout])];
    this.host.keep("lastShots", all.slice(-REMEMBERED));
  }

  fired(state: FireState): void {
    this.remember(state);
    for (const listener of this.listeners) listener(state);
  }

  #all(): Array<[string, Loadout]> {
    const kept = this.host.recall("lastShots");
    return Array.isArray(kept) ? kept.filter(Array.isArray).map(([id, last]) => [id, last]) : [];
  }
}
