/** Charts the odds of the selected token's weapons and modes, by range. */

import { html, nothing, svg } from "lit-html";
import { SidearmError } from "../../contracts/client";
import type { ModeByRange, OddsByRange, Text, Token } from "../../contracts/wire";
import { percent, select } from "../../ui";
import type { RangeContext } from "../context";

const MEASURES = ["mean", "hit", "drop"] as const;
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 382, 8, 118];
const COLORS = ["accent", "ours", "green", "violet", "theirs", "soft"];

type Weapon = OddsByRange & { label: Text };

export class Charts {
  /** The place of the chosen entry in each of the two lists. */
  readonly #chosen = { measure: 0, compared: 0 };
  #weapons: Weapon[] = [];
  #subject = "";
  /** Outdated plots keep their room, but are not shown. */
  #outdated = false;

  constructor(private readonly page: RangeContext) {}

  /** Works the odds out again if anything that they depend on has changed. */
  async refresh(): Promise<void> {
    const { game, client } = this.page;
    const [shooter, target] = [game.token(game.selected), game.token(game.targeted[0])];
    const { settings } = client.world();
    if (!shooter || !target || !settings) return;
    // Where a token stands and what has befallen it make no difference, so they ask for no new odds.
    const unhurt = ({ statuses: _, facts: __, ...token }: Token): Token => {
      return { ...token, x: 0, y: 0, sheet: { ...token.sheet, hp: game.fullHp(token.id) } };
    };
    const square = game.encounter.snapshot.grid.distance;
    const pair = { settings, square, shooter: unhurt(shooter), target: unhurt(target) };
    const subject = JSON.stringify(pair);
    if (subject === this.#subject) return;
    // What is drawn is another pair's, or out of date, and must not pass for this one's.
    this.#outdated = true;
    this.page.draw();
    const ready = client.status().state === "ready";
    this.#subject = ready ? subject : "";
    if (!ready) return;
    const found: Weapon[] = [];
    try {
      for (const weapon of shooter.weapons ?? []) {
        const { label, ...odds } = await client.ask({ type: "get_odds_by_range", ...pair, weapon });
        if (subject !== this.#subject) return;
        if (label) found.push({ label, ...odds });
      }
    } catch (error) {
      if (!(error instanceof SidearmError)) throw error;
      this.#subject = ""; // The status light says why. The next change tries again.
      return;
    }
    // A ruleset need not work out odds, and then there is nothing to chart.
    const charted = found.some(({ modes }) => modes.some(({ odds }) => odds.some(Boolean)));
    this.#weapons = charted ? found : [];
    this.#outdated = false;
    if (this.#chosen.compared >= found.length) this.#chosen.compared = 0;
    this.page.draw();
  }

  view() {
    const { game, words } = this.page;
    const [shooter, target] = [game.token(game.selected), game.token(game.targeted[0])];
    const chosen = this.#weapons[this.#chosen.compared];
    if (!shooter || !chosen) return nothing;
    const names = { shooter: shooter.name ?? "", target: target?.name ?? "" };
    const firsts = this.#weapons.map(({ label, modes }) => ({ label, odds: modes[0]?.odds ?? [] }));
    const measures = MEASURES.map((measure) => words.t(`chart.${measure}`));
    const weapons = this.#weapons.map(({ label }) => words.say(label));
    return html`<section class="charts" ?data-outdated=${this.#outdated || !target}>
      <header>
        <h2>${words.t(target ? "chart.title" : "chart.no_target", names)}</h2>
        <small>${words.t("chart.note")}</small>
        ${this.#select("measure", words.t("chart.measure"), measures)}
      </header>
      <figure data-chart="weapons">
        <figcaption>${words.t("chart.weapons")}</figcaption>${this.#plot(chosen.meters, firsts)}
      </figure>
      <figure data-chart="modes">
        <figcaption><label>${words.t("chart.modes")}
          ${this.#select("compared", words.t("chart.modes"), weapons)}
        </label></figcaption>${this.#plot(chosen.meters, chosen.modes)}
      </figure>
    </section>`;
  }

  #select(name: "measure" | "compared", label: string, entries: string[]) {
    const options = entries.map((entry, place) => ({ value: String(place), label: entry }));
    return select({ name, label }, options, String(this.#chosen[name]), (place) => {
      this.#chosen[name] = Number(place);
      this.page.draw();
    });
  }

  #plot(distances: number[], all: ModeByRange[]) {
    const [{ words }, measure] = [this.page, MEASURES[this.#chosen.measure] ?? "mean"];
    const series = all.filter(({ odds }) => odds.some((each) => each?.[measure]));
    const values = series.flatMap(({ odds }) => odds.map((each) => each?.[measure] ?? 0));
    const top = measure === "mean" ? Math.ceil(Math.max(1, ...values) / 2) * 2 : 1;
    const x = (meters: number) => LEFT + ((RIGHT - LEFT) * meters) / Math.max(...distances);
    const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / top;
    const figure = (value: number) => (measure === "mean" ? words.tenths(value) : percent(value));
    const far = (meters: number) => `${words.number(meters)} m`;
    const lines = series.map(({ label, odds }, place) => {
      const points = distances.flatMap((meters, index) => {
        const value = odds[index]?.[measure];
        if (typeof value !== "number") return [];
        return [{ x: x(meters), y: y(value), said: `${far(meters)}: ${figure(value)}` }];
      });
      const style = `color: var(--${COLORS[place % COLORS.length]})`;
      return { name: words.say(label), points, style };
    });
    const described = lines.map(
      ({ name, points }) => `${name}, ${points.map((p) => p.said).join(", ")}`,
    );
    return html`<svg viewBox="0 0 400 136" role="img" aria-label=${described.join("; ")}>
        ${[0, top / 2, top].map(
          (value) => svg`<path class="rule" d="M${LEFT} ${y(value)}H${RIGHT}" />
            <text x=${LEFT - 5} y=${y(value) + 3} text-anchor="end">${figure(value)}</text>`,
        )}
        ${distances.map((m) => svg`<text x=${x(m)} y="132" text-anchor="middle">${far(m)}</text>`)}
        ${lines.map(
          ({ name, points, style }) => svg`<g style=${style}>
            <polyline points=${points.flatMap((p) => [p.x, p.y]).join(" ")} />
            ${points.map((p) => svg`<circle cx=${p.x} cy=${p.y} r="2.6"><title>${name}, ${p.said}</title></circle>`)}
          </g>`,
        )}
      </svg>
      <ul class="legend">
        ${lines.map(({ name, style }) => html`<li><i style=${style}></i>${name}</li>`)}
      </ul>`;
  }
}
