/** What opens under a row of the roster: figures to start from, another weapon, and its rounds. */

import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { ChosenAction } from "../../contracts/calls";
import { type ActionResult, SidearmError } from "../../contracts/client";
import type { Edit, Preparation, Scalar } from "../../contracts/sheets";
import type { Catalog, OfferPreview, WeaponPreview } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { fields, withButton } from "../controls/fields";
import { chooser } from "../sheet/chooser";
import type { EditLog } from "../sheet/edit-log";
import { armoryOptions } from "../sheet/guns";
import { OwnPreview } from "../sheet/own-preview";
import type { Surface } from "../surface";
import type { Row } from "./rows";
import type { Starter } from "./starters";

const keyOf = ({ offer }: OfferPreview): string => JSON.stringify([offer.do, offer.options]);

export class RowDetails {
  /** The first token's. */
  readonly preview: OwnPreview;
  /** What has been typed beside each correction. */
  readonly #typed = new Map<string, Record<string, Scalar | null>>();

  constructor(
    private readonly surface: Surface,
    private readonly edits: EditLog,
    private readonly scene: string,
    readonly kind: string,
    by: string,
  ) {
    this.preview = new OwnPreview(surface, () => ({ scene, id: by }));
    this.preview.refresh();
  }

  view(row: Row, catalog: Catalog, starters: Starter[], change: (wanted: Preparation) => void) {
    const { context } = this.surface;
    const { t, say } = context;
    const start = chooser(
      {
        name: "starter",
        label: t("roster.figures"),
        options: starters,
        button: ["use-starter", t("roster.use")],
      },
      (value) => change(starters.find((one) => one.value === value)?.wanted ?? {}),
    );
    const options = armoryOptions(context, catalog.weapons);
    const arm = chooser(
      {
        name: "armory",
        label: t("settings.armory"),
        options,
        button: ["add-weapon", t("sheet.add_weapon")],
      },
      (addWeapon) => change({ addWeapon }),
    );
    const { weapons = [], offers = [] } = this.preview.value ?? {};
    const gun = ({ id, label, notes }: WeaponPreview) => {
      const own = offers.filter(({ offer }) => offer.gm_only && offer.options.weapon === id);
      return html`<div class="sa-inline" data-weapon=${id}>
        <b>${say(label)}</b><span class="sa-hint">${notes.map(say).join(" · ")}</span>
        ${repeat(own, keyOf, (offer) => this.#correction(row, id, offer))}
      </div>`;
    };
    return html`<div class="sa-stack">
      <div class="sa-inline sa-options">
        ${start}${arm}${button("sheet", t("sheet.open"), () => context.openSheet(row.sheet))}
      </div>
      ${repeat(weapons, ({ id }) => id, gun)}
    </div>`;
  }

  /** Draws a correction, which goes to every token of the row that has this gun. */
  #correction(row: Row, gun: string, previewed: OfferPreview): unknown {
    const { context } = this.surface;
    const [{ offer, prospect }, key] = [previewed, keyOf(previewed)];
    const typed = this.#typed.get(key) ?? {};
    this.#typed.set(key, typed);
    const correct = async () => {
      const filled = Object.entries(typed).filter(([, value]) => value !== null);
      const options = { ...prospect.options, ...Object.fromEntries(filled) };
      const steps = row.views
        .filter(({ data }) => data.weapons.includes(gun))
        .map(
          ({ token }) =>
            () =>
              this.#act({ do: offer.do, by: token?.id, options }),
        );
      await this.edits.make(context.t("edit.changed", { name: row.name }), steps);
      this.#typed.delete(key);
      this.preview.refresh();
    };
    const press = () => this.surface.attempt(correct);
    const inputs = fields(context, offer.fields, typed, (field, value) => {
      typed[field] = value;
    });
    return withButton(inputs, button(`offer-${offer.do}`, context.say(offer.label), press), press);
  }

  /** Sends an action, as an edit that can be taken back. Neither posts anything in chat. */
  async #act(action: ChosenAction): Promise<Edit> {
    const [{ client }, scene] = [this.surface.context, this.scene];
    const { outcome, state } = unlessRefused(
      await client.act({ ...action, scene, quiet: true, scripted: true }),
    );
    return {
      empty: state === "nothing",
      undo: async () => void unlessRefused(await client.undo(scene, outcome ?? "", true)),
    };
  }
}

function unlessRefused(result: ActionResult) {
  if (result.state === "refused") throw new SidearmError(result.text);
  return result;
}
