/** Changing the ruleset. The new one cannot read what the old one left, so that is cleared first. */

import { html, nothing } from "lit-html";
import { glance, tokenName, type UiContext, unlessRefused } from "../context";
import { confirmLoss } from "../dialog";

/** Lists in words the open actions, and what lingers on any scene. */
async function unfinished(context: UiContext): Promise<string[]> {
  const { client, t, say } = context;
  const found = client.prompts().map(({ card, questions, awaited }) => {
    const what = card?.title ?? [...questions, ...awaited][0]?.text;
    return t("switch.open", { what: what ?? t("review.title") });
  });
  for (const scene of client.scenesWithFacts()) {
    const { lingering } = await glance(client, scene);
    for (const { token, label } of lingering) {
      found.push(`${tokenName(context, scene, token)}: ${say(label)}`);
    }
  }
  return found;
}

async function change({ client }: UiContext, ruleset: string): Promise<void> {
  for (const { action } of client.prompts()) await client.cancel(action);
  for (const scene of client.scenesWithFacts()) {
    unlessRefused(await client.act({ scene, do: "rest", quiet: true }));
  }
  // A GM who confirms everything has just confirmed this.
  for (const { action } of client.prompts()) await client.rule(action, {}, true);
  await client.configure({ settings: { ruleset } });
}

export async function confirmRulesetChange(context: UiContext, ruleset: string): Promise<void> {
  const { t } = context;
  const cleared = await unfinished(context);
  const list = html`<p>${t("switch.cleared")}</p>
    <ul class="sa-list">${cleared.map((words) => html`<li>${words}</li>`)}</ul>`;
  context.panels.get("ruleset")?.close();
  confirmLoss(context, {
    id: "ruleset",
    title: t("setup.ruleset"),
    body: html`<p>${t("settings.switch_body")} ${t("switch.reloaded")}</p>
      ${cleared.length > 0 ? list : nothing}`,
    yes: [t("settings.switch"), () => change(context, ruleset)],
  });
}
