import { sizeOf } from "../../contracts/free-squares";
import { asGear, type CarriedGun, newGun } from "../../contracts/gear";
import type { Roster } from "./rows";

const gunsOfTypes = (types: string[]): CarriedGun[] =>
  types.reduce<CarriedGun[]>((guns, type) => guns.concat(newGun(type, guns)), []);

/** Lists the figures that a row can start from: the ruleset's ready foes, and the GM's presets. */
export function starters({ t, say, tools, catalog }: Roster) {
  const foes = (catalog.foes ?? []).map(({ id, label, sheet, weapons, span, spare }) => ({
    value: `foe:${id}`,
    name: say(label),
    label: t("roster.starter", { name: label }),
    wanted: { values: sheet, size: sizeOf(span), counts: spare, ...asGear(gunsOfTypes(weapons)) },
  }));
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
