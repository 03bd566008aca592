/** Finds vehicles and riders by the marks that the catalog names. */

import type { Catalog } from "./wire";

/** A world keeps the catalog that 0.2.0 stored, which names none, until it next connects. */
type Marks = Partial<Pick<Catalog, "shelters" | "ride">> | null | undefined;

export const isVehicle = (catalog: Marks, shelter: unknown): boolean =>
  !!catalog?.shelters?.some((known) => known === shelter);

/** Whether any of a scene's facts is a ride. */
export const hasRiders = (catalog: Marks, facts: Record<string, string>): boolean =>
  Object.keys(facts).some((key) => key.startsWith(`${catalog?.ride}:`));
