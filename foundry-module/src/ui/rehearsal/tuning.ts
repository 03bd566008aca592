/** "Tune it": the form that starts the search, the counts that it has tried, and its advice. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Changes, Copy, Shape, Tuning } from "../../contracts/wire";
import { tokenName } from "../context";
import { button, quietButton } from "../controls/buttons";
import { formList } from "../controls/chooser";
import type { ChosenWhatIf } from "./plan";
import type { Report } from "./report";
import type { Run } from "./run";
import { risks } from "./verdict";
import { kindForm } from "./what-ifs";

type Band = Tuning["band"];
const BANDS: Band[] = ["easy", "hard", "deadly", "hopeless"];
/** With these the search has tried nothing. */
const UNTUNED: unknown[] = ["early", "none"];

interface Uses {
  compare(whatIf: ChosenWhatIf): void;
  /** Null while the copies cannot be placed. */
  place: ((name: string, copies: Copy[]) => void) | null;
}

export function tuningForm(report: Report): TemplateResult {
  const [{ t }, { plan }] = [report.context, report.run];
  const bands = BANDS.map((value) => ({ value, label: t(`rehearsal.band.${value}`) }));
  const inputs = formList("band", t("rehearsal.column.difficulty"), bands, plan.band);
  const form = { id: "tune", inputs, button: "tune", label: t("rehearsal.find"), foes: true };
  return kindForm(report, form, (kind, typed) => {
    plan.band = typed("band") as Band;
    plan.goal = { kind, band: plan.band };
    report.restart();
  });
}

/** Gives the tokens that the advice would add and remove, once there is any advice. */
export function advisedChanges({ progress }: Run): Changes | null {
  const { tried, advice } = progress?.tuning ?? {};
  return (advice && tried?.[advice.count]?.changes) ?? null;
}

/** Gives the outline that shows on the map where a copy would stand. */
export function copyOutline({ at: [x, y], size: [width, height] }: Copy): Shape {
  const flat = { direction: 0, width: 0, angle: 0, elevation: null, slope: 0, levels: [null] };
  const size = Math.max(width, height) / 2;
  return { kind: "circle", origin: [x + width / 2, y + height / 2], size, ...flat };
}

export function tuningResult({ context, run }: Report, { compare, place }: Uses): unknown {
  const [{ t }, { goal, scene }, tuning] = [context, run.plan, run.progress?.tuning];
  if (!goal || !tuning) return nothing;
  const [{ kind }, { advice }] = [goal, tuning];
  const label = (count: number | string) => `${kind.name} ×${count}`;
  const rows = Object.entries(tuning.tried)
    .filter(([, { figures }]) => figures.fights > 0 && !UNTUNED.includes(advice?.fit))
    .map(([id, { figures }]) => ({ id, label: label(id), figures, best: +id === advice?.count }));
  const table = rows.length > 0 ? risks(context, "tried", rows) : nothing;
  if (!advice) return table;
  const { added = [], removed = [] } = advisedChanges(run) ?? {};
  const { count, fit } = advice;
  const names = removed.map((token) => tokenName(context, scene, token)).join(", ");
  const [words, off] = [t("rehearsal.place", { count: added.length }), !place];
  const put = () => place?.(kind.name, added);
  const placing = button("place-copies", words, put, { kind: "primary", off });
  const comparing = button("compare-tuned", t("rehearsal.compare"), () =>
    compare({ kind, count, weapon: null }),
  );
  // The styles fade the window while the pointer or the focus is on this button.
  const seeing = quietButton("see-map", t("rehearsal.see_map"), () => {});
  const changes = added.length + removed.length > 0;
  return html`${table}
    <div class="sa-note sa-actions ${fit === "inside" ? "" : "sa-warn"}" role="status"
      data-advice=${count} data-fit=${fit}>
      <span>
        ${t(`rehearsal.fit.${fit}`, { who: label(count), band: t(`rehearsal.band.${tuning.band}`) })}
        ${added.length > 0 && place ? t("rehearsal.to_add") : nothing}
        ${names && place ? t("rehearsal.to_remove", { names }) : nothing}
      </span>
      ${changes && place ? seeing : nothing}${changes ? comparing : nothing}${added.length > 0 ? placing : nothing}
    </div>`;
}
