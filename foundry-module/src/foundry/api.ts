/** What macros and other modules may rely on. Everything here must keep working in later releases. */

import { type ActionResult, type Client, SidearmError, type Status } from "../contracts/client";
import type { Delivery } from "../contracts/wire";
import type { Ui } from "../ui";
import { type Pixel, Ruler } from "./read/grid";
import { sidearmError } from "./screen/i18n";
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
  state: Exclude<ActionResult["state"], "conflict">;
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
  if (!found) throw sidearmError(given === undefined ? "error.no_token" : "error.gone");
  return "document" in found ? found.document : found;
}

async function fire(client: Client, shot: Shot): Promise<ActionResult> {
  const { id: by, parent: scene } = documentOf(shot.token);
  if (!by || !scene?.id) throw sidearmError("error.gone");
  const targets = (shot.targets ?? [...game.user.targets]).map((one) => documentOf(one).id);
  const at = shot.at && new Ruler(scene).squares(shot.at);
  const request = { scene: scene.id, do: "shoot", by };
  const options = { weapon: shot.weapon ?? null, targets, at: at ?? null };
  const { weapons, weapon, modes } = await client.preview({ ...request, options }, false);
  if (!weapon || (shot.weapon && shot.weapon !== weapon)) {
    throw sidearmError("error.no_weapon", { known: weapons.map(({ id }) => id).join(", ") || "–" });
  }
  const chosen = modes.find(({ mode }) => !shot.mode || mode.id === shot.mode);
  if (!chosen)
    throw sidearmError("error.no_mode", { known: modes.map((m) => m.mode.id).join(", ") });
  if (chosen.prospect.unaimed) throw sidearmError("error.unaimed");
  return client.act({ ...request, options: chosen.prospect.options, scripted: true });
}

export function createApi(client: Client, windows: Ui): Api {
  const inWords = (error: unknown) =>
    error instanceof SidearmError ? new Error(windows.say(error.text)) : error;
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
      const result = await fire(client, shot).catch((error) => Promise.reject(inWords(error)));
      if (result.state === "refused")
        return { state: result.state, reason: windows.say(result.text) };
      return { state: result.state === "conflict" ? "nothing" : result.state };
    },
  } satisfies Api);
}
