/** Lists the ways in and out of vehicles, for a host that shows them beside a token. */

import { offerRequest } from "./action-buttons";
import { glance, sendOrNotify, type UiContext } from "./context";

/** Asks the bridge what the token may get into or out of. With the bridge down, there is nothing. */
export async function ridingOffers(context: UiContext, scene: string, by: string) {
  const { client, say } = context;
  const preview = await glance(client, scene, by).catch(() => null);
  return (preview?.offers ?? [])
    .filter(({ offer }) => offer.do === "enter" || offer.do === "leave")
    .map((previewed) => ({
      verb: previewed.offer.do,
      label: say(previewed.offer.label),
      take: () =>
        sendOrNotify(context, () => client.act(offerRequest({ scene, by }, previewed, {}))),
    }));
}
