// The mouse on the board: click selects, right-click opens the HUD, a double click the sheet,
// T targets what is under the pointer, dragging moves, and clicking a door opens or shuts it.

import { Hooks } from "../core/hooks.js";
import { keybindings } from "../core/keybindings.js";
import { strict } from "../core/strict.js";
import { instances } from "./application.js";
import { canvas } from "./board.js";
import { activeLayer, selectWallAt } from "./walls.js";

const board = canvas.app.view;
const pointOf = (event) =>
  canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY });
let grabbed = null;

function tokenAt({ x, y }) {
  const stacked = canvas.tokens.placeables.toSorted((a, b) => a.document.sort - b.document.sort);
  return stacked.findLast(
    (t) => t.visible && x >= t.x && x < t.x + t.w && y >= t.y && y < t.y + t.h,
  );
}

function doorAt({ x, y }) {
  const near = ([x1, y1, x2, y2]) => Math.hypot((x1 + x2) / 2 - x, (y1 + y2) / 2 - y) < 20;
  return game.user.isGM ? canvas.scene.walls.find((wall) => wall.door && near(wall.c)) : undefined;
}

function on(type, handler) {
  board.addEventListener(type, (event) => {
    if (!canvas.ready) return;
    const point = pointOf(event);
    handler(event, point, tokenAt(point));
    const { button, clientX, clientY, shiftKey } = event;
    const details = { button, clientX, clientY, shiftKey, getLocalPosition: () => point };
    canvas.stage.emit(type, strict("a PIXI event", details));
  });
}

on("pointermove", (_event, point, token = null) => {
  canvas.mousePosition = point;
  const left = canvas.tokens.hover;
  if (token === left) return;
  canvas.tokens.hover = token;
  if (left) Hooks.callAll("hoverToken", left, false);
  if (token) Hooks.callAll("hoverToken", token, true);
});

on("pointerdown", (event, point, token) => {
  if (activeLayer === "walls") return selectWallAt(point, event.shiftKey);
  if (event.button === 2 && token?.control({ releaseOthers: !token.controlled })) {
    canvas.tokens.hud.bind(token);
  }
  if (event.button !== 0) return;
  canvas.tokens.hud.close();
  const door = doorAt(point);
  if (door) door.update({ ds: door.ds === 1 ? 0 : 1 });
  else if (token?.control({ releaseOthers: !event.shiftKey })) grabbed = { token, point };
});

on("pointerup", (_event, point) => {
  if (!grabbed) return;
  const { token, point: start } = grabbed;
  grabbed = null;
  const { size } = canvas.dimensions;
  const [dx, dy] = ["x", "y"].map((axis) => Math.round((point[axis] - start[axis]) / size) * size);
  if (dx || dy) token.document.move({ x: token.x + dx, y: token.y + dy }, { method: "dragging" });
});

on("dblclick", (_event, _point, token) => token?.isOwner && token.actor?.sheet.render(true));
// As in Foundry, only JSON with a `type` counts, and it is given the canvas's coordinates.
board.addEventListener("dragover", (event) => event.preventDefault());
board.addEventListener("drop", (event) => {
  event.preventDefault();
  const text = event.dataTransfer.getData("text/plain");
  const data = text.startsWith("{") ? JSON.parse(text) : {};
  if (data.type) Hooks.call("dropCanvasData", canvas, { ...data, ...pointOf(event) }, event);
});
board.addEventListener("contextmenu", (event) => event.preventDefault());

keybindings.register("core", "target", {
  editable: [{ key: "KeyT" }, { key: "KeyT", modifiers: ["Shift"] }],
  onDown({ isShift }) {
    const token = canvas.tokens.hover;
    token?.setTarget(!token.isTargeted, { releaseOthers: !isShift });
    return token !== null;
  },
});

keybindings.register("core", "dismiss", {
  uneditable: [{ key: "Escape" }],
  onDown() {
    for (const app of instances.values())
      if (app.options.window.frame) app.close({ closeKey: true });
    canvas.tokens.hud.close();
    return true;
  },
});
