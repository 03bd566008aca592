/** The entry point of Sidearm Basic, a game system with no rules. It is built apart from the module. */

import manifest from "../../../system/system.json";
import { Character, raiseMaximum } from "./character";
import { CharacterSheet } from "./sheet";

declare global {
  interface SettingConfig {
    "sidearm-basic.initiative": string;
  }
}

const ID = "sidearm-basic";

/** Sets the GM's formula, or the default for one that Foundry cannot roll: that stops a combat. */
function useInitiative(): void {
  const formula = game.settings.get(ID, "initiative").trim();
  const valid = !!formula && Roll.validate(formula);
  CONFIG.Combat.initiative.formula = valid ? formula : manifest.initiative;
  if (valid || !formula || !game.user.isGM) return;
  const values = { formula, fallback: manifest.initiative };
  const message = game.i18n.format("sidearm.basic.initiative.invalid", values);
  ui.notifications.warn(foundry.utils.escapeHTML(message));
}

Hooks.once("init", () => {
  Object.assign(CONFIG.Actor.dataModels, { character: Character });
  CONFIG.Actor.trackableAttributes = { character: { bar: ["hp"], value: [] } };
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, ID, CharacterSheet, {
    types: ["character"],
    label: "sidearm.basic.sheet",
    makeDefault: true,
  });
  game.settings.register(ID, "initiative", {
    name: "sidearm.basic.initiative.name",
    hint: "sidearm.basic.initiative.hint",
    scope: "world",
    config: true,
    type: String,
    default: manifest.initiative,
    onChange: useInitiative,
  });
});
Hooks.once("ready", useInitiative);
Hooks.on("preUpdateActor", raiseMaximum);
// With Foundry's defaults a player sees nothing: a new token has no sight, and a new scene no light.
// A copy or an import brings settings of its own, which stay.
Hooks.on("preCreateActor", (actor, { prototypeToken }) => {
  if (!prototypeToken?.sight) actor.updateSource({ prototypeToken: { sight: { enabled: true } } });
});
Hooks.on("preCreateScene", (scene, { environment }) => {
  if (!environment) scene.updateSource({ environment: { globalLight: { enabled: true } } }, {});
});
