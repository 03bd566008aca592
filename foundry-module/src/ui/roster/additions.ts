/** Puts tokens on the scene, after asking the GM whatever a name or a pasted row leaves open. */

import { html, nothing } from "lit-html";
import { gunsOf } from "../../contracts/gear";
import { sameJson } from "../../contracts/json";
import type { ActorRef, Gear, Newcomer, SheetView } from "../../contracts/sheets";
import { button, quietButton } from "../controls/buttons";
import { formList, submitButton } from "../controls/chooser";
import { submitted } from "../controls/fields";
import { hint } from "../controls/notes";
import type { EditStep } from "../edit-log";
import { gunName } from "../sheet/guns";
import { folded } from "../sheet/spelling";
import { counting } from "./corrections";
import { MOST_TOKENS } from "./paste";
import type { Roster } from "./rows";
import { starters } from "./starters";

const ROLES = ["character", "foe"] as const;

/** A pasted row has no role. */
type Wanted = Omit<Newcomer, "role"> & Partial<Pick<Newcomer, "role">>;

/** Lists in words what the wanted figures would change on a sheet. */
function changesTo(roster: Roster, view: SheetView | null, wanted: Wanted): string[] {
  const { t, say, catalog } = roster;
  if (!view) return [];
  const shown = (value: unknown) => String(value ?? "") || "–";
  const change = (label: string, from: unknown, to: unknown) =>
    to === undefined || from === to ? [] : [`${label} ${shown(from)} → ${shown(to)}`];
  const names = (gear: Partial<Gear>) => gunsOf(gear).map((gun) => gunName(roster, gun));
  const guns = (gear: Partial<Gear>) => gear.weapons && names(gear).sort().join(", ");
  const differs = (list: keyof Gear) => wanted[list] && !sameJson(wanted[list], view.data[list]);
  return [
    ...catalog.sheet.flatMap(({ key, label }) =>
      change(say(label), view.values[key]?.value, wanted.values?.[key]),
    ),
    ...change(t("sheet.weapons"), guns(view.data), guns(wanted)),
    ...(["ammo", "modifiers"] as const).filter(differs).map((list) => t(`sheet.${list}`)),
  ];
}

/** Finds an actor that has the wanted name already, and says whether the GM surely means it. */
function namesakeOf(roster: Roster, wanted: Wanted) {
  const actors = roster.tools.actors().filter(({ name }) => folded(name) === folded(wanted.name));
  const all = actors.map((actor) => {
    const changes = changesTo(roster, roster.sheets.read(actor.sheet), wanted);
    // Someone who asks for a new character by a name that is taken may not mean that character.
    const fits = !wanted.role || (wanted.role === "foe" && actor.role === "foe");
    return { actor, changes, meant: fits && changes.length === 0 };
  });
  return all.find(({ meant }) => meant) ?? all[0];
}

/** Places the actor with its sheet as it is. A character gets one token. */
function unchanged({ count, side }: Wanted, { sheet, name, role }: ActorRef): Newcomer {
  return { name, role, side, actor: sheet, count: role === "character" ? 1 : count };
}

/** Gives the words and the steps of an edit that adds these tokens. */
export function adding(roster: Roster, newcomers: Newcomer[]): [string, EditStep[]] {
  const { t, tools, scene } = roster;
  const present = new Set(tools.kinds(scene).flatMap(({ tokens }) => tokens));
  const count = counting(roster, (kind, token) =>
    present.has(token) ? {} : newcomers.find(({ name }) => name === kind.name)?.counts,
  );
  const names = newcomers.map(({ name, count }) => (count > 1 ? `${name} ×${count}` : name));
  return [
    t("edit.added", { name: names.join(", ") }),
    [() => tools.addTokens(scene, newcomers), count],
  ];
}

export class Additions {
  /** The additions that the GM has yet to decide about. */
  #waiting: Wanted[] = [];

  /** Adds the tokens that need no decision, and asks about the rest. */
  propose(roster: Roster, all: Wanted[]): void {
    const ready: Newcomer[] = [];
    for (const wanted of all) {
      const namesake = namesakeOf(roster, wanted);
      this.#waiting = this.#waiting.filter(({ name }) => folded(name) !== folded(wanted.name));
      if (!namesake && wanted.role) ready.push({ ...wanted, role: wanted.role });
      else if (namesake?.meant) {
        ready.push({ ...unchanged(wanted, namesake.actor), counts: wanted.counts });
      } else this.#waiting.push(wanted);
    }
    this.#add(roster, ready);
  }

  #add(roster: Roster, newcomers: Newcomer[], decided: Wanted[] = []): void {
    this.#waiting = this.#waiting.filter((one) => !decided.includes(one));
    if (newcomers.length > 0) roster.edits.make(...adding(roster, newcomers));
    roster.surface.draw();
  }

  questions(roster: Roster): unknown {
    const strangers = this.#waiting.filter((wanted) => !namesakeOf(roster, wanted));
    return [
      strangers.length > 0 ? this.#askForRole(roster, strangers) : nothing,
      this.#waiting.map((wanted) => this.#askAboutNamesake(roster, wanted)),
    ];
  }

  #askForRole(roster: Roster, strangers: Wanted[]): unknown {
    const { t } = roster;
    const choices = ROLES.map((role) => {
      const all = strangers.map((one) => ({ ...one, role }));
      const add = () => this.#add(roster, all, strangers);
      return button(`add-${role}s`, t(`roster.add_${role}s`), add);
    });
    return html`<div class="sa-note sa-warn sa-actions" data-strangers>
      <span>${t("roster.strangers", { names: strangers.map(({ name }) => name).join(", ") })}</span>
      ${choices}${this.#discard(roster, strangers)}
    </div>`;
  }

  #askAboutNamesake(roster: Roster, wanted: Wanted): unknown {
    const { t } = roster;
    const { actor, changes = [] } = namesakeOf(roster, wanted) ?? {};
    if (!actor) return nothing;
    const choice = (id: "place" | "place_changed" | "place_new", one: Newcomer) =>
      button(id.replace("_", "-"), t(`roster.${id}`), () => this.#add(roster, [one], [wanted]));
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
      ${this.#discard(roster, [wanted])}
    </div>`;
  }

  #discard(roster: Roster, some: Wanted[]): unknown {
    return quietButton("discard", roster.t("armory.discard"), () => this.#add(roster, [], some));
  }

  form(roster: Roster): unknown {
    const { t, catalog, surface } = roster;
    const ready = starters(roster);
    const add = submitted((typed, form) => {
      const starter = ready.find(({ value }) => value === typed("kind"));
      const name = typed("name") || starter?.name;
      if (!name) return surface.fail(t("roster.needs_name"));
      const role = typed("kind") === "character" ? "character" : "foe";
      const count = role === "character" ? 1 : Number(typed("count"));
      this.propose(roster, [{ ...starter?.wanted, name, count, role }]);
      form.querySelector<HTMLInputElement>("[name=name]")?.setRangeText("", 0, 1000);
    });
    const blank = ROLES.map((value) => ({ value, label: t(`roster.new_${value}`) }));
    return html`
      <form class="sa-inline" @submit=${add}>
        ${formList("kind", t("roster.figures"), [...ready, ...blank])}
        <input type="text" name="name" maxlength="200" autocomplete="off"
          aria-label=${t("roster.name")} placeholder=${t("roster.name")} />
        <label class="sa-row">
          <span>${t("roster.count")}</span>
          <input type="number" name="count" value="1" min="1" max=${MOST_TOKENS} required />
        </label>
        ${submitButton("add-tokens", t("roster.add"))}
      </form>
      <input type="text" name="paste" autocomplete="off" aria-label=${t("roster.paste")}
        placeholder=${t("roster.paste")} />
      ${catalog.foes?.length ? hint(t("roster.starter_hint")) : nothing}
    `;
  }
}
