/** Draws what opens under a row of the roster: figures, another weapon, tactics and rounds. */

import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Preparation, Values } from "../../contracts/sheets";
import type { OfferPreview, WeaponPreview } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { chooser } from "../controls/chooser";
import { fields, withButton } from "../controls/fields";
import { armoryChooser } from "../sheet/guns";
import { OwnPreview } from "../sheet/own-preview";
import type { Surface } from "../surface";
import { conductControls } from "./conduct";
import { actQuietly } from "./corrections";
import { changeRow, type Roster, type Row } from "./rows";
import { starters } from "./starters";

const keyOf = ({ offer }: OfferPreview): string => JSON.stringify([offer.do, offer.options]);

export class RowDetails {
  readonly kind: string;
  /** The first token's preview. */
  readonly preview: OwnPreview;
  /** What has been typed beside each correction. */
  readonly #typed = new Map<string, Values>();

  constructor(
    surface: Surface,
    readonly scene: string,
    row: Row,
  ) {
    this.kind = row.id;
    this.preview = new OwnPreview(surface, () => row.views[0]?.token ?? null);
    this.preview.refresh();
  }

  view(roster: Roster, row: Row): unknown {
    const { t, say, sheets, scene } = roster;
    const change = (wanted: Preparation = {}) => changeRow(roster, row, row.name, wanted);
    const [label, options] = [t("roster.figures"), starters(roster)];
    const start = chooser(
      { name: "starter", label, options, button: ["use-starter", t("roster.use")] },
      (value) => change(options.find((one) => one.value === value)?.wanted),
    );
    const open = () => roster.openSheet(sheets.ofToken(scene, row.tokens[0] ?? "") ?? "");
    const gun = ({ id, label, notes }: WeaponPreview) =>
      html`<div class="sa-inline" data-weapon=${id}>
        <b>${say(label)}</b><span class="sa-hint">${notes.map(say).join(" · ")}</span>
        ${repeat(this.preview.corrections(id), keyOf, (one) => this.#correction(roster, row, id, one))}
      </div>`;
    return html`<div class="sa-stack">
      <div class="sa-inline sa-options">
        ${start}${armoryChooser(roster, (addWeapon) => change({ addWeapon }))}
        ${button("sheet", t("sheet.open"), open)}
      </div>
      ${conductControls(roster, row)}
      ${repeat(this.preview.value?.weapons ?? [], ({ id }) => id, gun)}
    </div>`;
  }

  /** Draws a correction, which goes to every token of the row that has this gun. */
  #correction(roster: Roster, row: Row, gun: string, previewed: OfferPreview): unknown {
    const [{ offer, prospect }, key] = [previewed, keyOf(previewed)];
    const typed = this.#typed.get(key) ?? {};
    this.#typed.set(key, typed);
    const correct = async () => {
      const filled = Object.entries(typed).filter(([, value]) => value !== null);
      const options = { ...prospect.options, ...Object.fromEntries(filled) };
      const holders = row.views.filter(({ data }) => data.weapons.includes(gun));
      const actions = holders.map(({ token }) => ({ do: offer.do, by: token?.id, options }));
      const steps = actions.map((action) => () => actQuietly(roster, action));
      await roster.edits.change(row.name, steps);
      this.#typed.delete(key);
      this.preview.refresh();
    };
    const press = () => roster.surface.attempt(correct);
    const inputs = fields(roster, offer.fields, typed, (field, value) => (typed[field] = value));
    return withButton(inputs, button(`offer-${offer.do}`, roster.say(offer.label), press), press);
  }
}
