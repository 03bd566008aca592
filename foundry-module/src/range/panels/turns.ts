/** The row above the map: the round, the turn order, and the buttons of a turn. */

import { html, nothing } from "lit-html";
import { clamp } from "../../contracts/geometry";
import type { RangeContext } from "../context";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Draws the row. The order is one stop for the Tab key, and the arrow keys go along it. */
export function turns({ game, ui, words: { t } }: RangeContext) {
  const nameOf = game.namer();
  const ids = new Set([...game.clock.order, ...game.tokens.map(({ id }) => id)]);
  const tokens = [...ids].flatMap((id) => game.token(id) ?? []);
  const step = (event: KeyboardEvent) => {
    const place = tokens.findIndex(({ id }) => id === game.selected);
    const next = tokens[place + (STEPS[event.key] ?? Number.NaN)];
    if (!next) return;
    event.preventDefault();
    game.select(next.id);
    selectedChip()?.focus();
  };
  const start = () => {
    game.start();
    game.changed();
    document.querySelector<HTMLElement>("[name=next]")?.focus();
  };
  return html`<nav class="turns" aria-label=${t("order")}>
    <strong>${game.opening ? t("round", { round: game.clock.round }) : t("setting_up")}</strong>
    <div class="order" role="toolbar" aria-label=${t("order")} @keydown=${step}>
      ${tokens.map(
        (token) => html`<button class="chip ${token.player ? "ours" : "theirs"}" value=${token.id}
          aria-current=${token.id === game.active} aria-pressed=${token.id === game.selected}
          tabindex=${token.id === game.selected ? 0 : -1}
          @click=${() => game.select(token.id)}>${nameOf(token)}</button>`,
      )}
    </div>
    <div class="buttons">
      <button name="sheet" @click=${() => ui.openSheet(game.selected)}>${t("sheet")}</button>
      ${game.opening ? nothing : html`<button name="begin" title=${t("begin_hint")} @click=${start}>${t("begin")}</button>`}
      <button name="next" @click=${() => game.nextTurn()}>${t("next")}</button>
      <button name="fire" class="primary" @click=${() => ui.openFire()}>${t("fire")}</button>
    </div>
  </nav>`;
}

const selectedChip = () => document.querySelector<HTMLElement>(".chip[aria-pressed=true]");

/** Scrolls a long order sideways to the selected token, and leaves the page where it is. */
export function showSelectedChip(): void {
  const chip = selectedChip();
  const row = chip?.parentElement;
  if (!chip || !row) return;
  const least = chip.offsetLeft + chip.offsetWidth - row.clientWidth;
  row.scrollLeft = clamp(row.scrollLeft, least, chip.offsetLeft);
}
