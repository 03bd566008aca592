/** What opens under a row of the roster: figures to start from, another weapon, and its rounds. */

import { html, nothing } from "lit-html";
import { SidearmError } from "../../contracts/client";
import type { Preparation, Scalar } from "../../contracts/sheets";
import type { Catalog, OfferPreview, Preview } from "../../contracts/wire";
import { button } from "../controls/buttons";
import { fields } from "../controls/fields";
import { Latest } from "../latest";
import { chooser } from "../sheet/chooser";
import type { EditLog } from "../sheet/edit-log";
import { armoryOptions, asGear, newGun } from "../sheet/guns";
import type { Surface } from "../surface";
import type { Row } from "./rows";
import type { Starter } from "./starters";

export class RowDetails {
  readonly #latest = new Latest(() => this.#load());
  /** The first token's. */
  #preview: Preview | null = null;
  /** What has been typed beside each correction. */
  readonly #typed = new Map<string, Record<string, Scalar | null>>();

  constructor(
    private readonly surface: Surface,
    private readonly edits: EditLog,
    private readonly scene: string,
    readonly kind: string,
    private readonly by: string,
  ) {
    this.refresh();
  }

  refresh(): void {
    this.#latest.refresh();
  }

  async #load(): Promise<void> {
    const { client } = this.surface.context;
    const request = { scene: this.scene, do: "shoot", by: this.by };
    try {
      const ready = client.status().state === "ready";
      this.#preview = ready ? await client.preview(request, false) : null;
    } catch (error) {
      // Without the bridge there are no rounds to show, and the rest still works.
      if (!(error instanceof SidearmError)) throw error;
      this.#preview = null;
    }
    this.surface.draw();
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
      (type) => change(asGear([...row.guns.filter(({ item }) => !item), newGun(type, row.guns)])),
    );
    const guns = (this.#preview?.weapons ?? []).map(({ id, label, notes }) => {
      const offers = this.#preview?.offers.filter(
        ({ offer }) => offer.gm_only && offer.options.weapon === id,
      );
      return html`<div class="sa-inline" data-weapon=${id}>
        <b>${say(label)}</b><span class="sa-hint">${notes.map(say).join(" · ")}</span>
        ${offers?.map((offer) => this.#correction(row, id, offer))}
      </div>`;
    });
    return html`<div class="sa-stack">
      <div class="sa-inline sa-options">
        ${start}${arm}${button("sheet", t("sheet.open"), () => context.openSheet(row.sheet))}
      </div>
      ${guns.length > 0 ? guns : nothing}
    </div>`;
  }

  /** It goes to every token of the row that has this gun, and posts nothing in chat. */
  #correction(row: Row, gun: string, { offer, prospect }: OfferPreview): unknown {
    const { context } = this.surface;
    const key = JSON.stringify([offer.do, offer.options]);
    const typed = this.#typed.get(key) ?? {};
    this.#typed.set(key, typed);
    const correct = async () => {
      const filled = Object.entries(typed).filter(([, value]) => value !== null);
      const options = { ...prospect.options, ...Object.fromEntries(filled) };
      for (const { token } of row.views.filter(({ data }) => data.weapons.includes(gun))) {
        const request = { scene: this.scene, do: offer.do, by: token?.id, options, quiet: true };
        const result = await context.client.act(request);
        if (result.state === "refused") throw new SidearmError(result.text);
      }
      this.#typed.delete(key);
      this.edits.report(context.t("edit.changed", { name: row.name }));
      this.refresh();
    };
    const inputs = fields(context, offer.fields, typed, (field, value) => {
      typed[field] = value;
    });
    const press = () => this.surface.attempt(correct);
    return html`<span class="sa-inline sa-offer">
      ${inputs}${button(`offer-${offer.do}`, context.say(offer.label), press)}
    </span>`;
  }
}
