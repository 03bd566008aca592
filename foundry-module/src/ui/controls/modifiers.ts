/** Labelled modifiers: the list, and the form that adds one. */

import { html, nothing, type TemplateResult } from "lit-html";
import { DICE, MOST_WITHIN } from "../../contracts/gear";
import type { Modifier } from "../../contracts/wire";
import type { UiContext } from "../context";
import { removeButton } from "./buttons";
import { formList } from "./chooser";
import { submitted } from "./fields";

/** Words what a modifier adds, such as "+1" or "+2d6". */
export const amountOf = ({ number }: UiContext, { value, dice }: Modifier): string =>
  (dice ? `+${dice}` : "") + (dice && !value ? "" : number(value ?? 0, true));

export function modifierChips(
  context: UiContext,
  modifiers: Modifier[],
  keep: ((rest: Modifier[]) => unknown) | null,
): TemplateResult[] {
  return modifiers.map((modifier) => {
    const { label, applies, within } = modifier;
    const remove = () => keep?.(modifiers.filter((other) => other !== modifier));
    return html`<span class="sa-chip" data-modifier>
      <span>${label}</span> <b>${amountOf(context, modifier)}</b>
      ${applies === "damage" ? html`<small>${context.t("modifier.damage")}</small>` : nothing}
      ${within ? html`<small>${context.t("modifier.up_to", { length: within })}</small>` : nothing}
      ${keep && removeButton(context, "remove-modifier", label, remove)}
    </span>`;
  });
}

const APPLIES = ["attack", "damage"] as const;
const NUMBER_OR_DICE = String.raw`[+\-]?([1-4]?\d|50)|${DICE}`;
const isDice = (amount: string) => /[dk]/i.test(amount);

/** Shows, as dice are typed, that they count for damage. */
function diceAreDamage({ target }: { target: HTMLInputElement }): void {
  const applies = target.form?.querySelector("select");
  if (applies && isDice(target.value)) applies.value = "damage";
}

/** Draws the form for a modifier, with a submit button for each of `ways`. Enter takes the first. */
export function modifierForm(
  { t, client }: UiContext,
  ways: Array<{ id: string; label: string; add(modifier: Modifier): unknown }>,
): TemplateResult {
  const submit = (event: SubmitEvent) =>
    submitted((typed, form) => {
      const way = ways.find(({ id }) => id === event.submitter?.dataset.do) ?? ways[0];
      const [amount, within] = [typed("value"), Number(typed("within"))];
      way?.add({
        label: typed("label") || t("modifier.unnamed"),
        ...(isDice(amount) ? { dice: amount } : { value: Number(amount) }),
        applies: isDice(amount) || typed("applies") === "damage" ? "damage" : "attack",
        ...(within > 0 && { within }),
      });
      form.reset();
    })(event);
  const kinds = APPLIES.map((value) => ({ value, label: t(`modifier.${value}`) }));
  const amount = client.world().catalog?.modifier_dice
    ? html`<input type="text" name="value" value="1" required pattern=${NUMBER_OR_DICE}
        autocomplete="off" aria-label=${t("modifier.value_or_dice")}
        title=${t("modifier.value_or_dice")} @input=${diceAreDamage} />`
    : html`<input type="number" name="value" value="1" min="-50" max="50" required
        aria-label=${t("modifier.value")} />`;
  return html`<form class="sa-inline sa-modifier-form" @submit=${submit}>
    <input type="text" name="label" maxlength="80" autocomplete="off"
      aria-label=${t("modifier.label")} placeholder=${t("modifier.label")} />
    ${amount}
    ${formList("applies", t("modifier.applies"), kinds)}
    <input type="number" name="within" min="0.1" max=${MOST_WITHIN} step="any"
      aria-label=${t("modifier.within")} placeholder=${t("modifier.within")} />
    <span class="sa-inline">
      ${ways.map(({ id, label }) => html`<button class="sa-button" data-do=${id}>${label}</button>`)}
    </span>
  </form>`;
}
