/** Sorts writes into stages. A stage is sent at once, and any part of it may land before a fault. */

import { together } from "../storage/together";

export interface Write {
  /** Two writes with the same `to` never overlap. For an actor's items and tokens, its uuid. */
  to: string;
  run(): Promise<unknown>;
}

export type Stage = () => Promise<void>;

/** Gives as few stages as keep the writes to each document apart, and in their order. */
export function inStages(writes: Write[]): Stage[] {
  const queues = [...Map.groupBy(writes, ({ to }) => to).values()];
  const length = Math.max(0, ...queues.map((queue) => queue.length));
  return Array.from({ length }, (_, place) => async () => {
    await together(queues, async (queue) => queue[place]?.run());
  });
}
