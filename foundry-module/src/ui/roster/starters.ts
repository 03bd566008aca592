/** What a row can start from: the ruleset's ready foes, and the GM's presets. */

import { asGear, type CarriedGun, newGun } from "../../contracts/gear";
import type { ActorTools, Preparation } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import type { UiContext } from "../context";

export interface Starter {
  value: string;
  name: string;
  /** Its name, and where its figures are from. */
  label: string;
  wanted: Preparation;
}

const gunsOfTypes = (types: string[]): CarriedGun[] =>
  types.reduce<CarriedGun[]>((guns, type) => guns.concat(newGun(type, guns)), []);

export function starters({ t, say }: UiContext, tools: ActorTools, catalog: Catalog): Starter[] {
  const foes = (catalog.foes ?? []).map(({ id, label, sheet, weapons }) => ({
    value: `foe:${id}`,
    name: say(label),
    label: t("roster.starter", { name: label }),
    wanted: { values: sheet, ...asGear(gunsOfTypes(weapons)) },
  }));
  const presets = tools.presets().map((name) => {
    const { values = {}, ...gear } = tools.preset(name) ?? {};
    // A preset outlives a change of ruleset.
    const known = Object.entries(values).filter(([key]) =>
      catalog.sheet.some((f) => f.key === key),
    );
    const wanted = { ...gear, values: Object.fromEntries(known) };
    return { value: `preset:${name}`, name, label: t("roster.preset", { name }), wanted };
  });
  return [...foes, ...presets];
}
