/** What the tokens stand on: the walls, the extent of the map, and any picture of it. */

import { randomId } from "../../contracts/ids";
import type { Token, Walls } from "../../contracts/wire";
import type { BattleMap } from "../files/uvtt";
import { around, type Box, boxOf, SMALLEST, wallBox } from "./layout";

export class Ground {
  private constructor(
    readonly walls: Walls,
    readonly bounds: Box,
    readonly map: BattleMap | null = null,
    readonly doorsOpen = false,
  ) {}

  /** A scenario's. */
  static of(walls: Walls, tokens: Token[]): Ground {
    const boxes = [SMALLEST, ...tokens.map(boxOf), ...(walls.segments ?? []).map(wallBox)];
    return new Ground(walls, around(boxes));
  }

  /** An export of part of a map still lists every wall, so with a picture only that is shown. */
  static ofMap(map: BattleMap, doorsOpen = false): Ground {
    const segments = doorsOpen ? map.walls : [...map.walls, ...map.doors];
    const beyond = map.picture ? [] : [...map.walls, ...map.doors].map(wallBox);
    return new Ground(
      { digest: randomId(), segments },
      around([map.box, ...beyond]),
      map,
      doorsOpen,
    );
  }
}
