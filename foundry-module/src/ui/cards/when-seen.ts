/** Puts off a GM's card's request to the bridge, so that a long chat log asks for little. */

import { type Client, SidearmError } from "../../contracts/client";

/** Runs `ask` once `card` is in view and the bridge is there. If that fails, the card stays. */
export function whenSeen(client: Client, card: Element, ask: () => Promise<void>): void {
  let stopWaiting = () => {};
  const askIfReady = () => {
    if (!["ready", "paused"].includes(client.status().state)) return;
    stopWaiting();
    watcher.disconnect();
    ask().catch((error) => error instanceof SidearmError || reportError(error));
  };
  const watcher = new IntersectionObserver((entries) => {
    stopWaiting();
    if (!entries.at(-1)?.isIntersecting) return;
    stopWaiting = client.subscribe(askIfReady);
    askIfReady();
  });
  watcher.observe(card);
}
