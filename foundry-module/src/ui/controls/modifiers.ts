/** Labelled modifiers: the list, and the form that adds one. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Modifier } from "../../contracts/wire";
import type { UiContext } from "../context";
import { removeButton } from "./buttons";
import { submitted } from "./fields";

export function modifierChips(
  context: UiContext,
  modifiers: Modifier[],
  keep: ((rest: Modifier[]) => unknown) | null,
): TemplateResult[] {
  return modifiers.map((modifier) => {
    const { label, value, applies } = modifier;
    const remove = () => keep?.(modifiers.filter((other) => other !== modifier));
    return html`<span class="sa-chip" data-modifier>
      <span>${label}</span> <b>${context.number(value, true)}</b>
      ${applies === "damage" ? html`<small>${context.t("modifier.damage")}</small>` : nothing}
      ${keep && removeButton(context, "remove-modifier", label, remove)}
    </span>`;
  });
}

/** Draws the form for a modifier, with a submit button for each of `ways`. Enter takes the first. */
export function modifierForm(
  { t }: UiContext,
  ways: Array<{ id: string; label: string; add(modifier: Modifier): unknown }>,
): TemplateResult {
  const submit = (event: SubmitEvent) =>
    submitted((typed, form) => {
      const way = ways.find(({ id }) => id === event.submitter?.dataset.do) ?? ways[0];
      way?.add({
        label: typed("label") || t("modifier.unnamed"),
        value: Number(typed("value")),
        applies: typed("applies") === "damage" ? "damage" : "attack",
      });
      form.reset();
    })(event);
  return html`<form class="sa-inline sa-modifier-form" @submit=${submit}>
    <input type="text" name="label" maxlength="80" autocomplete="off"
      aria-label=${t("modifier.label")} placeholder=${t("modifier.label")} />
    <input type="number" name="value" value="1" min="-50" max="50" required
      aria-label=${t("modifier.value")} />
    <select name="applies" aria-label=${t("modifier.applies")}>
      <option value="attack">${t("modifier.attack")}</option>
      <option value="damage">${t("modifier.damage")}</option>
    </select>
    <span class="sa-inline">
      ${ways.map(({ id, label }) => html`<button class="sa-button" data-do=${id}>${label}</button>`)}
    </span>
  </form>`;
}
