// The chat log.

import { Hooks } from "../core/hooks.js";
import { strict, unmodelled } from "../core/strict.js";
import { html } from "./markup.js";

const log = document.querySelector(".chat-log");
const ENRICHED = /(\[\[.*?\]\]|@\w+\[[^\]]+\])/;
const entryOf = (message) => log.querySelector(`[data-message-id="${message.id}"]`);

/** Foundry turns `[[…]]` and `@UUID[…]` into links wherever a text node has them, escaped or not. */
function enrich(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter(({ data }) => ENRICHED.test(data))) {
    const link = (text) => html("a", { class: "inline-roll" }, text.replace(/[[\]@]|\/r /g, ""));
    node.replaceWith(...node.data.split(ENRICHED).map((text, i) => (i % 2 ? link(text) : text)));
  }
}

function draw(message) {
  const content = html("div", { class: "message-content" });
  if (message.isContentVisible) {
    content.innerHTML = message.content;
    enrich(content);
  } else {
    const placeholders = message.rolls.map(() => html("div", { class: "dice-roll" }, "???"));
    content.append(`${message.author.name} privately rolled some dice`, ...placeholders);
  }
  const sender = message.isContentVisible ? message.alias : message.author.name;
  const entry = html(
    "li",
    {
      class: `chat-message message${message.whisper.length ? " whisper" : ""}`,
      "data-message-id": message.id,
    },
    html("header", { class: "message-header" }, html("h4", { class: "message-sender" }, sender)),
    content,
  );
  Hooks.callAll("renderChatMessageHTML", message, entry, {});
  return entry;
}

export const chat = strict("ui.chat", {
  element: document.getElementById("chat"),
  async updateMessage(message) {
    const old = entryOf(message);
    if (!message.visible || !game.messages.has(message.id)) old?.remove();
    else if (old) old.replaceWith(draw(message));
    else {
      log.append(draw(message));
      chat.scrollBottom();
    }
  },
  /** Only what a module takes for itself, by returning false from the hook. */
  async processMessage(message) {
    if (!Hooks.call("chatMessage", chat, message.trim(), { user: game.user.id })) return;
    throw unmodelled("Core's own chat commands");
  },
  async scrollBottom() {
    log.scrollTop = log.scrollHeight;
  },
  async render() {
    for (const message of game.messages) chat.updateMessage(message);
  },
});
