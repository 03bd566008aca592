/** What macros and other modules may rely on. docs/reference/api.md describes it. */

import { type ActionResult, type Client, SidearmError } from "../../contracts/client";
import { faultOf } from "../../contracts/gear";
import type { Modifier } from "../../contracts/wire";
import type { Ui } from "../../ui";
import { sidearmError } from "../screen/i18n";
import { sheetOf, sheets } from "../sheets/sheets";
import { validModifiers } from "../storage/sheet";
import { act, fire, fullAttack, previewShot, volley } from "./orders";
import { plainPreview } from "./preview";
import { documentOf, idsOf } from "./tokens";
import type { AnyToken, Api, OwnModifier, Result } from "./types";

const sheetId = (of?: AnyToken | Actor) =>
  of instanceof Actor ? sheetOf(of) : documentOf(of).uuid;

/** Validates a standing modifier here, since it is saved to the sheet without the bridge. */
function standing(given: OwnModifier, takesDice: boolean): Modifier {
  const modifier: Modifier = { applies: "attack", ...given };
  const { label, applies, dice } = modifier;
  const fits = {
    label: typeof label === "string" && label.length > 0 && label.length <= 80,
    applies: applies === "attack" || applies === "damage",
    dice: takesDice || !dice,
  };
  const field =
    (["label", "applies", "dice"] as const).find((key) => !fits[key]) ?? faultOf(modifier);
  if (field) throw sidearmError("error.value", { field, value: String(modifier[field]) });
  return modifier;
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
      wordedLater(async () => plainPreview(windows.say, (await previewShot(client, shot)).preview)),
    setModifiers: (modifiers, of) =>
      wordedLater(async () => {
        const takesDice = client.world().catalog?.modifier_dice ?? false;
        const checked = modifiers.map((one) => standing(one, takesDice));
        await sheets.save(sheetId(of), { modifiers: validModifiers(checked) });
      }),
  } satisfies Api);
}
