// What surrounds the board: scene controls, players, scenes, the combat tracker, settings, toasts.

import { Hooks } from "../core/hooks.js";
import { onlyKeys, strict } from "../core/strict.js";
import { button, fill, html, icon } from "./markup.js";
import { activate, activeLayer } from "./walls.js";

const TOOL_KEYS = "name title icon order button toggle active visible onChange".split(" ");
const localize = (key) => game.i18n.localize(key);

function drawTool(tool) {
  onlyKeys(`the scene control ${tool.name}`, tool, TOOL_KEYS);
  function onclick(event) {
    if (tool.toggle) tool.active = !tool.active;
    event.currentTarget.ariaPressed = !!tool.active;
    tool.onChange?.(event, tool.toggle ? tool.active : true);
  }
  const label = { "aria-label": localize(tool.title), "aria-pressed": String(!!tool.active) };
  const attributes = { class: "control ui-control tool", "data-tool": tool.name, onclick };
  return html("li", {}, button({ ...attributes, ...label }, icon(tool.icon)));
}

/** A GM's switch between the two layers. */
function drawSwitch() {
  const onclick = () => activate(activeLayer === "walls" ? "tokens" : "walls");
  const label = { "aria-label": "Walls", "aria-pressed": String(activeLayer === "walls") };
  const attributes = { class: "control ui-control layer", "data-control": "walls", onclick };
  return html("li", {}, button({ ...attributes, ...label }, icon("fa-solid fa-block-brick")));
}

export const controls = strict("ui.controls", {
  controls: null,
  element: document.getElementById("scene-controls"),
  /** The hook runs once, and again only on a reset. */
  async render({ reset = false } = {}) {
    if (reset || !this.controls) {
      this.controls = {
        tokens: { name: "tokens", tools: {} },
        walls: { name: "walls", tools: {} },
      };
      Hooks.callAll("getSceneControlButtons", this.controls);
      onlyKeys("the scene controls", this.controls, ["tokens", "walls"]);
    }
    const tools = Object.values(this.controls[activeLayer].tools).filter(
      (t) => t.visible !== false,
    );
    const drawn = tools.sort((a, b) => a.order - b.order).map(drawTool);
    fill("#scene-controls", game.user.isGM ? [...drawn, drawSwitch()] : drawn);
    Hooks.callAll("renderSceneControls", this, this.element, {}, {});
  },
});

export const players = strict("ui.players", {
  element: document.getElementById("players"),
  async render() {
    const row = (user) => html("li", { class: "player" }, user.name + (user.isGM ? " [GM]" : ""));
    const online = game.users.filter((user) => user.active);
    fill("#players", html("div", { id: "players-active" }, html("ol", {}, online.map(row))));
    Hooks.callAll("renderPlayers", this, this.element, {}, {});
  },
});

export const combatTracker = strict("ui.combat", {
  element: document.getElementById("combat"),
  async render() {
    const { combat, user } = game;
    const control = (label, method) =>
      button({ "data-action": method, onclick: () => combat[method]() }, label);
    const row = ({ id, name }) =>
      html(
        "li",
        {
          class: `combatant${id === combat.combatant?.id ? " active" : ""}`,
          "data-combatant-id": id,
        },
        html("div", { class: "token-name" }, html("span", { class: "name" }, name)),
      );
    fill(
      "#combat",
      combat && [
        html("h2", {}, combat.started ? `Round ${combat.round}` : "Not started"),
        html("ol", {}, combat.turns.filter((one) => user.isGM || !one.hidden).map(row)),
        user.isGM && !combat.started && control("Begin", "startCombat"),
        user.isGM && combat.started && control("Back", "previousTurn"),
        combat.started && combat.canUserModify(user, "update") && control("Next turn", "nextTurn"),
        user.isGM && control("End", "delete"),
      ],
    );
    Hooks.callAll("renderCombatTracker", this, this.element, {}, {});
  },
});

export function drawNavigation() {
  const link = (scene) =>
    button({ "aria-pressed": String(scene.isView), onclick: () => scene.view() }, scene.name);
  fill("#scene-navigation", game.user.isGM && game.scenes.size > 1 && game.scenes.map(link));
}

export function drawSettings() {
  const menus = [...game.settings.menus].filter(([, menu]) => game.user.isGM || !menu.restricted);
  const opener = ([key, menu]) =>
    button({ "data-key": key, onclick: () => new menu.type().render(true) }, localize(menu.label));
  fill("#settings", menus.map(opener));
}

/** For tests: every toast that the page has shown. */
export const toasts = [];

export const notifications = strict("ui.notifications", {
  notify(text, type = "info", options = {}) {
    onlyKeys("a notification's options", options, [
      "permanent",
      "localize",
      "format",
      "console",
      "escape",
      "clean",
    ]);
    let message = options.localize ? localize(text) : String(text);
    if (options.format) message = game.i18n.format(text, options.format);
    const element = html("li", { class: `notification ${type}`, onclick: () => element.remove() });
    // A notification is HTML, so whoever shows a name in one must escape it.
    element.innerHTML = message;
    document.getElementById("notifications").append(element);
    toasts.push({ type, text: element.textContent });
    if (!options.permanent) setTimeout(() => element.remove(), 5000);
    return { id: toasts.length, type, message, remove: () => element.remove() };
  },
  info: (text, options) => notifications.notify(text, "info", options),
  success: (text, options) => notifications.notify(text, "success", options),
  warn: (text, options) => notifications.notify(text, "warning", options),
  error: (text, options) => notifications.notify(text, "error", options),
  remove: (notification) => notification.remove(),
});
