/** The rehearsal window: the viewed scene fought many times, for a GM. It changes nothing. */

import { html, nothing } from "lit-html";
import type { Given } from "../../contracts/client";
import type { Kind, Question } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button, section, segments } from "../controls/buttons";
import { row, select } from "../controls/fields";
import { downloadScenario } from "../download";
import { Panel } from "../panel";
import { details } from "./details";
import { fairForm, fairResult } from "./fair";
import { missingForm } from "./missing";
import { type OneFight, oneFight } from "./one-fight";
import { optionsForm } from "./options";
import { MOST_WHAT_IFS, Plan, type WhatIf } from "./plan";
import { type Report, reportOf } from "./report";
import { Run } from "./run";
import { verdict } from "./verdict";
import { comparison, whatIfForm } from "./what-ifs";

const ID = "rehearsal";
const TABS = ["details", "what_if", "one_fight", "options"] as const;

/** Shows the fight that a scenario's text holds. */
export type Watch = (scenario: string) => Promise<void>;

export function openRehearsal(context: UiContext, watch: Watch | null = null): void {
  if (!context.client.isGm) return;
  const open = context.panels.get(ID);
  if (open instanceof RehearsalWindow) open.catchUp();
  new RehearsalWindow(context, watch).open();
}

class RehearsalWindow extends Panel {
  #current: { plan: Plan; run: Run } | null = null;
  /** Kept from the last run while the next gets ready, so that the forms stay as they are. */
  #kinds: Kind[] = [];
  #stale = false;
  #tab: (typeof TABS)[number] = "details";
  /** The version whose details and fights are shown. */
  #column = 0;
  #fight = 0;

  constructor(
    context: UiContext,
    private readonly watch: Watch | null,
  ) {
    super(context, { id: ID, title: context.t("rehearsal.title"), width: 520, aside: true });
  }

  protected override opened(): void {
    const { host, client } = this.context;
    const compare = () => {
      const run = this.#current?.run;
      this.#stale = run ? run.request.onScene !== host.scene() || run.isStale() : false;
      this.draw();
    };
    this.onClose(host.onChange(compare));
    this.onClose(client.subscribe(compare));
    this.onClose(() => this.#current?.run.stop());
    this.#start();
  }

  /** Rehearses again if the figures are out of date, when the GM reopens the window. */
  catchUp(): void {
    if (this.#stale || this.failure || !this.#current) this.#start();
  }

  /** Rehearses the viewed scene as it now stands. `change` alters the plan first. */
  #start(change: (plan: Plan) => unknown = () => {}): void {
    const { context } = this;
    const [scene, last] = [context.host.scene(), this.#current];
    last?.run.stop();
    [this.#current, this.#stale, this.failure] = [null, false, null];
    if (last) change(last.plan);
    if (scene) {
      const plan = last?.plan.scene === scene ? last.plan : new Plan(context, scene);
      if (plan !== last?.plan) this.#kinds = [];
      const run = new Run(context.client, plan.request());
      this.#current = { plan, run };
      this.#column = Math.min(this.#column, plan.whatIfs.length);
      void this.#follow(run);
    }
    this.draw();
  }

  async #follow(run: Run): Promise<void> {
    const isShown = () => !this.closed && this.#current?.run === run;
    try {
      await run.follow(() => {
        if (!isShown()) return;
        this.#kinds = run.kinds;
        this.draw();
      });
    } catch (error) {
      if (isShown()) this.failure = explain(this.context, error);
    }
    this.draw();
    if (isShown() && run.progress?.state === "missing" && this.hasFocus) this.focus();
  }

  protected view(): unknown {
    const { context } = this;
    const { t } = context;
    if (!this.#current) {
      return html`<p class="sa-note sa-actions"><span>${t("rehearsal.no_scene")}</span>${this.#again()}</p>`;
    }
    const { plan, run } = this.#current;
    const missing = run.progress?.missing ?? [];
    const body = missing.length > 0 ? this.#missing(plan, missing) : this.#figures(plan, run);
    return html`
      <div class="sa-stack sa-roomy sa-rehearsal" ?data-stale=${this.#stale}
        data-state=${run.running ? "running" : (run.progress?.state ?? "stopped")}>${body}</div>
      <footer class="sa-stack">
        ${this.alerts()}
        ${this.#stale ? html`<p class="sa-note sa-warn" role="status">${t("rehearsal.stale")}</p>` : nothing}
        ${missing.length > 0 && !this.#stale ? nothing : this.#progress(plan, run)}
      </footer>
    `;
  }

  #missing(plan: Plan, missing: Question[]): unknown {
    const unanswered = () => missing.filter(({ key }) => !(key in plan.answers));
    const answer = (answers: Record<string, Given>) => {
      Object.assign(plan.answers, answers);
      if (unanswered().length > 0) this.draw();
      else this.#start();
    };
    const asked = unanswered();
    return missingForm(this.context, plan.scene, asked.length > 0 ? asked : missing, answer);
  }

  #figures(plan: Plan, run: Run): unknown {
    const { context } = this;
    const { t } = context;
    const report = reportOf(context, plan, run, this.#kinds);
    const tabs = TABS.map((value) => ({ value, label: t(`rehearsal.tab.${value}`) }));
    const show = (tab: (typeof TABS)[number]) => {
      this.#tab = tab;
      this.draw();
    };
    const forget = () => this.#start(() => Object.assign(plan, { answers: {} }));
    const answered = html`<p class="sa-hint sa-actions">
      <span>${t("rehearsal.answered")}</span>
      ${button("forget-answers", t("rehearsal.forget"), forget, { kind: "quiet" })}
    </p>`;
    return html`
      ${verdict(report, run.running)}
      ${segments(t("rehearsal.title"), tabs, this.#tab, show)}
      ${this.#tabBody(plan, run, report)}
      <p class="sa-hint" data-left-out>${t("rehearsal.left_out", { rounds: plan.options.rounds })}</p>
      ${Object.keys(plan.answers).length > 0 ? answered : nothing}
    `;
  }

  #tabBody(plan: Plan, run: Run, report: Report): unknown {
    if (this.#tab === "what_if") return this.#whatIfs(plan, run, report);
    if (this.#tab === "options") {
      return optionsForm(this.context, plan.options, (changes) =>
        this.#start(() => plan.choose(changes)),
      );
    }
    const figures = report.versions[this.#column]?.figures;
    const shown =
      figures &&
      (this.#tab === "details"
        ? details(report, figures)
        : oneFight(report, figures, this.#oneFight(run)));
    return html`${this.#versionSelect(report)}${shown ?? nothing}`;
  }

  #versionSelect({ versions }: Report): unknown {
    if (versions.length < 2) return nothing;
    const label = this.context.t("rehearsal.version");
    const options = versions.map(({ label }, index) => ({ value: String(index), label }));
    const choose = (column: string) => {
      this.#column = Number(column);
      this.draw();
    };
    return row(label, select({ name: "version", label }, options, String(this.#column), choose));
  }

  #whatIfs(plan: Plan, run: Run, report: Report): unknown {
    const { t } = this.context;
    if (report.kinds.length === 0) return nothing;
    const add = (whatIf: WhatIf) => {
      if (whatIf.count === null && whatIf.weapon === null) this.fail(t("rehearsal.no_change"));
      else if (plan.has(whatIf)) this.fail(t("rehearsal.compared"));
      else if (plan.whatIfs.length < MOST_WHAT_IFS) this.#start(() => plan.whatIfs.push(whatIf));
      else this.fail(t("rehearsal.too_many", { limit: MOST_WHAT_IFS }));
    };
    const remove = (index: number) => this.#start(() => plan.whatIfs.splice(index, 1));
    const fair = html`${fairForm(report, (fair) => this.#start(() => Object.assign(plan, { fair })))}
      ${plan.fair ? fairResult(report, plan.fair, run.progress, add) : nothing}`;
    return html`${comparison(report, remove)}
      ${section(t("rehearsal.change"), whatIfForm(report, add))}
      ${section(t("rehearsal.make_fair"), fair)}`;
  }

  #oneFight(run: Run): OneFight {
    const { watch, context } = this;
    const use = (number: number, work: (scenario: string) => unknown) =>
      this.attempt(async () => {
        const scenario = await run.scenario(this.#column, number);
        if (!this.closed) await work(scenario);
      });
    const title = (number: number) => context.t("rehearsal.file", { number: number + 1 });
    return {
      typed: this.#fight,
      type: (number) => {
        this.#fight = number;
        this.draw();
      },
      save: (number) => use(number, (scenario) => downloadScenario(title(number), scenario)),
      watch: watch && ((number) => use(number, watch)),
      busy: this.busy,
    };
  }

  #progress(plan: Plan, run: Run): unknown {
    const { t } = this.context;
    const { columns = [], state = "running" } = run.progress ?? {};
    const versions = plan.whatIfs.length + 1;
    const wanted = plan.options.fights * versions;
    const fought = columns.slice(0, versions).reduce((sum, one) => sum + one.figures.fights, 0);
    const ended = state === "running" || state === "missing" ? "stopped" : state;
    const going = plan.fair && fought === wanted ? "searching" : "running";
    const stop = () => {
      run.stop();
      this.draw();
    };
    const meter = html`<i class="sa-meter" style="--share: ${fought / wanted}"></i>`;
    return html`${run.running ? meter : nothing}
      <div class="sa-actions">
        <span class="sa-hint" data-progress>
          ${t(`rehearsal.state.${run.running ? going : ended}`, { fought, wanted })}
        </span>
        ${run.running && !this.#stale ? button("stop", t("rehearsal.stop"), stop) : this.#again()}
      </div>`;
  }

  #again(): unknown {
    const look = this.#stale ? ({ kind: "primary" } as const) : {};
    return button("rehearse", this.context.t("rehearsal.again"), () => this.#start(), look);
  }
}
