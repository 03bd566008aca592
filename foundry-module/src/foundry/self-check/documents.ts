/** The self-check's steps that read and write documents, on a scene that is not being viewed. */

import type { Point } from "../../contracts/geometry";
import type { CardRoll, Shape } from "../../contracts/wire";
import { diceSoNice, toRoll } from "../chat/rolls";
import { isV14 } from "../compat";
import { whileListening } from "../listening";
import { areaDocument } from "../outcomes/areas";
import { type Movement, scratchEvents } from "../read/events";
import { SceneScale } from "../read/grid";
import { numbersOn, storeNumbers } from "../screen/token-names";
import { nextTurn } from "../screen/ui-host";
import { lowerVehicles } from "../screen/vehicles";
import { setValues } from "../sheets/sheets";
import { keptNumbers } from "../storage/flags";
import { valueAt } from "../storage/paths";
import { hostMap } from "../systems/maps";
import { type Bench, eventually, type Probes, same } from "./probe";
import { actorOf, idOf, made, scratchCombat } from "./scratch";

/** Does something, and returns the action that was reported for it. */
async function reported(verb: string, act: () => Promise<unknown>) {
  scratchEvents.length = 0;
  await act();
  const actions = () => scratchEvents.flatMap((one) => (one.kind === "report" ? one.action : []));
  return eventually(`a "${verb}" report`, () => actions().find((action) => action.do === verb));
}

async function area({ scene, copy, seen, apply }: Bench, kind: Shape["kind"]): Promise<void> {
  const name = foundry.utils.randomID();
  const place = (shape: Shape | null) => apply({ kind: "area", area: name, shape, live: true });
  const lying = { elevation: 5, slope: 0, levels: [seen(copy).level ?? null] };
  const sizes = { size: 3, direction: 30, width: 1, angle: 60 };
  const shape: Shape = { kind, origin: [3.5, 3.5], ...sizes, ...lying };
  const stored = () => JSON.stringify(areaDocument(scene, name)?.toObject());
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

const fact = (token: string | null, key: string, value: string | null) =>
  ({ kind: "fact", token, key, value, before: null, label: null }) as const;

const ROLLS: CardRoll[] = [
  { sides: 6, faces: [2, 5], counted: [false, true], tally: "sum", bonus: 3, total: 8 },
  { sides: 6, faces: [1, 6], counted: [false, true], tally: "count", bonus: 0, total: 1 },
];

export const DOCUMENT_PROBES: Probes = {
  grid({ copy, linked, actor: original, snapshot, seen }) {
    const { kind, distance, unit } = snapshot().grid;
    same("grid", [kind, distance, unit], ["square", 5, "ft"]);
    const { x, y, width, height, actor } = seen(copy);
    same("an unlinked token", [x, y, width, height, actor], [5, 1, 1, 1, null]);
    same("a linked token's actor", seen(linked).actor, original.id);
  },

  async facts({ scene, actor, copy, linked, other, snapshot, seen, apply }) {
    const keyOf = (token: string | null) => `check:${token}.a`;
    const holders = [null, idOf(copy), idOf(linked)];
    for (const value of ["1:{}", null]) {
      const wanted = (token: string | null) => (value ? { [keyOf(token)]: value } : {});
      await apply(...holders.map((token) => fact(token, keyOf(token), value)));
      const found = [snapshot(), seen(copy), seen(linked)].map(({ facts }) => facts);
      same("on the scene, an unlinked token and a linked one", found, holders.map(wanted));
      same("on another copy", seen(other).facts, {});
    }
    await apply(fact(actor.uuid, keyOf(actor.uuid), "1:{}"));
    same("on an actor, with no token named", seen(linked).facts, { [keyOf(actor.uuid)]: "1:{}" });
    await storeNumbers(scene);
    same("the tokens' numbers", [...keptNumbers(scene)], [...numbersOn(scene, false)]);
  },

  async statuses({ copy, seen, apply, catalog }) {
    for (const { id: status } of catalog().statuses) {
      for (const active of [true, false]) {
        await apply({ kind: "status", token: idOf(copy), status, active });
        // Some game systems sweep away foreign effects whenever the actor is updated.
        await setValues({ actor: actorOf(copy), token: copy }, { check: `${active}` });
        same(status, seen(copy).statuses?.includes(status), active);
      }
    }
  },

  async together({ linked, copy, other, seen, apply, catalog }) {
    const tokens = [linked, copy, other];
    const status = made(catalog().statuses[0], "status").id;
    const key = "check:together";
    for (const value of ["1:{}", null]) {
      const effects = tokens
        .map(idOf)
        .flatMap((token) => [
          fact(token, key, value),
          { kind: "status", token, status, active: !!value } as const,
        ]);
      // An unlinked token would inherit the linked one's status.
      await apply(...effects.filter((one) => one.kind === "fact" || one.token !== linked.id));
      const facts = tokens.map((token) => seen(token).facts?.[key] ?? null);
      same("three actors written at once", facts, [value, value, value]);
      const shown = [copy, other].map((token) => seen(token).statuses?.includes(status));
      same("two statuses set at once", shown, [!!value, !!value]);
    }
  },

  async areas(bench) {
    for (const kind of ["circle", "cone", "line", "square"] as const) await area(bench, kind);
  },

  /** Rebuilds two rolls. It posts no message with them, since every player would see it. */
  dice() {
    const rolls = ROLLS.map((roll) => Roll.fromJSON(JSON.stringify(toRoll(roll))));
    const found = rolls.flatMap(({ total, dice }) => [total, dice[0]?.results[1]?.result]);
    same("totals and faces", found, [8, 5, 1, 6]);
    const shows = typeof diceSoNice()?.showForRoll;
    if (diceSoNice()) same("Dice So Nice's call for private dice", shows, "function");
  },

  async outside({ copy, seen, catalog }) {
    catalog();
    const subject = { actor: actorOf(copy), token: copy };
    await setValues(subject, { hp: 1 });
    const before = seen(copy).sheet.hp;
    const hp = before === 1 ? 0 : 1;
    let stamp: unknown;
    const note = (_actor: Actor, _changes: object, options: object) => {
      stamp = valueAt(options, "modifiedTime");
    };
    const wound = () => whileListening("updateActor", note, () => setValues(subject, { hp }));
    same("reported", (await reported("changed", wound)).options, { hp_before: before });
    same("hit points", seen(copy).sheet.hp, hp);
    same("the update's modifiedTime", typeof stamp, "number");
    if (!hostMap().damageHook) return;
    // Of the systems that Sidearm knows, only dnd5e has that hook, and this method calls it.
    const struck = actorOf(copy) as Actor & { applyDamage(amount: number): Promise<unknown> };
    const { options } = await reported("changed", () => struck.applyDamage(1000));
    same("damage beyond the last hit point is reported", Number(options?.overkill) > 0, true);
  },

  async moves({ scene, linked, seen, apply }) {
    const scale = new SceneScale(scene);
    const walk = () => linked.move(scale.pixels([1, 2]));
    const path = (await reported("move", walk)).options?.path as unknown[];
    same("displacing teleports", CONFIG.Token.movement.actions.displace?.teleport, true);
    same("path", [path[0], path.at(-1)].flat(), [1, 1, 1, 2]);
    scratchEvents.length = 0;
    const move = { kind: "move", token: idOf(linked) } as const;
    const corners: Point[] = [];
    const note = ({ id }: TokenDocument, { passed }: Movement) => {
      if (id === linked.id) corners.push(...passed.waypoints.map((one) => scale.squares(one)));
    };
    await whileListening("moveToken", note, () =>
      apply({ ...move, to: [2, 3], before: [1, 2], via: [[2, 2]] }),
    );
    same("it walks round a corner", corners.map(String).includes("2,2"), true);
    same("no move is left to stop", linked.stopMovement(), false);
    await apply({ ...move, to: [1, 1], before: [2, 3], via: null });
    same("put back", [seen(linked).y, scratchEvents.length], [1, 0]);
  },

  async riders({ scene, other, linked, apply, catalog }) {
    if (!catalog().sheet.some(({ key }) => key === "shelter")) return;
    const subject = { actor: actorOf(other), token: other };
    const ride = (value: string | null) => fact(null, `inside:${linked.id}:`, value);
    const jump = (to: Point) =>
      other.move({ ...new SceneScale(scene).pixels(to), action: "displace" });
    await setValues(subject, { shelter: "cover" });
    await apply(ride("1:{}"));
    const { placed, path } = (await reported("move", () => jump([6, 3]))).options ?? {};
    same("a vehicle that is put elsewhere", [placed, path].flat(2), [true, 5, 3, 6, 3]);
    await lowerVehicles(scene);
    same("it lies under its riders", other.sort, -1);
    await apply(ride(null));
    await setValues(subject, { shelter: null });
    await jump([5, 3]);
  },

  async turns({ sceneId, copy, linked, snapshot }) {
    const order = [copy, linked];
    const combat = await scratchCombat(...order);
    await reported("turn", () => combat.update({ round: 1, turn: 0 }));
    same("order", snapshot().clock?.order, order.map(idOf));
    await reported("turn", async () => {
      await nextTurn(sceneId);
      same("turn", snapshot().clock?.turn, 1);
    });
    await reported("turn", () => combat.update({ round: 2, turn: 0 }));
    await reported("turn", async () => combat.combatant?.delete());
    const last = scratchEvents.findLast((one) => one.kind === "report");
    same("order, once the acting one is removed", last?.clock?.order, [idOf(linked)]);
    await combat.delete();
    await eventually("the end", () => scratchEvents.some(({ kind }) => kind === "combat-ended"));
  },

  clone({ copy }) {
    const actor = actorOf(copy);
    const [name, changed] = [actor.name, `${actor.name} 2`];
    const clone = actor.clone({ name: changed, type: actor.type }, { keepId: true });
    same("the copy's name and the original's", [clone.name, actor.name], [changed, name]);
    same("what effects have changed", typeof actor.overrides, "object");
  },

  async hexes({ scene, other, snapshot, seen }) {
    await scene.update({ grid: { type: CONST.GRID_TYPES.HEXODDR } });
    try {
      same("grid", snapshot().grid.kind, "hex_rows");
      same("hexes under a token", seen(other).cells?.length, 1);
    } finally {
      await scene.update({ grid: { type: CONST.GRID_TYPES.SQUARE } });
    }
  },
};
