/** The self-check's steps for breaking a door, and for the GM's selection of walls. */

import type { SetWall } from "../../contracts/wire";
import { SceneScale } from "../read/grid";
import { selectedWalls } from "../screen/walls";
import { BLOCKING, setMakeup } from "../storage/walls";
import { drawn, type Probes, same, view } from "./probe";
import { made } from "./scratch";

/** Runs `check` with a door on the scene, and removes the door. */
async function withDoor(scene: Scene, check: (door: WallDocument, id: string) => Promise<void>) {
  const scale = new SceneScale(scene);
  const [from, to] = [scale.pixels([3, 0]), scale.pixels([3, 4])];
  const data: object = { c: [from.x, from.y, to.x, to.y], door: CONST.WALL_DOOR_TYPES.DOOR };
  const walls = await scene.createEmbeddedDocuments("Wall", [data as WallDocument.CreateData]);
  const door = made(walls?.[0], "wall");
  await check(door, door.id ?? "").finally(() => door.delete());
}

export const WALL_PROBES: Probes = {
  walls: ({ scene, snapshot }) =>
    withDoor(scene, async (wall, id) => {
      same("a door", snapshot().walls?.segments, [[3, 0, 3, 4, "solid", { id, door: true }]]);
      await wall.update({ ds: CONST.WALL_DOOR_STATES.OPEN });
      same("an open door", snapshot().doors, { [id]: "open" });
      const rock = { ds: 0, sight: 10, dir: 1, flags: { "wall-height": { bottom: 0, top: 10 } } };
      await wall.update(rock as unknown as WallDocument.UpdateData);
      const [, , , , kind, { open_side, top } = {}] = snapshot().walls?.segments?.[0] ?? [];
      same("terrain, one-way and low", [kind, open_side, top], ["terrain", "right", 10]);
    }),

  breaking: ({ scene, snapshot, apply }) =>
    withDoor(scene, async (door, wall) => {
      const set = (changes: Partial<SetWall>) =>
        apply({ kind: "wall", wall, door: null, wear: null, before: "whole", ...changes });
      const blocking = () => BLOCKING.map((field) => door[field]);
      await setMakeup(scene, [wall], { material: "wood" });
      await set({ door: "locked" });
      const [whole, { walls }] = [blocking(), snapshot()];
      await set({ wear: "broken" });
      same("what a broken door stops", blocking(), [0, 0, 0, 0, 0]);
      same("a broken door", [snapshot().walls, snapshot().wear], [walls, { [wall]: "broken" }]);
      await set({ wear: "whole" });
      same("a mended door", [blocking(), snapshot().doors], [whole, { [wall]: "locked" }]);
    }),

  async wall_tools({ scene }) {
    same("tool", "sidearm-walls" in (ui.controls.controls.walls?.tools ?? {}), true);
    await view(scene);
    const heard = new Set<string>();
    const names = ["controlWall", "sightRefresh"] as const;
    const hooks = names.map((name) => [name, Hooks.on(name, () => void heard.add(name))] as const);
    await withDoor(scene, async (door, id) => {
      const wall = await drawn(door);
      canvas.walls?.activate({ tool: "select" });
      wall.control();
      same("selected", selectedWalls().walls, [{ id, door: true }]);
      canvas.visibility?.restrictVisibility();
      same("hooks", [...heard].sort(), names);
    }).finally(() => {
      for (const [name, hook] of hooks) Hooks.off(name, hook);
      canvas.tokens?.activate();
    });
  },
};
