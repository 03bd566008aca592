/** Reads which tokens are vehicles, and who rides what according to the Rideable module. */

import { hasRiders, isVehicle } from "../../contracts/vehicles";
import { knownValues } from "../sheets/values";
import { factValues, listOf, sceneState } from "../storage/flags";
import { worldSetting } from "../storage/settings";

interface RideableFlags {
  /** On a mount: the ids of its riders. */
  RidersFlag?: string[];
  RidingFlag?: boolean;
  /** Rideable also lists a grappled token as a rider. */
  GrappledFlag?: boolean;
}

/** Reads Rideable's flags. They outlast the module, and mean nothing while it is switched off. */
function rideable({ flags }: TokenDocument): RideableFlags {
  const stored = (flags as { Rideable?: RideableFlags }).Rideable;
  return (game.modules.get("Rideable")?.active && stored) || {};
}

/** Gives the id of the token on which Rideable carries this one. */
export function mountOf(token: TokenDocument): string | null {
  const { RidingFlag, GrappledFlag } = rideable(token);
  if (!RidingFlag || GrappledFlag) return null;
  const carries = (mount: TokenDocument) =>
    !!mount.actor && listOf(rideable(mount).RidersFlag).includes(token.id ?? "");
  return token.parent?.tokens.find(carries)?.id ?? null;
}

/** Whether Rideable made this move for a rider. It gives a piloted mount's move the same option. */
export const isCarriedByRideable = (token: TokenDocument, options: object): boolean =>
  !!(options as { RidingMovement?: boolean }).RidingMovement && !!rideable(token).RidingFlag;

export const isVehicleToken = (token: TokenDocument): boolean =>
  !!token.actor &&
  isVehicle(worldSetting.get().catalog, knownValues({ actor: token.actor, token }).shelter);

export const sceneHasRiders = (scene: Scene): boolean =>
  hasRiders(worldSetting.get().catalog, factValues(sceneState(scene)));
