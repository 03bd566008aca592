/** What macros and other modules may rely on. Everything here must keep working in later releases. */

import { type Client, type Sent, type Status, Trouble } from "../contracts/client";
import type { Delivery } from "../contracts/wire";
import type { Ui } from "../ui";
import { type Pixel, Ruler } from "./read/grid";
import { trouble } from "./screen/i18n";
import { viewedScene } from "./screen/overlay";
import { sheetOf } from "./store/sheets";

/** A token on the map, its document, or its id on the viewed scene. */
type AnyToken = Token | TokenDocument | string;

export interface Shot {
  /** By default, the selected token. */
  token?: AnyToken;
  /** By default, its first weapon, and that weapon's first mode. */
  weapon?: string;
  mode?: string;
  /** By default, the user's targets. */
  targets?: AnyToken[];
  /** In the canvas's pixels, for a mode that aims at a point. */
  at?: Pixel;
}

export interface Result {
  state: Exclude<Sent["state"], "conflict">;
  /** Why it was refused, in the user's language. */
  reason?: string;
}

export interface Api {
  status(): Status["state"];
  openFire(shot?: Pick<Shot, "token" | "weapon" | "mode">): void;
  openSheet(of?: AnyToken | Actor): void;
  fire(shot?: Shot): Promise<Result>;
}

export type OutcomeNotice = Pick<Delivery, "scene" | "by" | "effects" | "undoes"> & { id: string };

export function announce(moment: "before" | "after", delivery: Delivery): void {
  const { outcome: id, scene, by, effects, undoes } = delivery;
  // A copy, so that no listener can change what is written.
  Hooks.callAll(`sidearm.${moment}Outcome`, structuredClone({ id, scene, by, effects, undoes }));
}

function documentOf(given: AnyToken | undefined): TokenDocument {
  const token = typeof given === "string" ? viewedScene()?.tokens.get(given) : given;
  const found = given === undefined ? canvas.tokens?.controlled[0] : token;
  if (!found) throw trouble(given === undefined ? "error.no_token" : "error.gone");
  return "document" in found ? found.document : found;
}

async function fire(client: Client, shot: Shot): Promise<Sent> {
  const { id: by, parent: scene } = documentOf(shot.token);
  if (!by || !scene?.id) throw trouble("error.gone");
  const targets = (shot.targets ?? [...game.user.targets]).map((one) => documentOf(one).id);
  const at = shot.at && new Ruler(scene).squares(shot.at);
  const order = { scene: scene.id, do: "shoot", by };
  const options = { weapon: shot.weapon ?? null, targets, at: at ?? null };
  const { weapons, weapon, modes } = await client.preview({ ...order, options }, false);
  if (!weapon || (shot.weapon && shot.weapon !== weapon)) {
    throw trouble("error.no_weapon", { known: weapons.map(({ id }) => id).join(", ") || "–" });
  }
  const chosen = modes.find(({ mode }) => !shot.mode || mode.id === shot.mode);
  if (!chosen) throw trouble("error.no_mode", { known: modes.map((m) => m.mode.id).join(", ") });
  if (chosen.prospect.unaimed) throw trouble("error.unaimed");
  return client.act({ ...order, options: chosen.prospect.options, scripted: true });
}

export function createApi(client: Client, windows: Ui): Api {
  const inWords = (error: unknown) =>
    error instanceof Trouble ? new Error(windows.say(error.text)) : error;
  const worded = (run: () => void) => {
    try {
      run();
    } catch (error) {
      throw inWords(error);
    }
  };

  return Object.freeze({
    status: () => client.status().state,
    openFire: ({ token, weapon, mode } = {}) =>
      worded(() => {
        const named = token === undefined ? null : documentOf(token);
        const who = named && { scene: named.parent?.id ?? "", tokens: [named.id ?? ""] };
        windows.openFire({ ...who, weapon, mode });
      }),
    openSheet: (of) =>
      worded(() => windows.openSheet(of instanceof Actor ? sheetOf(of) : documentOf(of).uuid)),
    async fire(shot = {}) {
      const sent = await fire(client, shot).catch((error) => Promise.reject(inWords(error)));
      if (sent.state === "refused") return { state: sent.state, reason: windows.say(sent.text) };
      return { state: sent.state === "conflict" ? "nothing" : sent.state };
    },
  } satisfies Api);
}
