/** The first-run steps: pair, pick a ruleset, fire. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { submitted } from "../controls/fields";
import { hint, note } from "../controls/notes";
import type { Panel } from "../panel";
import { isArmed } from "../sheet/stat-line";

const USUAL_ADDRESS = "ws://127.0.0.1:8765";
const STEPS = ["pair", "ruleset", "shot"] as const;
export type SetupStep = (typeof STEPS)[number];

export function progress({ t }: UiContext, current: SetupStep): TemplateResult {
  const item = (step: SetupStep, index: number) =>
    html`<li aria-current=${step === current ? "step" : nothing}
      ?data-done=${index < STEPS.indexOf(current)}>${t(`setup.${step}`)}</li>`;
  return html`<ol class="sa-steps">${STEPS.map(item)}</ol>`;
}

export function pairingForm(panel: Panel): TemplateResult {
  const { t, client } = panel.context;
  const pair = submitted((typed) => panel.attempt(() => client.pair(typed("url"), typed("code"))));
  return html`<form class="sa-stack" @submit=${pair}>
    <p>${t("setup.pair_body")}</p>
    <label class="sa-row">
      <span>${t("setup.code")}</span>
      <input type="text" name="code" class="sa-code" required autocomplete="off" spellcheck="false"
        data-focus />
    </label>
    <label class="sa-row">
      <span>${t("setup.address")}</span>
      <input type="text" name="url" required spellcheck="false"
        value=${client.address() ?? USUAL_ADDRESS} />
    </label>
    <div class="sa-actions">
      <span class="sa-hint">${t("setup.pair_hint")}</span>
      <button class="sa-button sa-primary" data-do="pair">${t("setup.pair")}</button>
    </div>
  </form>`;
}

/** Says that no ruleset is chosen yet, and leads a GM to the steps. */
export const noRuleset = ({ t, client, openSettings }: UiContext): unknown => [
  note(t("sheet.no_ruleset")),
  client.isGm ? button("setup", t("setup.title"), openSettings) : nothing,
];

export function rulesetChoice(panel: Panel): TemplateResult {
  const { t, say, client } = panel.context;
  const tiles = client.rulesets().map(({ id, label, about }, index) => {
    const choose = () => panel.attempt(() => client.configure({ settings: { ruleset: id } }));
    const face = html`<b>${say(label)}</b><span class="sa-hint">${say(about)}</span>`;
    return button(`ruleset-${id}`, face, choose, { focus: index === 0 });
  });
  return html`<p>${t("setup.ruleset_body")}</p><div class="sa-stack sa-tiles">${tiles}</div>`;
}

/** Draws a checklist whose steps are ticked as the GM selects, arms and targets. */
export function firstShot(context: UiContext, finish: () => void): TemplateResult {
  const { t, host, sheets } = context;
  const [scene, token] = [host.scene(), host.selected()[0]];
  const sheet = scene && token ? sheets.ofToken(scene, token) : null;
  const view = sheet === null ? null : sheets.read(sheet);
  const armed = view !== null && isArmed(view);
  const targeted = host.targeted().length > 0;
  const toSheet = () => sheet !== null && context.openSheet(sheet);
  const fire = () => {
    finish();
    context.openFire();
  };
  const prepare = () => {
    finish();
    context.openRoster();
  };
  return html`
    <ol class="sa-todo">
      <li ?data-done=${sheet !== null}><span>${t("setup.select")}</span></li>
      <li ?data-done=${armed}>
        <span>${t("setup.arm")}</span>
        ${button("sheet", t("sheet.open"), toSheet, { off: sheet === null })}
      </li>
      <li ?data-done=${targeted}><span>${t("setup.target")}</span></li>
    </ol>
    ${hint(t("setup.later"))}
    <div class="sa-actions">
      <span>${context.tools ? button("roster", t("roster.open"), prepare) : nothing}</span>
      ${button("finish", t("setup.finish"), finish, { focus: true })}
      ${button("first-shot", t("setup.fire"), fire, { kind: "primary", off: !armed })}
    </div>
  `;
}
