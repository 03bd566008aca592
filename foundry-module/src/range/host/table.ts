/** The range as a `Table`: one GM, one tab, and nothing that outlives the page. */

import { randomId } from "../../contracts/ids";
import type { Pairing, Table, World } from "../../contracts/table";
import { traitsOf } from "../../contracts/walls";
import { giveMakeup } from "../game/building";
import { type Game, SCENE } from "../game/game";
import { edit } from "../game/setting-up";
import { showWalks } from "../map/walking";

export function rangeTable(game: Game, pairing: Pairing): Table {
  const me = { id: "gm", name: "GM", gm: true };
  let paired: Pairing | null = pairing;
  let world: World = {
    bridge: null,
    settings: game.encounter.settings,
    policy: { review: "matters", reveal: true, timeout: 120 },
    paused: false,
    catalog: null,
  };
  const saved = () => {
    game.emit({ kind: "world" });
    game.changed();
  };

  return {
    me,
    worldId: randomId(),
    worldTitle: game.encounter.id,
    people: () => [me],
    owners: () => [],
    world: () => world,
    async saveWorld(changes) {
      world = { ...world, ...changes };
      saved();
    },
    pairing: () => paired,
    async savePairing(changed) {
      paired = changed;
      saved();
    },
    context: () => ({}),
    shows: () => true,
    scenesWithFacts: () => [SCENE],
    snapshot: () => game.snapshot(),
    async saveAnswer(_scene, { token, wall, field }, answer) {
      const chosen = world.catalog?.materials.find(({ id }) => id === answer);
      if (wall && chosen)
        giveMakeup(game, (one) => traitsOf(one).id === wall, { material: chosen.id });
      const asked = game.token(token);
      if (!asked || !field || typeof answer !== "number") return;
      edit(game, asked, { sheet: { ...asked.sheet, [field]: answer } });
    },
    begun: ({ outcome }) => game.applied.has(outcome),
    writes(delivery) {
      const write = () => {
        game.apply(delivery);
        return showWalks(game, delivery);
      };
      return game.applied.has(delivery.outcome) ? [] : [write];
    },
    // Nobody else is at this table, and no other module is listening.
    send() {},
    onMessage() {},
    announce() {},
    onEvent: (listener) => void game.onEvent.add(listener),
  };
}
