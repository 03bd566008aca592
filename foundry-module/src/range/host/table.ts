/** The range as a `Table`: one GM, one tab, and nothing that outlives the page. */

import { randomId } from "../../contracts/ids";
import type { Pairing, Table, World } from "../../contracts/table";
import type { Snapshot } from "../../contracts/wire";
import { type Game, SCENE } from "../game/game";

/** Where the charts' previews are staged: the shooter and the target, so many squares apart. */
export const laneScene = (shooter: string, target: string, squares: number) =>
  JSON.stringify([shooter, target, squares]);

function lane(game: Game, scene: string): Snapshot {
  const [shooter, target, squares] = JSON.parse(scene) as [string, string, number];
  const width = game.token(shooter)?.width ?? 1;
  const tokens = [shooter, target].flatMap((id, index) => {
    const [token, x] = [game.token(id), index * (width - 1 + squares)];
    if (!token) return [];
    const sheet = { ...token.sheet, hp: game.fullHp(id) };
    return [{ ...token, x, y: 0, elevation: 0, level: null, sheet, statuses: [], facts: null }];
  });
  const { grid } = game.encounter.snapshot;
  return { scene, grid, tokens, walls: { digest: "", segments: [] } };
}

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
    snapshot: (scene) => (scene === SCENE ? game.snapshot() : lane(game, scene)),
    async saveAnswer(_scene, { token, field }, answer) {
      const asked = game.token(token);
      if (asked && field && typeof answer === "number") asked.sheet[field] = answer;
    },
    begun: ({ outcome }) => game.applied.has(outcome),
    writes: (delivery) =>
      game.applied.has(delivery.outcome) ? [] : [async () => game.apply(delivery)],
    // Nobody else is at this table, and no other module is listening.
    send() {},
    onMessage() {},
    announce() {},
    onEvent: (listener) => void game.onEvent.add(listener),
  };
}
