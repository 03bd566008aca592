/** The self-check's steps for the socket and for what is on the screen. */

import { CHANNEL } from "../channel";
import { isV14, viewedFloor } from "../compat";
import { whileListening } from "../listening";
import { centerOf, SceneScale } from "../read/grid";
import { mapView } from "../screen/map-view";
import { showAreas, showLines, showPlan } from "../screen/overlay";
import { pickPoint } from "../screen/picking";
import { setTargets } from "../screen/ui-host";
import { type Bench, drawn, eventually, type Probes, Skipped, same, view } from "./probe";
import { NAME, scratchFlags } from "./scratch";

/** What the v13 types leave out. */
type Hud = { bind(token: Token): Promise<void>; close(): Promise<void> };
type HeaderMenu = { _headerControlButtons(): Iterable<object> };

/** Views the scratch scene. Returns two of its tokens as drawn, and where the second one is. */
async function onCanvas({ scene, sceneId, linked, copy }: Bench) {
  await view(scene);
  const [shooter, target, center] = [await drawn(linked), await drawn(copy), centerOf(copy)];
  return { scene: sceneId, shooter, target, center, point: new SceneScale(scene).squares(center) };
}

export const INTERFACE_PROBES: Probes = {
  /** Sends oneself a message. A server that ignored `recipients` would send it to everyone else. */
  async socket() {
    const check = foundry.utils.randomID();
    let sender: unknown;
    const listener = (envelope: { check?: string } | null, id: unknown) => {
      if (envelope?.check === check) sender = id ?? "nobody";
    };
    game.socket.on(CHANNEL, listener);
    try {
      game.socket.emit(CHANNEL, { check }, { recipients: [game.user.id] });
      same("sender", await eventually("a message to oneself", () => sender), game.user.id);
    } finally {
      game.socket.off(CHANNEL, listener);
    }
  },

  controls() {
    same("tool", "sidearm-fire" in (ui.controls.controls.tokens?.tools ?? {}), true);
    same("status light", !!document.querySelector("#players .sidearm-dock"), true);
    same("key", Array.isArray(game.keybindings.get("sidearm", "fire")), true);
    const { prototype } = foundry.applications.api.ApplicationV2;
    same("raising a window", typeof prototype.bringToFront, "function");
  },

  async action_bar() {
    same("action bar", !!document.querySelector("#ui-bottom .sidearm-bar-dock"), true);
    same("hotbar's lock", typeof ui.hotbar.locked, "boolean");
    const slots = Array.from({ length: 50 }, (_, index) => index + 1);
    const slot = slots.findLast((one) => !game.user.hotbar[one]);
    if (!slot) throw new Skipped("hotbar_full");
    const command = `/sidearm-check ${foundry.utils.randomID()}`;
    let heard = false;
    const hook = Hooks.on("chatMessage", (_log, message) => {
      heard ||= message.includes(command);
      return !message.includes(command);
    });
    const macro = await Macro.create({ name: NAME, type: "chat", command, ...scratchFlags() });
    try {
      await game.user.assignHotbarMacro(macro ?? null, slot);
      same("slot", game.user.hotbar[slot], macro?.id);
      await game.macros.find((one) => one.isAuthor && one.command === command)?.execute();
      await eventually("the macro's command", () => heard);
    } finally {
      Hooks.off("chatMessage", hook);
      await game.user.assignHotbarMacro(null, slot);
      await macro?.delete();
    }
  },

  async sheet_button({ actor: { sheet } }) {
    let offered = false;
    const look = (_: unknown, buttons: object) => {
      offered ||= JSON.stringify(buttons).includes("sidearm-sheet");
    };
    const open = async () => {
      await sheet?.render(true);
      // v14 asks for the header's controls only when their menu is opened.
      if (isV14() && sheet && "_headerControlButtons" in sheet) {
        Array.from((sheet as unknown as HeaderMenu)._headerControlButtons());
      }
      await eventually("the sheet's header", () => offered && sheet?.rendered);
    };
    await whileListening("getActorSheetHeaderButtons", look, () =>
      whileListening("getHeaderControlsActorSheetV2", look, open),
    ).finally(() => sheet?.close());
  },

  async hud(bench) {
    const { shooter, target } = await onCanvas(bench);
    shooter.control();
    setTargets([shooter.id]);
    setTargets([target.id]);
    same("targets", game.user.targets.size, 1);
    same("selected", canvas.tokens?.controlled[0]?.id, shooter.id);
    same("targeted", game.user.targets.first()?.id, target.id);
    const hud = canvas.tokens?.hud as unknown as Hud;
    await hud.bind(shooter);
    await eventually("the HUD's buttons", () => document.querySelector('[data-sidearm="fire"]'));
    await hud.close();
  },

  async picking(bench) {
    const { scene, target, center, point: origin } = await onCanvas(bench);
    const flat = { direction: 0, width: 0, angle: 0, elevation: 0, slope: 0, levels: [] };
    showAreas(scene, [{ kind: "circle", origin, size: 2, ...flat }], [target.id]);
    showAreas(scene, [], []);
    showLines(scene, [{ start: [0, 0], end: origin, obstacle: "wall" }]);
    showLines(scene, []);
    showPlan(scene, { path: [[0, 0], origin], shot: null });
    showPlan(scene, null);
    const picked = pickPoint(scene);
    const { x: clientX, y: clientY } = canvas.clientCoordinatesFromCanvas(center);
    const view = canvas.app?.view as HTMLElement | undefined;
    view?.dispatchEvent(new PointerEvent("pointerdown", { clientX, clientY, bubbles: true }));
    same("picked", await picked, origin);
  },

  async effects(bench) {
    const { scene, target, center, point } = await onCanvas(bench);
    const { corner, scale } = await eventually("the map's place", () => mapView.placement(scene));
    const { x } = canvas.clientCoordinatesFromCanvas(center);
    same("the token's place", Math.abs(corner[0] + point[0] * scale - x) < 1, true);
    same("sight of a token", mapView.seesToken(scene, target.id), true);
    same("sight of a point", typeof canvas.visibility?.testVisibility(center), "boolean");
    same("the floor's elevation", viewedFloor().elevation, 0);
    same("photosensitive mode", typeof mapView.avoidsFlashes(), "boolean");
    same("picture", mapView.portrait(scene, target.id), target.document.texture.src ?? null);
    mapView.mark(scene, target.id);
    mapView.mark(scene, null);
  },
};
