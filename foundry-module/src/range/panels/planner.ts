/** The row of controls for setting a fight up: adding, copying, changing and removing tokens. */

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Catalog, Token } from "../../contracts/wire";
import { type Game, IN_COVER } from "../game/game";
import type { RangeWords } from "../i18n";

const BLANK = { sheet: { hp: 10 }, weapons: [] };
const HIGHEST = 10_000;

export class Planner {
  /** The latest token to be removed, which can be put back. */
  #removed: Token | null = null;

  constructor(private readonly game: Game) {}

  forget(): void {
    this.#removed = null;
  }

  view(words: RangeWords, catalog: Catalog | null) {
    const token = this.game.token(this.game.selected);
    return html`<section class="planner" aria-label=${words.t("plan.title")}>
      ${token ? this.#selected(words, token) : nothing}${keyed(catalog?.id, this.#adding(words, catalog))}
    </section>`;
  }

  #selected({ t }: RangeWords, token: Token) {
    const [game, removed] = [this.game, this.#removed];
    const name = token.name || token.id;
    const covered = token.statuses?.includes(IN_COVER) ?? false;
    const edit = (changes: (input: HTMLInputElement) => Partial<Token>) => (event: Event) => {
      const input = event.target as HTMLInputElement;
      if (input.reportValidity()) game.edit(token, changes(input));
    };
    const remove = () => {
      this.#removed = token;
      game.remove(token);
    };
    const restore = () => {
      this.#removed = null;
      if (removed) game.add(removed);
    };
    // The second click of a double click would remove whoever is selected next.
    const once = (act: () => void) => (event: MouseEvent) => event.detail < 2 && act();
    const boxes = html`<input name="token-name" aria-label=${t("plan.name")} title=${t("plan.name")} required
        maxlength="60" .value=${name}
        @change=${edit(({ value }) => ({ name: value.trim() || name }))} />
      <label>${t("plan.elevation")}
        <input name="elevation" type="number" step="any" required min=${-HIGHEST} max=${HIGHEST}
          .value=${String(token.elevation ?? 0)}
          @change=${edit(({ valueAsNumber }) => ({ elevation: valueAsNumber }))} />
      </label>`;
    return html`<div role="group" aria-label=${name}>
      ${keyed(token, boxes)}
      <button name="cover" aria-pressed=${covered} @click=${() => game.markCover(token, !covered)}>${t("plan.cover")}</button>
      <button name="copy" @click=${() => game.copy(token)}>${t("plan.copy")}</button>
      <button name="remove" ?disabled=${game.tokens.length < 2} @click=${once(remove)}>${t("plan.remove")}</button>
      ${removed ? html`<button name="restore" @click=${restore}>${t("plan.restore", { name: removed.name || removed.id })}</button>` : nothing}
    </div>`;
  }

  #adding({ t, say }: RangeWords, catalog: Catalog | null) {
    const foes = catalog?.foes ?? [];
    const add = (event: SubmitEvent) => {
      event.preventDefault();
      const chosen = new FormData(event.target as HTMLFormElement);
      const foe = foes.find(({ id }) => id === chosen.get("kind"));
      const { sheet, weapons } = structuredClone(foe ?? BLANK);
      const name = foe ? say(foe.label) : t("plan.blank");
      this.game.recruit(
        { id: foe?.id ?? "token", name, sheet, weapons },
        chosen.get("side") === "ours",
      );
    };
    return html`<form @submit=${add}>
      <select name="kind" aria-label=${t("plan.kind")}>
        ${foes.map(({ id, label }) => html`<option value=${id}>${say(label)}</option>`)}
        <option value="">${t("plan.blank")}</option>
      </select>
      <select name="side" aria-label=${t("plan.side")}>
        <option value="theirs">${t("side.theirs")}</option>
        <option value="ours">${t("side.ours")}</option>
      </select>
      <button name="add">${t("plan.add")}</button>
    </form>`;
  }
}
