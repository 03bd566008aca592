/** The GM's window for the selected walls: their material and figures, and mending the scene's. */

import { html } from "lit-html";
import type { Makeup, WallSelection } from "../../contracts/walls";
import type { Catalog, WallTraits } from "../../contracts/wire";
import { ActionButtons } from "../action-buttons";
import type { UiContext } from "../context";
import { button, segments } from "../controls/buttons";
import { entryOptions, numberInput, row, textInput } from "../controls/fields";
import { hint } from "../controls/notes";
import { Panel } from "../panel";

const LONGEST_NAME = 80;

const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

/** Gives what all the walls have for `key`: null if they have nothing, undefined if they differ. */
function shared<Key extends keyof Makeup>(walls: WallTraits[], key: Key) {
  const values = distinct(walls.map((wall) => wall[key] ?? null));
  return values.length === 1 ? values[0] : undefined;
}

export function openWalls(context: UiContext): void {
  if (!context.panels.has("walls")) new WallsWindow(context).open();
}

class WallsWindow extends Panel {
  readonly #actions = new ActionButtons(this);

  constructor(context: UiContext) {
    super(context, { id: "walls", title: context.t("walls.title"), width: 400, aside: true });
  }

  protected override opened(): void {
    const { host, client } = this.context;
    let selected = host.selectedWalls().key;
    const follow = () => {
      const { key } = host.selectedWalls();
      // What is being typed goes to the walls that it was typed for.
      if (key !== selected) this.root.querySelector<HTMLElement>("input:focus")?.blur();
      selected = key;
      this.draw();
    };
    this.onClose(host.onChange(follow));
    this.onClose(client.subscribe(({ kind }) => kind === "world" && this.draw()));
  }

  protected view(): unknown {
    const { host, client, t } = this.context;
    const [selection, materials] = [host.selectedWalls(), client.world().catalog?.materials ?? []];
    const count = selection.walls.length;
    const absent = t(materials.length > 0 ? "walls.select" : "walls.no_materials");
    const body =
      count > 0 && materials.length > 0
        ? [html`<b>${t("walls.selected", { count })}</b>`, this.#form(selection, materials)]
        : hint(absent);
    return html`<div class="sa-stack">${body}</div>${this.#mending()}`;
  }

  #form({ walls, edit }: WallSelection, materials: Catalog["materials"]): unknown {
    const { t } = this.context;
    const set = (changes: Makeup) => this.save(() => edit(changes));
    const options = entryOptions(this.context, materials);
    options.unshift({ value: "", label: t("walls.unbreakable") });
    const material = shared(walls, "material");
    const choose = (id?: string) => set({ material: id || null, hardness: null, hp: null });
    const figure = (key: "hardness" | "hp", minimum: number) => {
      const used = walls.flatMap((wall) => {
        const usual = materials.find(({ id }) => id === wall.material);
        return usual ? [wall[key] ?? usual[wall.door && !wall.secret ? "door" : "wall"][key]] : [];
      });
      const [label, placeholder] = [t(`walls.${key}`), distinct(used).join(" / ")];
      const box = { name: key, label, placeholder, minimum, off: used.length === 0 };
      const typed = shared(walls, key);
      const change = (to: number | null) => set({ [key]: to });
      return row(label, numberInput(box, typeof typed === "number" ? typed : null, change));
    };
    const problem = (typed: string) =>
      typed.length > LONGEST_NAME ? t("walls.long_name", { most: LONGEST_NAME }) : null;
    const name = { name: "name", label: t("walls.name"), placeholder: t("walls.example"), problem };
    const rename = (typed: string) => set({ name: typed || null });
    return html`
      ${segments(t("walls.material"), options, material === null ? "" : material, choose)}
      <div class="sa-fields">${figure("hardness", 0)}${figure("hp", 1)}</div>
      ${hint(t("walls.figures_hint"))}
      ${row(name.label, textInput(name, shared(walls, "name") ?? "", rename))}
    `;
  }

  #mending(): unknown {
    const { host, t } = this.context;
    const scene = host.scene() ?? "";
    const count = Object.keys(host.map.walls(scene).wear ?? {}).length;
    const mend = () => this.attempt(() => this.#actions.send({ scene, do: "mend" }));
    const buttons = html`<span class="sa-hint" data-worn>${t("walls.worn", { count })}</span>
      ${button("mend", t("walls.mend"), mend, { off: count === 0 || this.occupied })}`;
    return this.footer(buttons, this.#actions.refusal());
  }
}
