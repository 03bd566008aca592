/** The controls for setting a fight up: its title, and adding, changing and removing tokens. */

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { sizeOf } from "../../contracts/free-squares";
import { STOCK } from "../../contracts/gear";
import { IN_COVER, storedTactics, TACTICS } from "../../contracts/sheets";
import { stored } from "../../contracts/stored-value";
import type { Token } from "../../contracts/wire";
import { entryOptions, formList, select, submitted } from "../../ui";
import type { RangeContext } from "../context";
import * as byHand from "../game/setting-up";

const BLANK = { id: "token", sheet: { hp: 10 }, weapons: [] };
const SIDES = ["theirs", "ours"] as const;
const HIGHEST = 10_000;

export class Planner {
  /** The latest token to be removed, which can be put back. */
  #removed: Token | null = null;

  constructor(private readonly page: RangeContext) {}

  view() {
    const { game, client, words } = this.page;
    const token = game.token(game.selected);
    const rename = ({ target }: { target: HTMLInputElement }) => {
      game.typedTitle = target.value.trim();
      game.arrange();
    };
    const title = html`<label>${words.t("plan.fight_title")}
      <input name="title" maxlength="200" .value=${stored(game.title(words.language))} @change=${rename} />
    </label>`;
    return html`<details class="planner" open>
      <summary>${words.t("plan.title")}</summary>
      ${token ? this.#selected(token) : nothing}
      ${keyed(client.world().catalog?.id, this.#adding())}
      ${keyed(game.encounter, title)}
    </details>`;
  }

  #selected(token: Token) {
    const [game, { t }, removed] = [this.page.game, this.page.words, this.#removed];
    const name = token.name || token.id;
    const covered = token.statuses?.includes(IN_COVER) ?? false;
    const edit = (changes: (input: HTMLInputElement) => Partial<Token>) => (event: Event) => {
      const input = event.target as HTMLInputElement;
      if (input.reportValidity()) byHand.edit(game, token, changes(input));
    };
    const remove = () => {
      this.#removed = token;
      void byHand.remove(game, token);
    };
    const restore = () => {
      this.#removed = null;
      if (removed) byHand.add(game, removed);
    };
    // The second click of a double click would remove whoever is selected next.
    const once = (act: () => void) => (event: MouseEvent) => event.detail < 2 && act();
    const reorder = (way: "earlier" | "later", sign: string, places: -1 | 1) =>
      html`<button name=${way} aria-label=${t(`plan.${way}`)} title=${t(`plan.${way}`)}
        @click=${() => byHand.reorder(game, token, places)}>${sign}</button>`;
    const boxes = html`<input name="token-name" aria-label=${t("plan.name")} title=${t("plan.name")} required
        maxlength="60" .value=${stored(name)}
        @change=${edit(({ value }) => ({ name: value.trim() || name, number: null }))} />
      <label>${t("plan.elevation")}
        <input name="elevation" type="number" step="any" required min=${-HIGHEST} max=${HIGHEST}
          .value=${stored(String(token.elevation ?? 0))}
          @change=${edit(({ valueAsNumber }) => ({ elevation: valueAsNumber }))} />
      </label>`;
    return html`<div role="group" aria-label=${name}>
      ${keyed(token, boxes)}
      <button name="cover" aria-pressed=${covered} @click=${() => byHand.markCover(game, token, !covered)}>${t("plan.cover")}</button>
      ${this.#conduct(token)}
      ${reorder("earlier", "◀", -1)}${reorder("later", "▶", 1)}
      <button name="copy" @click=${() => byHand.copy(game, token)}>${t("plan.copy")}</button>
      <button name="remove" ?disabled=${game.tokens.length < 2} @click=${once(remove)}>${t("plan.remove")}</button>
      ${removed ? html`<button name="restore" @click=${restore}>${t("plan.restore", { name: removed.name || removed.id })}</button>` : nothing}
    </div>`;
  }

  /** Draws how the token plays when Sidearm plays it. */
  #conduct(token: Token) {
    const { game, ui } = this.page;
    const say = (key: string) => ui.say({ key: `sidearm.ui.${key}`, values: {} });
    const options = TACTICS.map((value) => ({ value, label: say(`rehearsal.tactics.${value}`) }));
    const choose = (chosen: string) => byHand.edit(game, token, { tactics: storedTactics(chosen) });
    return html`${select({ name: "token-tactics", label: say("roster.tactics") }, options, token.tactics ?? "careful", choose)}
      <button name="flees" title=${say("roster.flees")} aria-pressed=${token.flees ?? false}
        @click=${() => byHand.edit(game, token, { flees: !token.flees })}>${say("roster.flees_short")}</button>`;
  }

  #adding() {
    const { game, client, words } = this.page;
    const { t, say } = words;
    const foes = client.world().catalog?.foes ?? [];
    const add = submitted((chosen) => {
      const foe = foes.find(({ id }) => id === chosen("kind"));
      const { id, sheet, weapons } = structuredClone(foe ?? BLANK);
      const name = foe ? say(foe.label) : t("plan.blank");
      const { tactics = null, flees = false, spare = {} } = foe ?? {};
      const stock = Object.entries(spare).map(([weapon, count]) => [STOCK + weapon, count]);
      Object.assign(sheet, Object.fromEntries(stock));
      const token = { id, name, sheet, weapons, tactics, flees, ...sizeOf(foe?.span) };
      byHand.recruit(game, token, chosen("side") === "ours");
    });
    const kinds = [...entryOptions(words, foes), { value: "", label: t("plan.blank") }];
    const sides = SIDES.map((value) => ({ value, label: t(`side.${value}`) }));
    return html`<form @submit=${add}>
      ${formList("kind", t("plan.kind"), kinds)} ${formList("side", t("plan.side"), sides)}
      <button name="add">${t("plan.add")}</button>
    </form>`;
  }
}
