// A stand-in for the part of Foundry VTT that Sidearm calls. It starts in Foundry's order:
// the packages' code, `init`, the documents, `setup`, the interface, the canvas, `ready`.

import "./game.js";
import "./screen/pointer.js";
import { installSystemStatuses } from "./core/constants.js";
import { Hooks } from "./core/hooks.js";
import { closeKeybindings } from "./core/keybindings.js";
import { loadTranslations } from "./core/localization.js";
import { ask, caughtUp, packages, session, startListening, tell } from "./core/server.js";
import { classes, collectionOf, observers } from "./documents/database.js";
import { animations } from "./documents/rolls.js";
import { refreshBoard } from "./screen/board.js";
import { fill, html } from "./screen/markup.js";
import { drawNavigation, drawSettings, toasts } from "./screen/panels.js";
import { refreshSheets } from "./screen/sheets.js";

function loadStyle(href) {
  return new Promise((resolve) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload: resolve }));
  });
}

async function loadPackages() {
  for (const { folder, esmodules = [], styles = [] } of packages) {
    await Promise.all(styles.map((path) => loadStyle(`${folder}/${path}`)));
    for (const path of esmodules) await import(`${folder}/${path}`);
  }
}

function loadDocuments(...types) {
  for (const type of types) {
    for (const data of session.documents[type]) {
      collectionOf(type, null).set(data._id, new classes[type](data));
    }
  }
}

function drawSidebar() {
  drawNavigation();
  ui.combat.render();
}

function follow(doc) {
  if (doc === game.user) ui.hotbar.render();
  if (doc.documentName === "ChatMessage") ui.chat.updateMessage(doc);
  else refreshBoard();
  refreshSheets();
  if (["Scene", "Combat", "Combatant"].includes(doc.documentName)) drawSidebar();
}

document.body.classList.add(`theme-${session.theme}`);
fill("#standin-label", `Test stand-in for Foundry v${session.generation}, not Foundry itself`);

Hooks.once("init", installSystemStatuses);
// For tests, which wait until an outcome has been written in full.
const landed = [];
Hooks.on("sidearm.afterOutcome", ({ id }) => {
  landed.push(id);
  tell("landed", { outcome: id });
});
await loadPackages();
loadDocuments("Setting");
Hooks.callAll("init");
closeKeybindings();
await loadTranslations();
Hooks.callAll("i18nInit");
loadDocuments("User", "Actor", "Scene", "Combat", "ChatMessage", "Macro");
Hooks.callAll("setup");

observers.push(follow);
Hooks.on("canvasReady", drawSidebar);
Hooks.on("userConnected", () => ui.players.render());
await Promise.all([ui.controls.render(), ui.players.render(), ui.chat.render()]);
await ui.hotbar.render();
drawSettings();
await canvas.draw(game.scenes.active ?? null);

game.ready = true;
startListening();
Hooks.callAll("ready");
globalThis.standin = { toasts, animations, landed, ask, caughtUp, readyAt: performance.now() };
