/** A preview as a macro gets it: plain data, in the user's words. */

import type { Mode, Offer, Preview, Prospect } from "../../contracts/wire";
import type { Ui } from "../../ui";

/** Describes a preview. Every field of the result must keep working in later releases. */
export function plainPreview(say: Ui["say"], preview: Preview | undefined) {
  const { weapons = [], weapon = null, left = [], modes = [], offers = [] } = preview ?? {};
  const choice = ({ label, aims, fields }: Mode | Offer, { refusal }: Prospect) => ({
    label: say(label),
    aims,
    fields: fields.map((field) => ({
      key: field.key,
      kind: field.kind,
      label: say(field.label),
      default: field.default,
      choices: field.choices.map(({ value }) => value),
    })),
    reason: refusal && say(refusal.text),
  });
  return {
    weapons: weapons.map(({ id, type, label, badge, ready, attacks_left }) => ({
      id,
      type,
      label: say(label),
      state: badge && say(badge),
      ready,
      attacks: attacks_left,
    })),
    weapon,
    left: left.map(say),
    modes: modes.map(({ mode, prospect }) => {
      const { odds, total, targets } = prospect;
      return { id: mode.id, ...choice(mode, prospect), odds, total, targets };
    }),
    actions: offers.map(({ offer, prospect }) => {
      return { action: offer.do, options: offer.options, ...choice(offer, prospect) };
    }),
  };
}
