/** Remembers the plans given for each scene as it stood, so that an outdated one is never played. */

import type { Table } from "../../contracts/table";
import type { Plan, Plans } from "../../contracts/wire";

/** Gives all that the rules are told about a scene, as a text to compare. */
export function basisOf(table: Table, scene: string): string {
  const [{ settings, policy }, snapshot] = [table.world(), table.snapshot(scene)];
  return JSON.stringify([settings, policy, { ...snapshot, walls: snapshot?.walls?.digest }]);
}

export class GivenPlans {
  private readonly byScene = new Map<string, { basis: string; plans: Set<string> }>();

  constructor(private readonly table: Table) {}

  /** Notes the plans that have just been asked for, and passes them on. */
  async note(scene: string, reply: Promise<Plans>): Promise<Plans> {
    const given = this.on(scene);
    for (const plan of (await reply).plans) given.add(JSON.stringify(plan));
    return reply;
  }

  holds(scene: string, plan: Plan): boolean {
    return this.on(scene).has(JSON.stringify(plan));
  }

  private on(scene: string): Set<string> {
    const basis = basisOf(this.table, scene);
    const known = this.byScene.get(scene);
    const now = known?.basis === basis ? known : { basis, plans: new Set<string>() };
    this.byScene.set(scene, now);
    return now.plans;
  }
}
