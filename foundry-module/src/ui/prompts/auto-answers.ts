/** Each user's standing answer to a kind of question: ask, always or never. */

import { html, type TemplateResult } from "lit-html";
import type { Question } from "../../contracts/wire";
import type { Kit } from "../context";
import { segments } from "../controls/buttons";

const HABITS = ["ask", "always", "never"] as const;
type Habit = (typeof HABITS)[number];

function habits({ stage }: Kit): Record<string, Habit> {
  return { ...(stage.recall("answers") as Record<string, Habit> | undefined) };
}

/** Undefined where the user wants to be asked. "Always" takes a suggested square. */
export function habitualAnswer(kit: Kit, { kind, reply }: Question): boolean | undefined {
  const habit = habits(kit)[kind];
  if (reply !== "flag" && reply !== "point") return undefined;
  return habit === "always" || habit === "never" ? habit === "always" : undefined;
}

/** For these kinds of question, or for all that the ruleset has. */
export function habitRows(kit: Kit, redraw: () => void, kinds?: string[]): TemplateResult[] {
  const options = HABITS.map((value) => ({ value, label: kit.t(`habit.${value}`) }));
  return (kit.client.world().catalog?.questions ?? [])
    .filter(({ value }) => kinds?.includes(value) ?? true)
    .map(({ value: kind, label }) => {
      const choose = (habit: Habit) => {
        kit.stage.keep("answers", { ...habits(kit), [kind]: habit });
        redraw();
      };
      return html`<div class="sa-row" data-habit=${kind}>
        <span>${kit.say(label)}</span>
        ${segments(kit.say(label), options, habits(kit)[kind] ?? "ask", choose)}
      </div>`;
    });
}
