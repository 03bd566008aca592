// The hotbar's first page: ten slots that take drops and run macros.

import { Hooks } from "../core/hooks.js";
import { strict, unmodelled } from "../core/strict.js";
import { button, fill } from "./markup.js";

function drawSlot(slot) {
  const macro = game.macros.get(game.user.hotbar[slot]);
  function ondrop(event) {
    event.preventDefault();
    const data = JSON.parse(event.dataTransfer.getData("text/plain"));
    // The slot comes from the element's dataset, so it is a string whatever the types say.
    if (Hooks.call("hotbarDrop", hotbar, data, String(slot))) throw unmodelled("Core's own drops");
  }
  const ondragover = (event) => event.preventDefault();
  const listeners = { ondrop, ondragover, onclick: () => macro?.execute() };
  return button(
    { "data-slot": slot, title: macro?.name, ...listeners },
    macro ? "◎" : String(slot),
  );
}

export const hotbar = strict("ui.hotbar", {
  locked: false,
  async render() {
    fill(
      "#hotbar",
      Array.from({ length: 10 }, (_, index) => drawSlot(index + 1)),
    );
  },
});
