/** Each user's own choice of effects and volume, and the controls for it. */

import { html, type TemplateResult } from "lit-html";
import { clamp } from "../../contracts/geometry";
import type { UiContext } from "../context";
import { section, segments } from "../controls/buttons";
import { hint } from "../controls/notes";
import { playSounds } from "./sounds";

const MOTIONS = ["full", "reduced", "off"] as const;
type Motion = (typeof MOTIONS)[number];
const USUAL_VOLUME = 50;

function chosenMotion({ host }: UiContext): Motion {
  return MOTIONS.find((motion) => motion === host.recall("effects")) ?? "full";
}

/** Gives the user's choice, but never full motion if the computer or the host asks for less. */
export function motionOf(context: UiContext): Motion {
  const chosen = chosenMotion(context);
  const less =
    matchMedia("(prefers-reduced-motion: reduce)").matches || context.host.map.avoidsFlashes();
  return chosen === "full" && less ? "reduced" : chosen;
}

/** Gives the user's volume, from 0 to 100. */
export function volumeOf({ host }: UiContext): number {
  const stored = host.recall("volume");
  return typeof stored === "number" ? clamp(stored, 0, 100) : USUAL_VOLUME;
}

export function effectsSection(context: UiContext, redraw: () => void): TemplateResult {
  const { t, host } = context;
  const [chosen, motion] = [chosenMotion(context), motionOf(context)];
  const options = MOTIONS.map((value) => ({ value, label: t(`effects.${value}`) }));
  const choose = (value: Motion) => {
    host.keep("effects", value);
    // A host may store it a moment later.
    setTimeout(redraw);
  };
  const setVolume = ({ target }: Event) => {
    const volume = (target as HTMLInputElement).valueAsNumber;
    host.keep("volume", volume);
    playSounds([{ kind: "flash", start: 0 }], volume / 100);
  };
  const forced = motion === chosen ? null : t("effects.forced");
  return section(
    t("effects.title"),
    html`<div class="sa-inline sa-effects">
        ${segments(t("effects.motion"), options, chosen, choose)}
        <label class="sa-inline">${t("effects.volume")}
          <input type="range" name="volume" min="0" max="100" step="5" ?disabled=${motion === "off"}
            .value=${String(volumeOf(context))} @change=${setVolume} />
        </label>
      </div>
      ${hint(motion === "off" ? t("effects.off_hint") : forced)}`,
  );
}
