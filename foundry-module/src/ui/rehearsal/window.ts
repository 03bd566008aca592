/** The rehearsal window: the viewed scene fought many times, for a GM. */

import { html, nothing } from "lit-html";
import type { Given } from "../../contracts/calls";
import type { Copy, Figures, Question } from "../../contracts/wire";
import { explain, type UiContext } from "../context";
import { button, quietButton, section, segments } from "../controls/buttons";
import { row, select } from "../controls/fields";
import { EditLog, type EditStep } from "../edit-log";
import { Panel } from "../panel";
import { details } from "./details";
import { unarmedForm, undecided } from "./idle";
import { missingForm } from "./missing";
import { oneFight, type Watch } from "./one-fight";
import { optionsForm } from "./options";
import { type ChosenWhatIf, MOST_WHAT_IFS, RehearsalPlan } from "./plan";
import { type Report, reportOf } from "./report";
import { Run } from "./run";
import { advisedChanges, copyOutline, tuningForm, tuningResult } from "./tuning";
import { verdict } from "./verdict";
import { comparison, whatIfForm } from "./what-ifs";

const ID = "rehearsal";
const TABS = ["details", "what_if", "one_fight", "options"] as const;

/** What the GM is looking at. `column` is the version whose details and fights are shown. */
type Shown = { tab: (typeof TABS)[number]; column: number; fight: number };

export function openRehearsal(context: UiContext, watch: Watch | null = null): void {
  if (!context.client.isGm) return;
  const open = context.panels.get(ID);
  if (open instanceof RehearsalWindow) open.catchUp();
  new RehearsalWindow(context, watch).open();
}

class RehearsalWindow extends Panel {
  /** Null while no scene is viewed. */
  #run: Run | null = null;
  #stale = false;
  #shown: Shown = { tab: "details", column: 0, fight: 0 };
  readonly #edits = new EditLog(this);
  /** An edit is being made to the scene, whose figures are about to be out of date. */
  #editing = false;
  /** The advice that is drawn on the map, as JSON. */
  #drawn = "null";

  constructor(
    context: UiContext,
    private readonly watch: Watch | null,
  ) {
    super(context, { id: ID, title: context.t("rehearsal.title"), width: 520, aside: true });
  }

  protected override opened(): void {
    this.follow(() => {
      this.#stale = this.#run?.isStale(this.context.host.scene()) ?? false;
      this.draw();
    });
    this.onClose(() => this.#run?.stop());
    this.#start();
  }

  /** Rehearses again if the figures are out of date, when the GM reopens the window. */
  catchUp(): void {
    if (this.#stale || this.failure || !this.#run) this.#start();
  }

  /** Rehearses the viewed scene as it now stands. The plan is kept if the scene is the same. */
  #start = (): void => {
    const { context } = this;
    const scene = context.host.scene();
    const last = this.#run?.plan.scene === scene ? this.#run : null;
    this.#run?.stop();
    [this.#run, this.#stale, this.failure] = [null, false, null];
    if (scene) {
      this.#run = new Run(
        context.client,
        last?.plan ?? new RehearsalPlan(context, scene),
        last?.kinds,
      );
      void this.#follow(this.#run);
    }
    this.#show({ column: Math.min(this.#shown.column, this.#run?.plan.whatIfs.length ?? 0) });
  };

  async #follow(run: Run): Promise<void> {
    try {
      await run.follow(() => this.draw());
    } catch (error) {
      if (this.#run === run && !this.closed) this.failure = explain(this.context, error);
    }
    this.draw();
    if (this.#run === run && run.progress?.state === "missing" && this.hasFocus) this.focus();
  }

  #show(changes: Partial<Shown>): void {
    Object.assign(this.#shown, changes);
    this.draw();
  }

  override draw(): void {
    super.draw();
    const run = this.#run;
    const shown = run && !this.#stale && this.#shown.tab === "what_if";
    const changes = shown ? advisedChanges(run) : null;
    // Another window's areas stay on the map for as long as the advice does not change.
    if (this.closed || JSON.stringify(changes) === this.#drawn) return;
    this.#drawn = JSON.stringify(changes);
    const { added = [], removed = [] } = changes ?? {};
    const [scene, outlines] = [run?.plan.scene ?? "", added.map(copyOutline)];
    this.paint(scene, outlines, removed);
    this.keepClearOf(scene, [...outlines, ...removed]);
  }

  /** Makes one edit to the scene, which can be taken back, and then rehearses it again. */
  #edit = async (words: string, steps: EditStep[]): Promise<void> => {
    if (this.#editing) return;
    this.#editing = true;
    await this.#edits.make(words, steps);
    this.#editing = false;
    if (this.failure || this.closed) this.draw();
    else this.#start();
  };

  #place = (name: string, copies: Copy[]): void => {
    const [{ t, sheets }, plan] = [this.context, this.#run?.plan];
    if (!plan) return;
    const add = async () => {
      const made = await sheets.addCopies(plan.scene, copies);
      plan.goal = null;
      return made;
    };
    void this.#edit(t("edit.added", { name: `${name} ×${copies.length}` }), [add]);
  };

  protected view(): unknown {
    const [run, { t }] = [this.#run, this.context];
    if (!run) {
      return html`<p class="sa-note sa-actions"><span>${t("rehearsal.no_scene")}</span>${this.#again()}</p>`;
    }
    const missing = run.progress?.missing ?? [];
    const question = missing.length > 0 ? this.#missing(run.plan, missing) : this.#unarmed(run);
    return html`
      <div class="sa-stack sa-roomy sa-rehearsal" ?data-stale=${this.#stale}
        data-state=${run.running ? "running" : (run.progress?.state ?? "stopped")}>${question ?? this.#figures(run)}</div>
      <footer class="sa-stack">
        ${this.alerts()}${this.#edits.view()}
        ${this.#stale ? html`<p class="sa-note sa-warn" role="status">${t("rehearsal.stale")}</p>` : nothing}
        ${question && !this.#stale ? nothing : this.#progress(run)}
      </footer>
    `;
  }

  #unarmed(run: Run): unknown {
    const { catalog } = this.context.client.world();
    if (!catalog || undecided(run).length === 0) return null;
    return unarmedForm(this.#edits.editor(catalog), run, this.#edit);
  }

  #missing(plan: RehearsalPlan, missing: Question[]): unknown {
    const unanswered = () => missing.filter(({ key }) => !(key in plan.answers));
    const answer = (answers: Record<string, Given>, leftOut?: string) => {
      Object.assign(plan.answers, answers);
      if (leftOut) plan.lacking.add(leftOut);
      if (unanswered().length > 0) this.draw();
      else this.#start();
    };
    const asked = unanswered();
    return missingForm(this.context, plan.scene, asked.length > 0 ? asked : missing, answer);
  }

  #figures(run: Run): unknown {
    const [{ t }, { plan }] = [this.context, run];
    const report = reportOf(this.context, run, this.#start);
    const tabs = TABS.map((value) => ({ value, label: t(`rehearsal.tab.${value}`) }));
    const forget = () => {
      plan.answers = {};
      plan.lacking.clear();
      this.#start();
    };
    const answered = html`<p class="sa-hint sa-actions">
      <span>${t("rehearsal.answered")}</span>
      ${quietButton("forget-answers", t("rehearsal.forget"), forget)}
    </p>`;
    return html`
      ${run.progress || run.running ? verdict(report) : nothing}
      ${segments(t("rehearsal.title"), tabs, this.#shown.tab, (tab) => this.#show({ tab }))}
      ${this.#tabBody(report)}
      <p class="sa-hint" data-left-out>
        ${t("rehearsal.not_played", { rounds: plan.options.rounds })}
        ${t(`rehearsal.order.${run.shuffles ? "shuffled" : "kept"}`)}
      </p>
      ${Object.keys(plan.answers).length > 0 ? answered : nothing}
    `;
  }

  #tabBody(report: Report): unknown {
    const { tab, column } = this.#shown;
    if (tab === "what_if") return this.#whatIfs(report);
    if (tab === "options") return optionsForm(report);
    const figures = report.versions[column]?.figures;
    const draw = tab === "details" ? details : this.#oneFight;
    return html`${this.#versionSelect(report)}${figures ? draw(report, figures) : nothing}`;
  }

  #versionSelect({ versions }: Report): unknown {
    if (versions.length < 2) return nothing;
    const traits = { name: "version", label: this.context.t("rehearsal.version") };
    const options = versions.map(({ label }, index) => ({ value: String(index), label }));
    const choose = (column: string) => this.#show({ column: Number(column) });
    return row(traits.label, select(traits, options, String(this.#shown.column), choose));
  }

  #whatIfs(report: Report): unknown {
    const [{ t }, { plan, kinds }] = [this.context, report.run];
    if (kinds.length === 0) return nothing;
    const add = (whatIf: ChosenWhatIf) => {
      const limit = MOST_WHAT_IFS;
      if (whatIf.count === null && !whatIf.weapon) return this.fail(t("rehearsal.no_change"));
      if (plan.has(whatIf)) return this.fail(t("rehearsal.compared"));
      if (plan.whatIfs.length >= limit) return this.fail(t("rehearsal.too_many", { limit }));
      plan.whatIfs.push(whatIf);
      this.#start();
    };
    const uses = { compare: add, place: this.#stale ? null : this.#place };
    const over = report.run.progress?.columns[0]?.figures.verdict === "over";
    return html`${over ? nothing : section(t("rehearsal.tune"), [tuningForm(report), tuningResult(report, uses)])}
      ${section(t("rehearsal.change"), whatIfForm(report, add))}
      ${comparison(report)}`;
  }

  #oneFight = (report: Report, figures: Figures): unknown =>
    oneFight(report, figures, {
      typed: this.#shown.fight,
      type: (fight) => this.#show({ fight }),
      fetch: (number, use) =>
        this.attempt(async () => {
          const scenario = await report.run.scenario(this.#shown.column, number);
          if (!this.closed) await use(scenario);
        }),
      watch: this.watch,
      off: this.busy,
    });

  #progress(run: Run): unknown {
    const [{ t }, { plan }] = [this.context, run];
    const { columns = [], state = "running" } = run.progress ?? {};
    const over = columns.filter(({ figures }) => figures.verdict === "over");
    const versions = plan.whatIfs.length + 1 - over.length;
    const wanted = plan.options.fights * versions;
    const fought = columns.reduce((sum, one) => sum + one.figures.fights, 0);
    const ended = state === "running" || state === "missing" ? "stopped" : state;
    const going = plan.goal && fought === wanted ? "searching" : "running";
    const stop = () => {
      run.stop();
      this.draw();
    };
    const meter = html`<i class="sa-meter" style="--share: ${fought / (wanted || 1)}"></i>`;
    return html`${run.running ? meter : nothing}
      <div class="sa-actions">
        <span class="sa-hint" data-progress>
          ${wanted ? t(`rehearsal.state.${run.running ? going : ended}`, { fought, wanted }) : nothing}
        </span>
        ${run.running && !this.#stale ? button("stop", t("rehearsal.stop"), stop) : this.#again()}
      </div>`;
  }

  #again(): unknown {
    const look = this.#stale ? ({ kind: "primary" } as const) : {};
    return button("rehearse", this.context.t("rehearsal.again"), this.#start, look);
  }
}
