/** Picks the game system's type for a new actor, or asks the GM where that is not known. */

import { html, render } from "lit-html";
import type { Newcomer } from "../../contracts/sheets";
import { openFrame } from "../screen/frames";
import { localize, sidearmError } from "../screen/i18n";
import { hostMap } from "../systems/maps";

const USUAL = { character: "character", foe: "npc" };

/** Asks the GM for the type, and rejects if the window is closed. */
function ask(role: Newcomer["role"], types: string[]): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const frame = openFrame({
    id: "sidearm-actor-type",
    title: localize("actor_type.title"),
    width: 360,
    onClose: () => reject(sidearmError("error.no_actor_type")),
  });
  const labels: Record<string, string | undefined> = CONFIG.Actor.typeLabels ?? {};
  const choice = (type: string) =>
    html`<button type="button" data-type=${type} @click=${() => resolve(type)}>
      ${game.i18n.localize(labels[type] ?? type)}
    </button>`;
  const question = html`<p>${localize(`actor_type.${role}`)}</p>`;
  render(html`<div class="sidearm-choices">${question}${types.map(choice)}</div>`, frame.body);
  return promise.finally(() => frame.close());
}

export async function actorType(role: Newcomer["role"]): Promise<string> {
  // A type with a dot in its name is a module's own.
  const types: string[] = game.documentTypes.Actor.filter((one) => !/^base$|\./.test(one));
  const known = types.length === 1 ? types[0] : (hostMap().actorTypes ?? USUAL)[role];
  return known && types.includes(known) ? known : ask(role, types);
}
