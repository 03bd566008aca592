/** Where Sidearm shows in Foundry's own interface. */

import type { Ui } from "../../ui";
import { postedCard } from "../chat/cards";
import { postedRecap, postRecaps } from "../chat/recap";
import { isVehicleToken } from "../read/riders";
import { openSelfCheck } from "../self-check/window";
import { sheetOf } from "../sheets/sheets";
import { canMarkCover, isInCover, markCover } from "../systems/cover-mark";
import { registerAnimatorSetting } from "./animators";
import { watchForEffects } from "./effects";
import { menuOpening } from "./frames";
import { localize } from "./i18n";
import { type Running, running } from "./running";
import { keepNumbers, numberTheTracker } from "./token-names";
import { showWallDamage } from "./walls";

const GUN = "fa-solid fa-gun";
const SHEET = "fa-solid fa-clipboard-list";

function hudButton(name: string, icon: string, onClick: () => void, label = localize(name)) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "control-icon";
  button.ariaLabel = label;
  Object.assign(button.dataset, { sidearm: name, tooltipText: label });
  button.innerHTML = `<i class="${icon}" inert></i>`;
  button.addEventListener("click", onClick);
  return button;
}

function coverButton(actor: Actor): HTMLElement {
  const show = () => {
    button.ariaPressed = String(button.classList.toggle("active", isInCover(actor)));
  };
  const toggle = () => void markCover(actor, !isInCover(actor)).finally(show);
  const button = hudButton("cover", "fa-solid fa-shield-halved", toggle);
  show();
  return button;
}

/** Adds a button for each vehicle that the token can get into, or out of. */
async function addRidingButtons(windows: Ui, token: TokenDocument, column: Element): Promise<void> {
  const scene = token.parent;
  if (!scene?.tokens.some(isVehicleToken)) return;
  for (const { verb, label, take } of await windows.ridingOffers(scene.id ?? "", token.id ?? "")) {
    const icon = `fa-solid fa-right-${verb === "enter" ? "to" : "from"}-bracket`;
    const press = () => {
      canvas.tokens?.hud?.close();
      void take();
    };
    column.append(hudButton(verb, icon, press, label));
  }
}

function addHudButtons(): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object?.document;
    const windows = running?.windows;
    if (!windows || !token?.actor) return;
    // With no tokens named, a GM's whole selection fires as a mob.
    const who = game.user.isGM && hud.object?.controlled ? {} : { tokens: [token.id ?? ""] };
    const fire = hudButton("fire", GUN, () => windows.openFire(who));
    const sheet = hudButton("sheet", SHEET, () => windows.openSheet(token.uuid));
    element.querySelector(".col.right")?.append(fire);
    const left = element.querySelector(".col.left");
    left?.append(sheet);
    if (left) void addRidingButtons(windows, token, left);
    if (canMarkCover()) element.querySelector(".col.right")?.append(coverButton(token.actor));
  });
}

/** Adds the gun sheet's button to actor sheets, whose two generations each have their own hook. */
function addSheetButtons(): void {
  const look = { label: "sidearm.foundry.sheet", icon: GUN };
  const opener = (actor: Actor) => () => running?.windows.openSheet(sheetOf(actor));
  const offered = (actor: Actor) => actor.isOwner && !actor.pack;
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (offered(actor))
      buttons.unshift({ ...look, class: "sidearm-sheet", onclick: opener(actor) });
  });
  Hooks.on("getHeaderControlsActorSheetV2", ({ actor }, controls) => {
    const control = { ...look, action: "sidearm-sheet", onClick: opener(actor) };
    if (offered(actor)) (controls as unknown as object[]).push(control);
  });
}

function paintLight(): void {
  const tool = document.querySelector<HTMLElement>('[data-tool="sidearm-table"]');
  if (tool) tool.dataset.sidearmState = running?.client.status().state ?? "connecting";
}

function addTools(): void {
  Hooks.on("getSceneControlButtons", (controls) => {
    const add = (name: string, icon: string, open: (windows: Ui) => void, layer = "tokens") => {
      const tools = controls[layer]?.tools;
      if (!tools) return;
      tools[`sidearm-${name}`] = {
        name: `sidearm-${name}`,
        title: `sidearm.foundry.${name}`,
        icon,
        order: Object.keys(tools).length + 100,
        button: true,
        onChange: () => void (running && open(running.windows)),
      };
    };
    add("fire", GUN, (windows) => windows.openFire());
    if (game.user.isGM) {
      add("roster", "fa-solid fa-table-list", (windows) => windows.openRoster());
      add("rehearse", "fa-solid fa-scale-balanced", (windows) => windows.openRehearsal());
      add("walls", "fa-solid fa-hammer", (windows) => windows.openWalls(), "walls");
    }
    add("table", "fa-solid fa-plug", (windows) => windows.openSettings());
  });
  Hooks.on("renderSceneControls", paintLight);
}

function addMenus(): void {
  const menu = (key: string, icon: string, restricted: boolean, open: (running: Running) => void) =>
    game.settings.registerMenu("sidearm", key, {
      name: `sidearm.foundry.menu.${key}.name`,
      label: `sidearm.foundry.menu.${key}.label`,
      hint: `sidearm.foundry.menu.${key}.hint`,
      icon,
      restricted,
      type: menuOpening(() => running && open(running)),
    });
  menu("setup", GUN, false, ({ windows }) => windows.openSettings());
  menu("selfCheck", "fa-solid fa-stethoscope", true, openSelfCheck);
}

function mountCard(windows: Ui, message: ChatMessage, element: Element): void {
  const posted = message.isContentVisible && postedCard(message);
  const content = element.querySelector<HTMLElement>(".message-content");
  if (posted && content) windows.mountCard(content, posted);
  const recap = message.isContentVisible && postedRecap(message);
  if (recap && content) windows.mountRecap(content, recap);
}

/** The chat log is drawn before Sidearm starts. */
const earlyCards: Array<[ChatMessage, HTMLElement]> = [];

function addCards(): void {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    if (running) mountCard(running.windows, message, element);
    else earlyCards.push([message, element]);
  });
}

/** Binds G. With nobody to fire, the key is left to the other modules that bind it. */
function addKey(id: string, name: string, modifiers: string[], use: (windows: Ui) => void): void {
  game.keybindings.register("sidearm", id, {
    name: `sidearm.foundry.${name}`,
    // The types brand the values of Foundry's `MODIFIER_KEYS`.
    editable: [{ key: "KeyG", modifiers: modifiers as never[] }],
    onDown() {
      if (!running || !canvas.tokens?.controlled.some(({ actor }) => actor)) return false;
      use(running.windows);
      return true;
    },
  });
}

/** Adds Sidearm's controls. Call it in `init`: Foundry takes no keybinding later. */
export function registerControls(): void {
  addHudButtons();
  addSheetButtons();
  addTools();
  addMenus();
  addCards();
  registerAnimatorSetting();
  addKey("fire", "fire", [], (windows) => windows.openFire());
  addKey("bar", "bar_key", ["Shift"], (windows) => windows.enterBar());
}

/** Fills in the controls and cards that Foundry drew before Sidearm started. */
export function showControls({ client, windows }: Running): void {
  for (const [message, element] of earlyCards.splice(0)) mountCard(windows, message, element);

  numberTheTracker();
  keepNumbers(client);
  watchForEffects(windows);
  showWallDamage();
  postRecaps(client, windows);

  const bar = Object.assign(document.createElement("div"), { className: "sidearm-bar-dock" });
  document.getElementById("ui-bottom")?.prepend(bar);
  windows.mountBar(bar);
  windows.mountPlans(bar);

  const status = document.createElement("div");
  status.className = "sidearm-dock";
  windows.mountStatus(status);
  const dock = () => void document.getElementById("players")?.prepend(status);
  Hooks.on("renderPlayers", dock);
  dock();

  client.subscribe(({ kind }) => void (kind === "status" && paintLight()));
  paintLight();
}
