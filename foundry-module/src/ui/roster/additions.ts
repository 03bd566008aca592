/** Puts tokens on the scene, after asking the GM whatever a name or a pasted row leaves open. */

import { html, nothing } from "lit-html";
import { gunsOf } from "../../contracts/gear";
import type { ActorRef, ActorTools, Edit, Gear, Newcomer, SheetView } from "../../contracts/sheets";
import type { Catalog } from "../../contracts/wire";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";
import { ignoreSecondClick } from "../sheet/chooser";
import type { EditLog } from "../sheet/edit-log";
import { folded, gunName } from "../sheet/guns";
import type { Surface } from "../surface";
import { MOST_TOKENS } from "./paste";
import { starters } from "./starters";

const ROLES = ["character", "foe"] as const;

/** A pasted row has no role. */
type Wanted = Omit<Newcomer, "role"> & Partial<Pick<Newcomer, "role">>;

/** An actor that has the wanted name already, and what the wanted figures would change on it. */
interface Namesake {
  actor: ActorRef;
  changes: string[];
}

function changesTo(context: UiContext, view: SheetView | null, wanted: Wanted): string[] {
  const { t, say, client } = context;
  if (!view) return [];
  const shown = (value: unknown) => String(value ?? "") || "–";
  const change = (label: string, from: unknown, to: unknown) =>
    to === undefined || from === to ? [] : [`${label} ${shown(from)} → ${shown(to)}`];
  const names = (gear: Partial<Gear>) =>
    gear.weapons &&
    gunsOf(gear)
      .map((gun) => gunName(context, gun))
      .sort()
      .join(", ");
  const differs = (list: "ammo" | "modifiers") =>
    wanted[list] && JSON.stringify(wanted[list]) !== JSON.stringify(view.data[list]);
  return [
    ...(client.world().catalog?.sheet ?? []).flatMap(({ key, label }) =>
      change(say(label), view.values[key]?.value, wanted.values?.[key]),
    ),
    ...change(t("sheet.weapons"), names(view.data), names(wanted)),
    ...(["ammo", "modifiers"] as const).filter(differs).map((list) => t(`sheet.${list}`)),
  ];
}

/** Places the actor with its sheet as it is. A character gets one token. */
const unchanged = ({ count, side }: Wanted, { sheet, name, role }: ActorRef): Newcomer => ({
  name,
  role,
  side,
  actor: sheet,
  count: role === "character" ? 1 : count,
});

export class Additions {
  /** Those that the GM has yet to decide about. */
  #waiting: Wanted[] = [];

  constructor(
    private readonly surface: Surface,
    private readonly edits: EditLog,
    private readonly tools: ActorTools,
  ) {}

  /** Adds those that need no decision, and asks about the rest. */
  propose(scene: string, all: Wanted[]): void {
    const ready: Newcomer[] = [];
    for (const wanted of all) {
      const { role, name } = wanted;
      const namesake = this.#namesake(wanted);
      this.#waiting = this.#waiting.filter((one) => folded(one.name) !== folded(name));
      if (!namesake && role) ready.push({ ...wanted, role });
      else if (namesake && this.#isMeant(wanted, namesake)) {
        ready.push(unchanged(wanted, namesake.actor));
      } else this.#waiting.push(wanted);
    }
    this.#add(scene, ready);
  }

  /** Returns the words and the work of an edit that adds them. */
  adding(scene: string, newcomers: Newcomer[]): [string, () => Promise<Edit>] {
    const { t } = this.surface.context;
    const names = newcomers.map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name));
    const words = t("edit.added", { name: names.join(", ") });
    return [words, () => this.tools.addTokens(scene, newcomers)];
  }

  #add(scene: string, newcomers: Newcomer[], decided: Wanted[] = []): void {
    this.#waiting = this.#waiting.filter((one) => !decided.includes(one));
    if (newcomers.length > 0) this.edits.make(...this.adding(scene, newcomers));
    this.surface.draw();
  }

  /** Someone who asks for a new character by a name that is taken may not mean that one. */
  #isMeant({ role }: Wanted, { actor, changes }: Namesake): boolean {
    return changes.length === 0 && (!role || (role === "foe" && actor.role === "foe"));
  }

  #namesake(wanted: Wanted): Namesake | undefined {
    const { context } = this.surface;
    const all = this.tools
      .actors()
      .filter(({ name }) => folded(name) === folded(wanted.name))
      .map((actor) => ({
        actor,
        changes: changesTo(context, context.sheets.read(actor.sheet), wanted),
      }));
    return all.find((one) => this.#isMeant(wanted, one)) ?? all[0];
  }

  questions(scene: string): unknown {
    const strangers = this.#waiting.filter((wanted) => !this.#namesake(wanted));
    return [
      strangers.length > 0 ? this.#askForRole(scene, strangers) : nothing,
      this.#waiting.map((wanted) => this.#askAboutNamesake(scene, wanted)),
    ];
  }

  #askForRole(scene: string, strangers: Wanted[]): unknown {
    const { t } = this.surface.context;
    const add = (role: Newcomer["role"]) => () => {
      const newcomers = strangers.map((one) => ({ ...one, role }));
      this.#add(scene, newcomers, strangers);
    };
    const names = strangers.map(({ name }) => name).join(", ");
    return html`<div class="sa-note sa-warn sa-actions" data-strangers>
      <span>${t("roster.strangers", { names })}</span>
      ${ROLES.map((role) => button(`add-${role}s`, t(`roster.add_${role}s`), add(role)))}
      ${this.#discard(scene, strangers)}
    </div>`;
  }

  #askAboutNamesake(scene: string, wanted: Wanted): unknown {
    const { t } = this.surface.context;
    const namesake = this.#namesake(wanted);
    if (!namesake) return nothing;
    const { actor, changes } = namesake;
    const choice = (id: "place" | "place_changed" | "place_new", newcomer: Newcomer) =>
      button(id.replace("_", "-"), t(`roster.${id}`), () => this.#add(scene, [newcomer], [wanted]));
    const asItIs = unchanged(wanted, actor);
    const differs = changes.length > 0;
    return html`<div class="sa-note sa-warn sa-actions" data-namesake=${actor.name}>
      <span>
        ${t(`roster.namesake_${actor.role}`, { name: actor.name })}
        ${differs ? t("roster.would_change", { changes: changes.join("; ") }) : nothing}
      </span>
      ${choice("place", asItIs)}
      ${differs ? choice("place_changed", { ...wanted, ...asItIs }) : nothing}
      ${choice("place_new", { ...wanted, role: wanted.role ?? actor.role })}
      ${this.#discard(scene, [wanted])}
    </div>`;
  }

  #discard(scene: string, some: Wanted[]): unknown {
    const label = this.surface.context.t("armory.discard");
    return button("discard", label, () => this.#add(scene, [], some), { kind: "quiet" });
  }

  form(scene: string, catalog: Catalog): unknown {
    const { context } = this.surface;
    const { t } = context;
    const ready = starters(context, this.tools, catalog);
    const add = submitted((typed, form) => {
      const starter = ready.find(({ value }) => value === typed("kind"));
      const name = typed("name") || starter?.name;
      if (!name) return this.surface.fail(t("roster.needs_name"));
      const role = typed("kind") === "character" ? "character" : "foe";
      const count = role === "character" ? 1 : Number(typed("count"));
      this.propose(scene, [{ ...starter?.wanted, name, count, role }]);
      form.querySelector<HTMLInputElement>("[name=name]")?.setRangeText("", 0, 1000);
    });
    const options = [
      ...ready,
      ...ROLES.map((value) => ({ value, label: t(`roster.new_${value}`) })),
    ];
    return html`
      <form class="sa-inline" @submit=${add}>
        <select name="kind" aria-label=${t("roster.figures")}>
          ${options.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}
        </select>
        <input type="text" name="name" maxlength="200" autocomplete="off"
          aria-label=${t("roster.name")} placeholder=${t("roster.name")} />
        <label class="sa-row">
          <span>${t("roster.count")}</span>
          <input type="number" name="count" value="1" min="1" max=${MOST_TOKENS} required />
        </label>
        <button class="sa-button" data-do="add-tokens" @click=${ignoreSecondClick}>${t("roster.add")}</button>
      </form>
      <input type="text" name="paste" autocomplete="off" aria-label=${t("roster.paste")}
        placeholder=${t("roster.paste")} />
      ${catalog.foes?.length ? html`<p class="sa-hint">${t("roster.starter_hint")}</p>` : nothing}
    `;
  }
}
