/** Takes a token off this user's targets when it drops. One that is targeted while down stays. */

import type { UiContext } from "../context";

/** Starts to watch the targets, and returns a function that stops that. */
export function releaseDropped({ client, host }: UiContext): () => void {
  let standing: string[] = [];
  return host.onChange(() => {
    const [scene, targeted, { catalog, paused }] = [host.scene(), host.targeted(), client.world()];
    const marks = catalog?.statuses.filter(({ down }) => down).map(({ id }) => id) ?? [];
    const isDown = (token: string) =>
      host.statuses(scene ?? "", token).some((status) => marks.includes(status));
    const kept = targeted.filter((token) => !(standing.includes(token) && isDown(token)));
    standing = kept.filter((token) => !isDown(token));
    if (kept.length < targeted.length && !paused) host.setTargets(kept);
  });
}
