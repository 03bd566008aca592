/** What this user calls each token: numbered where names repeat, just as on the cards. */

import { numbered, tokenNumbers } from "../../contracts/token-numbers";
import { isNameConcealed } from "../read/snapshot";
import { localize } from "./i18n";

function numbersOn(scene: Scene, gm = game.user.isGM): Map<string, number> {
  const named = scene.tokens
    .filter(({ actor }) => !!actor)
    .map((token) => {
      const { name, hidden } = token;
      return { id: token.id ?? "", name, hidden, concealed: isNameConcealed(token) };
    });
  return tokenNumbers(named, gm);
}

export function namesOn(scene: Scene): (token: TokenDocument) => string {
  const numbers = numbersOn(scene);
  return (token) => {
    const name = !game.user.isGM && isNameConcealed(token) ? localize("someone") : token.name;
    return numbered(name, numbers.get(token.id ?? ""));
  };
}

/** What players call a token whose name they can read. */
export function publicName({ name, id, parent }: TokenDocument): string {
  return numbered(name, parent ? numbersOn(parent, false).get(id ?? "") : undefined);
}

function numberRows(tracker: HTMLElement | null | undefined): void {
  const byScene = new Map<Scene, Map<string, number>>();
  for (const row of tracker?.querySelectorAll<HTMLElement>("[data-combatant-id]") ?? []) {
    const token = game.combat?.combatants.get(row.dataset.combatantId ?? "")?.token;
    const name = row.querySelector<HTMLElement>(".token-name .name");
    if (!token?.parent || !name) continue;
    const numbers = byScene.get(token.parent) ?? numbersOn(token.parent);
    byScene.set(token.parent, numbers);
    name.dataset.sidearmNumber = String(numbers.get(token.id ?? "") ?? "");
  }
}

/** A style shows the number after the name, so the tracker's own text stays as it is. */
export function numberTheTracker(): void {
  const again = () => numberRows(ui.combat?.element);
  const renames = (changes: object) =>
    ["name", "hidden", "displayName", "disposition"].some((key) => key in changes);
  Hooks.on("renderCombatTracker", (_, element) => numberRows(element));
  Hooks.on("createToken", again);
  Hooks.on("deleteToken", again);
  Hooks.on("updateToken", (_, changes) => void (renames(changes) && again()));
  again();
}
