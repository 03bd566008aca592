/** The self-check's steps that read and write documents, on a scene that is not being viewed. */

import type { CardRoll, Shape } from "../../contracts/wire";
import { diceSoNice, toRoll } from "../chat/rolls";
import { isV14 } from "../compat";
import { areaDocument } from "../outcomes/areas";
import { SceneScale } from "../read/grid";
import { setValues } from "../sheets/sheets";
import {
  apply,
  type Bench,
  catalogOf,
  eventually,
  type Probes,
  same,
  seen,
  snapshot,
} from "./probe";
import { actorOf, scratchCombat } from "./scratch";

const idOf = (token: TokenDocument): string => token.id ?? "";

/** Does something, and returns the action that was reported for it. */
async function reported(bench: Bench, verb: string, act: () => Promise<unknown>) {
  bench.heard.length = 0;
  await act();
  const actions = () => bench.heard.flatMap((one) => (one.kind === "report" ? one.action : []));
  return eventually(`a "${verb}" report`, () => actions().find((action) => action.do === verb));
}

async function area(bench: Bench, kind: Shape["kind"]): Promise<void> {
  const name = foundry.utils.randomID();
  const place = (shape: Shape | null) =>
    apply(bench, { kind: "area", area: name, shape, live: true });
  const lying = { elevation: 5, slope: 0, levels: [seen(bench, bench.copy).level ?? null] };
  const sizes = { size: 3, direction: 30, width: 1, angle: 60 };
  const shape: Shape = { kind, origin: [3.5, 3.5], ...sizes, ...lying };
  const stored = () => JSON.stringify(areaDocument(bench.scene, name)?.toObject());
  await place(shape);
  const first = stored();
  same(`a ${kind} is placed`, !!first, true);
  const { levels, elevation } = JSON.parse(first);
  if (isV14()) same("levels", levels, lying.levels);
  else same("elevation", elevation, lying.elevation);
  await place({ ...shape, origin: [4.5, 3.5] });
  same(`a ${kind} is moved`, stored() !== first, true);
  await place(null);
  same(`a ${kind} is removed`, !stored(), true);
}

const ROLLS: CardRoll[] = [
  { sides: 6, faces: [2, 5], counted: [false, true], tally: "sum", bonus: 3, total: 8 },
  { sides: 6, faces: [1, 6], counted: [false, true], tally: "count", bonus: 0, total: 1 },
];

export const DOCUMENT_PROBES: Probes = {
  grid(bench) {
    const { kind, distance, unit } = snapshot(bench).grid;
    same("grid", [kind, distance, unit], ["square", 5, "ft"]);
    const { x, y, width, height, actor } = seen(bench, bench.copy);
    same("an unlinked token", [x, y, width, height, actor], [5, 1, 1, 1, null]);
    same("a linked token's actor", seen(bench, bench.linked).actor, bench.actor.id);
  },

  async walls(bench) {
    const scale = new SceneScale(bench.scene);
    const [from, to] = [scale.pixels([3, 0]), scale.pixels([3, 4])];
    const data = { c: [from.x, from.y, to.x, to.y], door: CONST.WALL_DOOR_TYPES.DOOR };
    const walls = await bench.scene.createEmbeddedDocuments("Wall", [
      data as WallDocument.CreateData,
    ]);
    const id = walls?.[0]?.id ?? "";
    same("a door", snapshot(bench).walls?.segments, [[3, 0, 3, 4, "solid", { id, door: true }]]);
    await walls?.[0]?.update({ ds: CONST.WALL_DOOR_STATES.OPEN });
    same("an open door", snapshot(bench).doors, { [id]: "open" });
    await walls?.[0]?.update({ ds: CONST.WALL_DOOR_STATES.LOCKED });
    same("a locked door", snapshot(bench).doors, { [id]: "locked" });
    const rock = { ds: 0, sight: 10, dir: 1, flags: { "wall-height": { bottom: 0, top: 10 } } };
    await walls?.[0]?.update(rock as unknown as WallDocument.UpdateData);
    const [, , , , kind, traits = {}] = snapshot(bench).walls?.segments?.[0] ?? [];
    same(
      "terrain, one-way and low",
      [kind, traits.open_side, traits.top],
      ["terrain", "right", 10],
    );
    await walls?.[0]?.delete();
  },

  async facts(bench) {
    const { copy, linked, other } = bench;
    for (const value of ["1:{}", null]) {
      const keyOf = (token: string | null) => `check:${token}.a`;
      const holders = [null, idOf(copy), idOf(linked)];
      const fact = { kind: "fact", value, before: null, label: null } as const;
      await apply(bench, ...holders.map((token) => ({ ...fact, token, key: keyOf(token) })));
      const found = [snapshot(bench), seen(bench, copy), seen(bench, linked)].map(
        (one) => one.facts,
      );
      const wanted = holders.map((token) => (value ? { [keyOf(token)]: value } : {}));
      same("on the scene, an unlinked token and a linked one", found, wanted);
      same("on another copy", seen(bench, other).facts, {});
    }
  },

  async statuses(bench) {
    const { copy } = bench;
    for (const { id: status } of catalogOf(bench).statuses) {
      for (const active of [true, false]) {
        await apply(bench, { kind: "status", token: idOf(copy), status, active });
        // Some game systems sweep away foreign effects whenever the actor is updated.
        await setValues({ actor: actorOf(copy), token: copy }, { check: `${active}` });
        same(status, seen(bench, copy).statuses?.includes(status), active);
      }
    }
  },

  async areas(bench) {
    for (const kind of ["circle", "cone", "line", "square"] as const) await area(bench, kind);
  },

  /** No message is posted with these, since every player would see it. */
  dice() {
    const rolls = ROLLS.map((roll) => Roll.fromJSON(JSON.stringify(toRoll(roll))));
    const found = rolls.flatMap(({ total, dice }) => [total, dice[0]?.results[1]?.result]);
    same("totals and faces", found, [8, 5, 1, 6]);
    const shows = typeof diceSoNice()?.showForRoll;
    if (diceSoNice()) same("Dice So Nice's call for private dice", shows, "function");
  },

  async outside(bench) {
    catalogOf(bench);
    const subject = { actor: actorOf(bench.copy), token: bench.copy };
    await setValues(subject, { hp: 1 });
    const before = seen(bench, bench.copy).sheet.hp;
    const hp = before === 1 ? 0 : 1;
    let stamp: unknown;
    const hook = Hooks.on("updateActor", (_actor, _changes, options) => {
      stamp = options.modifiedTime;
    });
    const wound = () => setValues(subject, { hp }).finally(() => Hooks.off("updateActor", hook));
    same("reported", (await reported(bench, "changed", wound)).options, { hp_before: before });
    same("hit points", seen(bench, bench.copy).sheet.hp, hp);
    same("the update's modifiedTime", typeof stamp, "number");
  },

  async moves(bench) {
    const { linked, scene } = bench;
    const walk = () => linked.move(new SceneScale(scene).pixels([1, 2]));
    const path = (await reported(bench, "move", walk)).options?.path as unknown[];
    same("displacing teleports", CONFIG.Token.movement.actions.displace?.teleport, true);
    same("path", [path[0], path.at(-1)].flat(), [1, 1, 1, 2]);
    bench.heard.length = 0;
    await apply(bench, { kind: "move", token: idOf(linked), to: [1, 1], before: [1, 2] });
    same("put back", [seen(bench, linked).y, bench.heard.length], [1, 0]);
  },

  async turns(bench) {
    const order = [bench.copy, bench.linked];
    const combat = await scratchCombat(...order);
    await reported(bench, "turn", () => combat.update({ round: 1, turn: 0 }));
    same("order", snapshot(bench).clock?.order, order.map(idOf));
    await reported(bench, "turn", () => combat.update({ turn: 1 }));
    same("turn", snapshot(bench).clock?.turn, 1);
    await reported(bench, "turn", () => combat.update({ round: 2, turn: 0 }));
    await reported(bench, "turn", async () => combat.combatant?.delete());
    const last = bench.heard.findLast((one) => one.kind === "report");
    same("order, once the acting one is removed", last?.clock?.order, [idOf(bench.linked)]);
    await combat.delete();
    await eventually("the end", () => bench.heard.some(({ kind }) => kind === "combat-ended"));
  },

  clone({ copy }) {
    const actor = actorOf(copy);
    const [name, changed] = [actor.name, `${actor.name} 2`];
    const clone = actor.clone({ name: changed, type: actor.type }, { keepId: true });
    same("the copy's name and the original's", [clone.name, actor.name], [changed, name]);
    same("what effects have changed", typeof actor.overrides, "object");
  },

  async hexes(bench) {
    await bench.scene.update({ grid: { type: CONST.GRID_TYPES.HEXODDR } });
    try {
      same("grid", snapshot(bench).grid.kind, "hex_rows");
      same("hexes under a token", seen(bench, bench.other).cells?.length, 1);
    } finally {
      await bench.scene.update({ grid: { type: CONST.GRID_TYPES.SQUARE } });
    }
  },
};
