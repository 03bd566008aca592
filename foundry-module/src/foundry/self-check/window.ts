/** The self-check's window. */

import { html, nothing, render } from "lit-html";
import type { Frame } from "../../contracts/ui-host";
import { selectedTokens } from "../documents";
import { openFrame } from "../screen/frames";
import { localize, notify } from "../screen/i18n";
import type { Running } from "../screen/running";
import { isScratch } from "../storage/flags";
import { bugReport, type ProbeResult, readings, runSelfCheck } from "./run";

const MARKS = { ok: "✓", failed: "✗", skipped: "–" };

/** Kept here, so that a window closed during a check shows it when it is opened again. */
const check = {
  actor: "",
  steps: [] as ProbeResult[],
  busy: false,
  frame: null as Frame | null,
};

const actors = (): Actor[] => game.actors.filter((actor) => !isScratch(actor));
const chosen = (): Actor | null => game.actors.get(check.actor) ?? null;

function numbers({ windows }: Running, actor: Actor) {
  const rows = readings(actor).map(({ field, value, from, path }) => {
    const choice = field.choices.find((one) => one.value === value);
    const shown = typeof value === "boolean" ? localize(`check.${value ? "yes" : "no"}`) : value;
    const source = from === "missing" && field.optional ? "optional" : from;
    return html`<tr>
      <th scope="row">${windows.say(field.label)}</th>
      <td>${choice ? windows.say(choice.label) : (shown ?? "?")}</td>
      <td>${from === "path" ? html`<code>${path}</code>` : localize(`check.from.${source}`)}</td>
    </tr>`;
  });
  if (!rows.length) return html`<p>${localize("check.no_ruleset")}</p>`;
  return html`<table><caption>${localize("check.numbers")}</caption><tbody>${rows}</tbody></table>`;
}

function resultLine({ windows }: Running, { id, state, cause }: ProbeResult) {
  const why =
    typeof cause === "object" ? windows.say(cause) : html`<span lang="en">${cause}</span>`;
  return html`<li data-state=${state}>
    ${MARKS[state]} ${localize(`check.step.${id}`)}${cause && [": ", why]}
    ${state === "failed" ? html`<p>${localize(`check.means.${id}`)}</p>` : nothing}
  </li>`;
}

function results(running: Running) {
  const count = (state: ProbeResult["state"]) =>
    String(check.steps.filter((step) => step.state === state).length);
  const counts = { ok: count("ok"), failed: count("failed"), skipped: count("skipped") };
  const lines = (failed: boolean) =>
    check.steps
      .filter(({ state }) => (state === "failed") === failed)
      .map((step) => resultLine(running, step));
  const report = bugReport(running, chosen(), check.steps);
  const copy = async () => {
    await game.clipboard.copyPlainText(report);
    notify("info", localize("check.copied"));
  };
  const reportBox = html`
    <textarea readonly rows="4" aria-label=${localize("check.report")} .value=${report}></textarea>
    <button type="button" @click=${copy}>${localize("check.copy")}</button>`;
  return html`
    <p role="status">${localize(check.busy ? "check.running" : "check.summary", counts)}</p>
    <ul class="sidearm-check-failures">${lines(true)}</ul>
    <ul>${lines(false)}</ul>
    ${check.busy ? nothing : reportBox}`;
}

async function run(running: Running): Promise<void> {
  Object.assign(check, { busy: true, steps: [] });
  draw(running);
  await runSelfCheck(running, chosen(), (step) => {
    check.steps.push(step);
    draw(running);
  });
  check.busy = false;
  draw(running);
}

function draw(running: Running): void {
  if (!check.frame) return;
  const actor = chosen();
  const choose = (event: Event) => {
    check.actor = (event.target as HTMLSelectElement).value;
    draw(running);
  };
  const option = ({ id, name }: Actor) =>
    html`<option value=${id ?? ""} ?selected=${id === check.actor}>${name}</option>`;
  render(
    html`<div class="sidearm-check">
      <p>${localize("check.about")}</p>
      <div class="sidearm-check-start">
        <select aria-label=${localize("check.actor")} ?disabled=${check.busy} @change=${choose}>
          ${actors().length ? actors().map(option) : html`<option>${localize("check.no_actor")}</option>`}
        </select>
        <button type="button" autofocus ?disabled=${check.busy} @click=${() => run(running)}>
          ${localize("check.run")}
        </button>
      </div>
      ${check.steps.length || check.busy ? results(running) : nothing}
      ${actor ? numbers(running, actor) : nothing}
    </div>`,
    check.frame.body,
  );
}

export function openSelfCheck(running: Running): void {
  check.frame?.raise?.();
  if (check.frame || !game.user.isGM) return;
  const selected = selectedTokens()[0]?.document.actorId;
  if (!check.busy) check.actor = selected || (chosen() ?? actors()[0])?.id || "";
  const onClose = () => {
    check.frame = null;
  };
  const title = localize("check.title");
  check.frame = openFrame({ id: "sidearm-self-check", title, width: 560, onClose });
  draw(running);
}
