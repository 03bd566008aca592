/** What a table must know of vehicles, to report their moves and to draw them under riders. */

import type { Token } from "./wire";

const SHELTERS: unknown[] = ["none", "cover", "sealed"];

export const isVehicle = ({ sheet }: Pick<Token, "sheet">): boolean =>
  SHELTERS.includes(sheet.shelter);

/** Whether any of a scene's facts is a ride. */
export const hasRiders = (facts: Record<string, string>): boolean =>
  Object.keys(facts).some((key) => key.startsWith("inside:"));
