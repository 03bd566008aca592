/** The ready figures that the roster offers. */

import { sizeOf } from "../../contracts/free-squares";
import { asGear, type CarriedGun, newGun } from "../../contracts/gear";
import type { Roster } from "./rows";

const gunsOfTypes = (types: string[]): CarriedGun[] =>
  types.reduce<CarriedGun[]>((guns, type) => guns.concat(newGun(type, guns)), []);

/** Lists the figures that a row can start from: the ruleset's ready foes, and the GM's presets. */
export function starters({ t, say, tools, catalog }: Roster) {
  const foes = (catalog.foes ?? []).map((foe) => {
    const { id, label, sheet, weapons, span, spare, tactics, flees } = foe;
    const gear = asGear(gunsOfTypes(weapons));
    return {
      value: `foe:${id}`,
      name: say(label),
      label: t("roster.starter", { name: label }),
      wanted: { values: sheet, size: sizeOf(span), counts: spare, tactics, flees, ...gear },
    };
  });
  const keys = catalog.sheet.map(({ key }) => key);
  const presets = tools.presets().map((name) => {
    const { values = {}, ...gear } = tools.preset(name) ?? {};
    // A preset outlives a change of ruleset.
    const known = Object.entries(values).filter(([key]) => keys.includes(key));
    const wanted = { ...gear, values: Object.fromEntries(known) };
    return { value: `preset:${name}`, name, label: t("roster.preset", { name }), wanted };
  });
  return [...foes, ...presets];
}
