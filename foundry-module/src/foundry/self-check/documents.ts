/** The self-check's steps that read and write documents, on a scene that is not being viewed. */

import type { Card, Shape } from "../../contracts/wire";
import { messageOf, postedCard } from "../chat/cards";
import { isV14 } from "../compat";
import { areaDocument } from "../outcomes/areas";
import { SceneScale } from "../read/grid";
import { text } from "../screen/i18n";
import { setValues } from "../sheets/sheets";
import { apply, type Bench, eventually, type Probes, Skipped, same, seen } from "./probe";
import { made, scratchFlags } from "./scratch";

const idOf = (token: TokenDocument): string => token.id ?? "";
const snapshot = ({ table, scene }: Bench) =>
  made(table.snapshot(scene.id ?? "") ?? undefined, "snapshot");

function catalogOf({ table }: Bench) {
  const { catalog } = table.world();
  if (!catalog) throw new Skipped("no ruleset is chosen yet");
  return catalog;
}

/** Does something, and returns the action that was reported for it. */
async function reported(bench: Bench, verb: string, act: () => Promise<unknown>) {
  bench.heard.length = 0;
  await act();
  const actions = () => bench.heard.flatMap((one) => (one.kind === "report" ? one.action : []));
  return eventually(`a "${verb}" report`, () => actions().find((action) => action.do === verb));
}

async function hitPoints(bench: Bench, token: TokenDocument): Promise<void> {
  catalogOf(bench);
  await setValues({ actor: made(token.actor ?? undefined, "token actor"), token }, { hp: 3 });
  const bystander = JSON.stringify([
    seen(bench, bench.other).sheet,
    seen(bench, bench.other).facts,
  ]);
  const key = `check:${token.id}`;
  await apply(bench, {
    effects: [
      { kind: "resource", token: idOf(token), resource: "hp", delta: -1, before: 3 },
      { kind: "fact", token: idOf(token), key, value: "1:{}", before: null, label: null },
    ],
  });
  same("hit points", seen(bench, token).sheet.hp, 2);
  same("facts", seen(bench, token).facts, { [key]: "1:{}" });
  const { sheet, facts } = seen(bench, bench.other);
  if (token.actorLink) same("an unlinked copy's facts", facts, {});
  else same("another copy", JSON.stringify([sheet, facts]), bystander);
}

async function area(bench: Bench, kind: Shape["kind"]): Promise<void> {
  const name = foundry.utils.randomID();
  const place = (shape: Shape | null) =>
    apply(bench, { effects: [{ kind: "area", area: name, shape, live: true }] });
  const lying = { elevation: 5, slope: 0, levels: [seen(bench, bench.copy).level ?? null] };
  const sizes = { size: 3, direction: 30, width: 1, angle: 60 };
  const shape: Shape = { kind, origin: [3.5, 3.5], ...sizes, ...lying };
  const stored = () => JSON.stringify(areaDocument(bench.scene, name)?.toObject());
  await place(shape);
  const first = stored();
  same("placed", !!first, true);
  const { levels, elevation } = JSON.parse(first);
  if (isV14()) same("levels", levels, lying.levels);
  else same("elevation", elevation, lying.elevation);
  await place({ ...shape, origin: [4.5, 3.5] });
  same("moved", stored() !== first, true);
  await place(null);
  same("removed", !stored(), true);
}

const CARD: Card = {
  title: text("check.title"),
  ruled: false,
  attacks: [],
  compact: [],
  lines: [
    { sides: 6, faces: [2, 5], counted: [false, true], tally: "sum" as const, bonus: 3, total: 8 },
    {
      sides: 6,
      faces: [1, 6],
      counted: [false, true],
      tally: "count" as const,
      bonus: 0,
      total: 1,
    },
  ].map((roll) => ({
    kind: "roll",
    rule: "",
    text: text("check.title"),
    value: null,
    roll,
    tone: null,
    private: false,
    attack: null,
    in_row: false,
  })),
};

export const DOCUMENT_PROBES: Probes = {
  "Scene grid and token positions"(bench) {
    const { kind, distance, unit } = snapshot(bench).grid;
    same("grid", [kind, distance, unit], ["square", 5, "ft"]);
    const { x, y, width, height, actor } = seen(bench, bench.copy);
    same("an unlinked token", [x, y, width, height, actor], [5, 1, 1, 1, null]);
    same("a linked token's actor", seen(bench, bench.linked).actor, bench.actor.id);
  },

  async "Walls and doors"(bench) {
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

  "Hit points and facts, unlinked token": (bench) => hitPoints(bench, bench.copy),
  "Hit points and facts, linked token": (bench) => hitPoints(bench, bench.linked),

  async "Scene flags"(bench) {
    for (const value of ["1:{}", null]) {
      const fact = { token: null, key: "check:a.b", value, before: null, label: null };
      await apply(bench, { effects: [{ kind: "fact", ...fact }] });
      same("facts", snapshot(bench).facts, value ? { "check:a.b": value } : {});
    }
  },

  async "Status effects"(bench) {
    const { copy } = bench;
    for (const { id: status } of catalogOf(bench).statuses) {
      for (const active of [true, false]) {
        await apply(bench, { effects: [{ kind: "status", token: idOf(copy), status, active }] });
        // Some game systems sweep away foreign effects whenever the actor is updated.
        await setValues({ actor: copy.actor ?? bench.actor, token: copy }, { check: `${active}` });
        same(status, seen(bench, copy).statuses?.includes(status), active);
      }
    }
  },

  "Area: circle": (bench) => area(bench, "circle"),
  "Area: cone": (bench) => area(bench, "cone"),
  "Area: line": (bench) => area(bench, "line"),
  "Area: square": (bench) => area(bench, "square"),

  async "Chat card, rolls and undo mark"(bench) {
    const outcome = await apply(bench, { card: CARD, gm_card: CARD });
    const message = made(messageOf(outcome), "message with the id it was given");

    const undo = await apply(bench, { gm_card: CARD, undoes: [outcome] });
    same("undone", postedCard(message)?.undone, true);
    same("a GM's card is whispered", !!messageOf(undo)?.whisper.length, true);
    if (game.modules.get("dice-so-nice")?.active) {
      const { dice3d } = game as { dice3d?: { showForRoll?: unknown } };
      same("Dice So Nice's call for private dice", typeof dice3d?.showForRoll, "function");
    }
  },

  async "Outside change to hit points"(bench) {
    catalogOf(bench);
    const subject = { actor: bench.copy.actor ?? bench.actor, token: bench.copy };
    const before = seen(bench, bench.copy).sheet.hp;
    let stamp: unknown;
    const hook = Hooks.on("updateActor", (_actor, _changes, options) => {
      stamp = options.modifiedTime;
    });
    const heal = () => setValues(subject, { hp: 1 }).finally(() => Hooks.off("updateActor", hook));
    same("reported", (await reported(bench, "changed", heal)).options, { hp_before: before });
    same("the update's modifiedTime", typeof stamp, "number");
  },

  async "Token moves"(bench) {
    const { linked, scene } = bench;
    const walk = () => linked.move(new SceneScale(scene).pixels([1, 2]));
    const path = (await reported(bench, "move", walk)).options?.path as unknown[];
    same("displacing teleports", CONFIG.Token.movement.actions.displace?.teleport, true);
    same("path", [path[0], path.at(-1)].flat(), [1, 1, 1, 2]);
    bench.heard.length = 0;
    await apply(bench, {
      effects: [{ kind: "move", token: idOf(linked), to: [1, 1], before: [1, 2] }],
    });
    same("put back", [seen(bench, linked).y, bench.heard.length], [1, 0]);
  },

  async "Combat turns"(bench) {
    const order = [bench.copy, bench.linked];
    const combatants = order.map(({ id, actorId }, place) => ({
      tokenId: id,
      actorId,
      sceneId: bench.scene.id,
      initiative: 20 - place,
    }));
    const data = { scene: bench.scene.id, combatants, ...scratchFlags() };
    const combat = made(await Combat.create(data), "combat");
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

  async "Defeated mark in the tracker"(bench) {
    const { copy, scene } = bench;
    const status = catalogOf(bench).statuses.find(({ down }) => down)?.id;
    if (!status) throw new Skipped("the ruleset has no status for being down");
    await copy.update({ disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
    const combatants = [{ tokenId: copy.id, actorId: copy.actorId, sceneId: scene.id }];
    const data = { scene: scene.id, combatants, ...scratchFlags() };
    const combat = made(await Combat.create(data), "combat");
    try {
      for (const active of [true, false]) {
        await apply(bench, { effects: [{ kind: "status", token: idOf(copy), status, active }] });
        same("defeated", combat.combatants.contents[0]?.defeated, active);
      }
    } finally {
      await combat.delete();
    }
  },

  "Copying an actor, and its Active Effects"({ copy }) {
    const actor = made(copy.actor ?? undefined, "token actor");
    const [name, changed] = [actor.name, `${actor.name} 2`];
    const clone = actor.clone({ name: changed, type: actor.type }, { keepId: true });
    same("the copy's name and the original's", [clone.name, actor.name], [changed, name]);
    same("what effects have changed", typeof actor.overrides, "object");
  },

  async "Hexagonal grid"(bench) {
    await bench.scene.update({ grid: { type: CONST.GRID_TYPES.HEXODDR } });
    try {
      same("grid", snapshot(bench).grid.kind, "hex_rows");
      same("hexes under a token", seen(bench, bench.other).cells?.length, 1);
    } finally {
      await bench.scene.update({ grid: { type: CONST.GRID_TYPES.SQUARE } });
    }
  },
};
