/** The settings of a table that is set up. Each change is saved at once. */

import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Queue } from "../../contracts/queue";
import type { Scalar } from "../../contracts/sheets";
import type { Policy, Settings } from "../../contracts/wire";
import { button, section } from "../controls/buttons";
import { checkbox, entryOptions, fields, numberInput, row, select } from "../controls/fields";
import { hint } from "../controls/notes";
import { effectsSection } from "../effects/preferences";
import type { Panel } from "../panel";
import { autoAnswerRows } from "../prompts/auto-answers";
import { offerRest } from "../prompts/rest";
import { confirmRulesetChange } from "./ruleset-change";
import { pairingForm } from "./setup";

const LEVELS = ["never", "matters", "always"] as const;

export function autoAnswersSection(panel: Panel): unknown {
  const { t, client } = panel.context;
  const rows = autoAnswerRows(panel.context, () => panel.draw());
  return rows.length > 0 ? section(t(client.isGm ? "habit.gm" : "habit.player"), rows) : nothing;
}

const edits = new Queue();
/** Saves an edit once the earlier ones are stored, so that it starts from what they left. */
const saveInTurn = (panel: Panel, edit: () => Promise<void>) => panel.save(() => edits.add(edit));

export function tableTab(panel: Panel): TemplateResult {
  const { t, client, host, tools } = panel.context;
  const { review = "matters", reveal = false, timeout = 30 } = client.world().policy;
  const set = (changes: Policy) =>
    saveInTurn(panel, () => client.configure({ policy: { ...client.world().policy, ...changes } }));
  const level = (value: (typeof LEVELS)[number]) => html`<label class="sa-check sa-level">
    <input type="radio" name="sidearm-review" value=${value} .checked=${live(value === review)}
      @change=${() => set({ review: value })} />
    <span><b>${t(`level.${value}`)}</b><small>${t(`level.${value}_hint`)}</small></span>
  </label>`;
  const seconds = { name: "timeout", label: t("settings.timeout"), minimum: 1, maximum: 3600 };
  const setSeconds = (value: number | null) => value !== null && set({ timeout: value });
  const setReveal = (on: boolean) => set({ reveal: on });
  const scene = host.scene();
  const rest = () => scene && offerRest(panel.context, scene);
  const lock = (on: boolean) => panel.save(async () => tools?.setLocked(on));
  const off = !scene || client.status().state !== "ready";
  return html`
    ${section(t("settings.review"), LEVELS.map(level))}
    ${section(t("settings.players"), [
      checkbox({ name: "reveal", label: t("settings.reveal") }, reveal, setReveal),
      tools && checkbox({ name: "locked", label: t("lock.setting") }, tools.locked(), lock),
      row(seconds.label, numberInput(seconds, timeout, setSeconds)),
    ])}
    ${autoAnswersSection(panel)}
    ${effectsSection(panel.context, () => panel.draw())}
    <div class="sa-inline">
      ${tools ? button("roster", t("roster.open"), panel.context.openRoster) : nothing}
      ${button("rest", `${t("rest.title")}…`, rest, { off })}
    </div>
  `;
}

export function rulesTab(panel: Panel, settings: Settings): unknown {
  const { context } = panel;
  const { catalog } = context.client.world();
  const offered = context.client.rulesets();
  const options = entryOptions(context, offered.length > 0 || !catalog ? offered : [catalog]);
  const traits = { name: "ruleset", label: context.t("setup.ruleset") };
  const choose = (id: string) => panel.save(() => confirmRulesetChange(context, id));
  const change = (key: string, value: Scalar | null) =>
    saveInTurn(panel, async () => {
      const now = context.client.world().settings;
      if (now?.ruleset !== settings.ruleset) return;
      const { [key]: _, ...rest } = now.options ?? {};
      const options = value === null ? rest : { ...rest, [key]: value };
      await context.client.configure({ settings: { ...now, options } });
    });
  const group = (title: string, houseRules: boolean) => {
    const some = (catalog?.settings ?? []).filter(({ book }) => Boolean(book) === houseRules);
    if (some.length === 0) return nothing;
    return section(title, fields(context, some, settings.options ?? {}, change));
  };
  return html`
    <div class="sa-stack">
      ${row(traits.label, select(traits, options, settings.ruleset, choose))}
      ${hint(catalog && context.say(catalog.about))}
    </div>
    ${group(context.t("settings.readings"), false)}
    ${group(context.t("settings.house_rules"), true)}
  `;
}

export function bridgeTab(panel: Panel): unknown {
  const { t, client } = panel.context;
  const { state, executing } = client.status();
  const address = client.address();
  const linked = state === "ready" || state === "paused";
  const unpair = () => panel.attempt(() => client.unpair());
  const paired = (url: string) => html`<div class="sa-actions">
    <span>${t("settings.paired", { address: url })}</span>
    ${button("unpair", t("settings.unpair"), unpair, { kind: "danger" })}
  </div>`;
  return html`
    ${linked ? html`<p>${t(executing ? "settings.executing" : "settings.relaying")}</p>` : nothing}
    ${address === null ? nothing : paired(address)}
    ${address === null || !linked ? pairingForm(panel) : nothing}
  `;
}
