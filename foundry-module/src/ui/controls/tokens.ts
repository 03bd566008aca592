/** The controls that choose tokens. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { TokenRef } from "../../contracts/ui-host";
import type { UiContext } from "../context";
import { removeButton } from "./buttons";
import { select } from "./fields";

/** Draws a list of `tokens`, under an entry that says `none` and gives "". */
export function tokenList(
  traits: { name: string; label: string; none: string },
  tokens: Array<Pick<TokenRef, "id" | "name">>,
  current: string,
  choose: (token: string) => unknown,
): TemplateResult {
  const options = tokens.map(({ id, name }) => ({ value: id, label: name }));
  return select(traits, [{ value: "", label: traits.none }, ...options], current, choose);
}

/** Draws tokens as chips that can be removed, and a list to add another from. */
export function tokenSet(
  context: UiContext,
  name: string,
  tokens: TokenRef[],
  chosen: string[],
  change: (tokens: string[]) => unknown,
): TemplateResult {
  const chip = (token: TokenRef) => {
    const remove = () => change(chosen.filter((id) => id !== token.id));
    return html`<span class="sa-chip" data-token=${token.id}>
      <span>${token.name}</span>${removeButton(context, "remove-token", token.name, remove)}
    </span>`;
  };
  const chips = tokens.filter(({ id }) => chosen.includes(id)).map(chip);
  const others = tokens.filter(({ id }) => !chosen.includes(id));
  const label = context.t("common.add");
  const add = tokenList({ name, label, none: label }, others, "", (id) => change([...chosen, id]));
  return html`<div class="sa-inline">${chips}${others.length > 0 ? add : nothing}</div>`;
}
