/** The fire window's row for whom or where to shoot. */

import { html, nothing, type TemplateResult } from "lit-html";
import type { Point, TokenRef } from "../../contracts/ui-host";
import type { Kit } from "../context";
import { button } from "../controls/buttons";
import { select } from "../controls/fields";
import { pointControls } from "../controls/point";
import type { Choice } from "./state";

export interface Aiming {
  target(tokens: string[]): void;
  place(at: Point): void;
  pick(): void;
}

/** Tokens as chips that can be removed, and a list to add another from. */
export function tokenSet(
  { t }: Kit,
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

export function aimRow(kit: Kit, choice: Choice, aiming: Aiming): unknown {
  const { t } = kit;
  const aims = choice.current?.mode.aims;
  if (!aims || aims === "none") return nothing;
  const all = kit.stage.tokens(choice.scene);
  const centerOf = (token?: string) => all.find(({ id }) => id === token)?.center;
  const from = centerOf(choice.shooters[0]);
  const away = ({ center: [x, y] }: TokenRef) => (from ? Math.hypot(x - from[0], y - from[1]) : 0);
  const tokens = all
    .filter(({ id }) => !choice.shooters.includes(id))
    .sort((a, b) => away(a) - away(b));
  const labelled = (label: string, control: unknown) =>
    html`<div class="sa-aim"><span>${label}</span><div class="sa-inline">${control}</div></div>`;
  if (aims === "tokens") {
    return labelled(
      t("fire.targets"),
      tokenSet(kit, "target", tokens, choice.targets, aiming.target),
    );
  }
  const square = aims === "point" ? choice.at : null;
  const options = [
    { value: "", label: t(square ? "fire.square" : "fire.choose_target") },
    ...tokens.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const label = t("fire.target");
  const current = square ? "" : (choice.targets[0] ?? "");
  const start = square ?? centerOf(choice.targets[0]) ?? from ?? null;
  return labelled(label, [
    select({ name: "target", label }, options, current, (id) => aiming.target(id ? [id] : [])),
    aims === "point" ? pointControls(kit, start, aiming.pick, aiming.place) : nothing,
  ]);
}
