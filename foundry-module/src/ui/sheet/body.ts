/** Draws a gun sheet, for a window or for a game system's own sheet. */

import { html, nothing } from "lit-html";
import type { SheetId } from "../../contracts/sheets";
import { ActionButtons } from "../action-buttons";
import { quietButton, removeButton, section, segments } from "../controls/buttons";
import { checkbox, optionsOf } from "../controls/fields";
import { note } from "../controls/notes";
import { EditLog } from "../edit-log";
import { noRuleset } from "../settings/setup";
import type { Surface } from "../surface";
import { modifierList } from "./gun-details";
import { GunList } from "./gun-list";
import { dropOnSheet } from "./handover";
import { numbers, paths } from "./numbers";
import { type OpenSheet, savingGear } from "./open-sheet";
import { OwnPreview } from "./own-preview";
import { Presets } from "./presets";
import { STAT_LINE, StatLines } from "./stat-line";

export class SheetBody {
  readonly #actions: ActionButtons;
  readonly #edits: EditLog;
  readonly #preview: OwnPreview;
  readonly #guns = new GunList();
  readonly #presets = new Presets();
  readonly #statLines = new StatLines();

  constructor(
    private readonly surface: Surface,
    private readonly id: SheetId,
  ) {
    this.#actions = new ActionButtons(surface);
    this.#edits = new EditLog(surface);
    this.#preview = new OwnPreview(surface, () => {
      const view = surface.context.sheets.read(id);
      return view?.owned ? view.token : null;
    });
  }

  /** Keeps the sheet up to date, until its surface is closed. */
  follow(): void {
    this.surface.follow(() => {
      this.surface.draw();
      this.#preview.refresh();
    });
    this.#preview.refresh();
  }

  view(): unknown {
    const { surface, id } = this;
    const { t, client, sheets, tools } = surface.context;
    const [view, { catalog }] = [sheets.read(id), client.world()];
    if (!view) return note(t("sheet.gone"));
    if (!catalog) return noRuleset(surface.context);
    const { token } = view;
    // An action does not wait for the new preview, which can take seconds at a busy table.
    const refresh = () => this.#preview.refresh();
    const sheet: OpenSheet = {
      ...this.#edits.editor(catalog),
      ...view,
      id,
      preview: this.#preview.value,
      corrections: (gun) => {
        const offers = this.#preview.corrections(gun).filter(({ prospect }) => !prospect.unaimed);
        return token && this.#actions.offers(token.scene, token.id, offers, refresh);
      },
      send: (request) =>
        surface.attempt(async () => this.#actions.send(request(), () => void refresh())),
    };
    const setLine = (line: string | null) =>
      this.#edits.change(t("sheet.weapons"), () => sheets.setValue(id, STAT_LINE, line));
    const statLine = this.#statLines.view(sheet, [view], setLine);
    const gmTools = client.isGm && tools && [paths(sheet, tools), this.#presets.view(sheet, tools)];
    return html`
      <div class="sa-stack sa-roomy" @dragover=${(event: DragEvent) => event.preventDefault()}
        @drop=${(event: DragEvent) => dropOnSheet(sheet, event)}>
        ${view.owned && !view.editable ? html`<p class="sa-note" data-locked>${t("lock.locked")}</p>` : nothing}
        ${sideControls(sheet)}
        ${section(t("sheet.weapons"), [this.#guns.view(sheet), statLine, state(sheet)])}
        ${catalog.ammo.length > 0 ? section(t("sheet.ammo"), ammunition(sheet)) : nothing}
        ${section(t("sheet.numbers"), numbers(sheet))}
        ${section(t("sheet.modifiers"), standingModifiers(sheet))}
        ${sheet.corrections()}
        ${gmTools ? html`<div class="sa-stack">${gmTools}</div>` : nothing}
      </div>
      <footer class="sa-stack">${surface.alerts()}${this.#actions.refusal()}${this.#edits.view()}</footer>
    `;
  }
}

/** Draws the token's side, and whether the token is flat-footed. */
function sideControls(sheet: OpenSheet): unknown {
  const { t, sheets, client, catalog, edits, token } = sheet;
  if (!token) return nothing;
  const [side, flat, off] = [t("sheet.side"), t("sheet.flat_footed"), !client.isGm];
  const siding = (to: string | null) => () => sheets.setSide(token.scene, token.id, to);
  const flatting = (to: boolean | null) => () => sheets.setFlatFooted(token.scene, token.id, to);
  const setSide = (to: string) => edits.change(side, siding(to));
  const setFlat = (to: boolean | null) => edits.change(flat, flatting(to));
  const reset = () => edits.change(side, [siding(null), flatting(null)]);
  const flatOptions = [
    { value: null, label: t("sheet.flat_footed_auto") },
    { value: true, label: flat },
    { value: false, label: t("sheet.flat_footed_not") },
  ];
  const usesFlat = catalog.token_flags?.includes("flat_footed");
  return html`<div class="sa-inline sa-options">
    ${segments(side, optionsOf(sheet, sheets.sides()), token.side, setSide, off)}
    ${usesFlat ? segments(flat, flatOptions, token.flatFooted, setFlat, off) : nothing}
    ${off ? nothing : quietButton("reset-standing", "↺", reset, { name: t("sheet.reset_standing") })}
  </div>`;
}

/** Draws the facts that are about no gun, and the statuses that the game system refused. */
function state(sheet: OpenSheet): unknown {
  const { say, knows, surface, tools, id, facts, editable } = sheet;
  const statuses = tools?.keptStatuses(id).map(({ id: status, label }) => {
    const drop = () => surface.attempt(() => tools.dropKeptStatus(id, status));
    return html`<span class="sa-chip" data-status=${status}>
      ${say(label)}${editable ? removeButton(sheet, "remove-status", say(label), drop) : nothing}
    </span>`;
  });
  const chips = facts
    .filter(knows)
    .map((fact) => html`<span class="sa-chip" data-fact>${say(fact)}</span>`)
    .concat(statuses ?? []);
  return chips.length > 0 ? html`<div class="sa-inline">${chips}</div>` : nothing;
}

function ammunition(sheet: OpenSheet): unknown {
  const { t, say, catalog, edits, data, editable } = sheet;
  const boxes = catalog.ammo.map(({ id, label }) => {
    const traits = { name: `ammo-${id}`, label: say(label), off: !editable };
    return checkbox(traits, data.ammo.includes(id), (on) => {
      const ticked = (ammo: string[]) => ammo.filter((other) => other !== id).concat(on ? id : []);
      const save = savingGear(sheet, ({ ammo }) => ({ ammo: ticked(ammo) }));
      edits.change(t("sheet.ammo"), save);
    });
  });
  const all = html`<span class="sa-hint">${t("sheet.all_ammo")}</span>`;
  return html`<div class="sa-inline sa-options">${boxes}${data.ammo.length === 0 ? all : nothing}</div>`;
}

const standingModifiers = (sheet: OpenSheet): unknown =>
  modifierList(sheet, "add-standing", sheet.t("sheet.modifiers"), sheet.data.modifiers, (change) =>
    savingGear(sheet, ({ modifiers }) => ({ modifiers: change(modifiers) })),
  );
