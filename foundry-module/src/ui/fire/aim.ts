/** The fire window's row for whom or where to shoot. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Point, TokenRef } from "../../contracts/ui-host";
import type { UiContext } from "../context";
import { button } from "../controls/buttons";
import { select } from "../controls/fields";
import { pointControls } from "../controls/point";
import type { FireState } from "./state";

export interface Aiming {
  target(tokens: string[]): void;
  place(at: Point): void;
  pick(): void;
}

/** Tokens as chips that can be removed, and a list to add another from. */
export function tokenSet(
  { t }: UiContext,
  name: string,
  tokens: TokenRef[],
  chosen: string[],
  change: (tokens: string[]) => unknown,
): TemplateResult {
  const chips = tokens
    .filter(({ id }) => chosen.includes(id))
    .map((token) => {
      const remove = () => change(chosen.filter((id) => id !== token.id));
      const look = { kind: "quiet", name: t("common.remove", { name: token.name }) } as const;
      return html`<span class="sa-chip" data-token=${token.id}>
        <span>${token.name}</span>${button("remove-token", "×", remove, look)}
      </span>`;
    });
  const others = tokens
    .filter(({ id }) => !chosen.includes(id))
    .map(({ id, name }) => ({ value: id, label: name }));
  const label = t("common.add");
  const add = select({ name, label }, [{ value: "", label }, ...others], "", (id) =>
    change([...chosen, id]),
  );
  return html`<div class="sa-inline">${chips}${others.length > 0 ? add : nothing}</div>`;
}

export function aimRow(context: UiContext, state: FireState, aiming: Aiming): unknown {
  const { t } = context;
  const aims = state.current?.mode.aims;
  if (!aims || aims === "none") return nothing;
  const all = context.host.tokens(state.scene);
  const centerOf = (token?: string) => all.find(({ id }) => id === token)?.center;
  const from = centerOf(state.shooters[0]);
  const away = ({ center: [x, y] }: TokenRef) => (from ? Math.hypot(x - from[0], y - from[1]) : 0);
  const tokens = all
    .filter(({ id }) => !state.shooters.includes(id))
    .sort((a, b) => away(a) - away(b));
  const labelled = (label: string, control: unknown) =>
    html`<div class="sa-aim"><span>${label}</span><div class="sa-inline">${control}</div></div>`;
  if (aims === "tokens") {
    return labelled(
      t("fire.targets"),
      tokenSet(context, "target", tokens, state.targets, aiming.target),
    );
  }
  const square = aims === "point" ? state.at : null;
  const options = [
    { value: "", label: t(square ? "fire.square" : "fire.choose_target") },
    ...tokens.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const label = t("fire.target");
  const current = square ? "" : (state.targets[0] ?? "");
  const start = square ?? centerOf(state.targets[0]) ?? from ?? null;
  return labelled(label, [
    select({ name: "target", label }, options, current, (id) => aiming.target(id ? [id] : [])),
    aims === "point" ? pointControls(context, start, aiming.pick, aiming.place) : nothing,
  ]);
}
