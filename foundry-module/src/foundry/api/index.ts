/** What macros and other modules may rely on. docs/reference/api.md describes it. */

import { type ActionResult, type Client, SidearmError } from "../../contracts/client";
import type { Ui } from "../../ui";
import { sidearmError } from "../screen/i18n";
import { sheetOf, sheets } from "../sheets/sheets";
import { act, fire, fullAttack, previewShot, volley } from "./orders";
import { describe } from "./preview";
import { documentOf, idsOf } from "./tokens";
import type { AnyToken, Api, OwnModifier, Result } from "./types";

const sheetId = (of?: AnyToken | Actor) =>
  of instanceof Actor ? sheetOf(of) : documentOf(of).uuid;

/** Validates a standing modifier here, since it is saved to the sheet without the bridge. */
function standing(modifier: OwnModifier): Required<OwnModifier> {
  const { label, value, applies = "attack" } = modifier;
  const fits = {
    label: typeof label === "string" && label.length > 0 && label.length <= 80,
    value: Number.isInteger(value) && Math.abs(value) <= 50,
    applies: applies === "attack" || applies === "damage",
  };
  const field = (["label", "value", "applies"] as const).find((key) => !fits[key]);
  if (field) throw sidearmError("error.value", { field, value: String(modifier[field]) });
  return { label, value, applies };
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
  const wordedLater = <Value>(run: () => Promise<Value>) =>
    run().catch((error) => Promise.reject(inWords(error)));
  const result = (order: () => Promise<ActionResult>) =>
    wordedLater(async (): Promise<Result> => {
      const ended = await order();
      if (ended.state === "refused") return { state: ended.state, reason: windows.say(ended.text) };
      return { state: ended.state };
    });

  return Object.freeze({
    status: () => client.status().state,
    openFire: ({ token, tokens = token === undefined ? [] : [token], weapon, mode } = {}) =>
      worded(() => {
        const scene = tokens.map(documentOf)[0]?.parent?.id;
        windows.openFire({ ...(scene && { scene, tokens: idsOf(tokens) }), weapon, mode });
      }),
    openSheet: (of) => worded(() => windows.openSheet(sheetId(of))),
    fire: (shot = {}) => result(() => fire(client, shot)),
    fullAttack: (order = {}) => result(() => fullAttack(client, order)),
    volley: (order = {}) => result(() => volley(client, order)),
    act: (order = { action: "" }) => result(() => act(client, order)),
    preview: (shot = {}) =>
      wordedLater(async () => describe(windows.say, (await previewShot(client, shot)).preview)),
    setModifiers: (modifiers, of) =>
      wordedLater(async () => {
        await sheets.save(sheetId(of), { modifiers: modifiers.map(standing) });
      }),
  } satisfies Api);
}
