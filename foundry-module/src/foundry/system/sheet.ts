/** The actor sheet. The Sidearm module draws the gun sheet into the empty element in its middle. */

import { html, nothing, render, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { stored } from "../../contracts/stored-value";
import { dataOf } from "./character";

const localize = (key: string): string => game.i18n.localize(`sidearm.basic.${key}`);
const fieldOf = (event: Event) => event.target as HTMLInputElement;

/** Saves a field when it changes. `read` gives undefined for an entry that cannot be saved. */
function saving(actor: Actor, read: (field: HTMLInputElement) => object | undefined) {
  return (event: Event) => {
    const changes = fieldOf(event).reportValidity() && read(fieldOf(event));
    if (changes) void actor.update(changes);
  };
}

function portrait(actor: Actor): TemplateResult {
  const choose = () =>
    new foundry.applications.apps.FilePicker.implementation({
      type: "image",
      current: actor.img ?? "",
      callback: (img) => void actor.update({ img }),
    }).browse();
  return html`<button type="button" class="basic-portrait" aria-label=${localize("portrait")}
    ?disabled=${!actor.isOwner} @click=${choose}>
    ${actor.img ? html`<img src=${actor.img} alt="" />` : nothing}
  </button>`;
}

function name(actor: Actor): TemplateResult {
  // New tokens take the new name too, unless they were given one of their own.
  const follows = !actor.isToken && actor.prototypeToken.name === actor.name;
  const save = saving(actor, ({ value }) => ({
    name: value,
    ...(follows && { prototypeToken: { name: value } }),
  }));
  return html`<input type="text" class="basic-name" aria-label=${localize("name")} required
    pattern=".*\\S.*" .value=${stored(actor.name)} ?disabled=${!actor.isOwner} @change=${save} />`;
}

function hitPoints(actor: Actor): TemplateResult {
  const field = (part: "value" | "max") => {
    const save = saving(actor, ({ value }) => ({
      [`system.hp.${part}`]: value === "" ? null : Number(value),
    }));
    return html`<input type="number" step="1" aria-label=${localize(`hp_${part}`)}
      .value=${stored(String(dataOf(actor).hp[part] ?? ""))} ?disabled=${!actor.isOwner} @change=${save} />`;
  };
  return html`<div class="basic-row">${localize("hp_value")} ${field("value")} / ${field("max")}</div>`;
}

function linked(actor: Actor): unknown {
  if (actor.isToken || !game.user.isGM) return nothing;
  const save = saving(actor, ({ checked }) => ({ prototypeToken: { actorLink: checked } }));
  return html`<label class="basic-row">
    <input type="checkbox" .checked=${live(actor.prototypeToken.actorLink)} @change=${save} />
    ${localize("linked")}
  </label>`;
}

function notes(actor: Actor): TemplateResult {
  const save = saving(actor, ({ value }) => ({ "system.notes": value }));
  return html`<label class="basic-notes">
    ${localize("notes")}
    <textarea rows="4" .value=${stored(dataOf(actor).notes)} ?disabled=${!actor.isOwner} @change=${save}></textarea>
  </label>`;
}

const gunSheet = (): TemplateResult =>
  game.modules.get("sidearm")?.active
    ? html`<div data-sidearm-sheet></div>`
    : html`<p>${localize("no_module")}</p>`;

export class CharacterSheet extends foundry.applications.sheets.ActorSheetV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["sidearm-basic"],
    position: { width: 520, height: "auto" as const },
    // Each field saves itself. The gun sheet's fields are inside this form, and are not the actor's.
    form: { handler: async () => {}, submitOnChange: false, closeOnSubmit: false },
  };

  protected override async _renderHTML(): Promise<TemplateResult> {
    const { actor } = this;
    const observes = actor.testUserPermission(game.user, "OBSERVER");
    return html`<div class="basic-top">
        ${portrait(actor)}
        <div class="basic-fields">
          ${name(actor)} ${observes ? [hitPoints(actor), linked(actor)] : nothing}
        </div>
      </div>
      ${observes ? [gunSheet(), notes(actor)] : nothing}`;
  }

  protected override _replaceHTML(view: TemplateResult, content: HTMLElement): void {
    render(view, content);
  }
}
