/** Names tokens for this user, with a number where names repeat, as the cards do. */

import type { Client } from "../../contracts/client";
import { numbered, tokenNumbers } from "../../contracts/token-numbers";
import { scenesOf } from "../read/combat";
import { isNameConcealed } from "../read/snapshot";
import { keptNumbers, ownWriteMarker, rawFlags, withFlags } from "../storage/flags";
import { localize } from "./i18n";

export function numbersOn(scene: Scene, gm = game.user.isGM): Map<string, number> {
  const kept = keptNumbers(scene);
  const named = scene.tokens
    .filter(({ actor }) => !!actor)
    .map((token) => {
      const [id, { name, hidden }] = [token.id ?? "", token];
      return { id, name, hidden, concealed_name: isNameConcealed(token), number: kept.get(id) };
    });
  return tokenNumbers(named, gm);
}

export async function storeNumbers(scene: Scene): Promise<void> {
  const [kept, shown] = [keptNumbers(scene), numbersOn(scene, false)];
  if ([...shown].every(([token, number]) => kept.get(token) === number)) return;
  const numbers = [...new Map([...kept, ...shown])].filter(([token]) => scene.tokens.has(token));
  await scene.update(withFlags({ numbers }), ownWriteMarker());
}

/**
 * Stores the numbers that players have seen on a card or in a running combat, so that each token
 * keeps its own. Until then they close up, so that tokens hidden in preparation leave no gap.
 */
export function keepNumbers(client: Client): void {
  const due = new Set<string>();
  const store = () => {
    const scenes = game.scenes.filter(({ id }) => due.delete(id ?? ""));
    if (client.status().executing) for (const scene of scenes) void storeNumbers(scene);
  };
  Hooks.on("createChatMessage", (message) => {
    const { card, scene } = rawFlags<{ card: unknown; scene: string }>(message) ?? {};
    if (card && scene) due.add(scene);
  });
  // It waits until the outcome has landed, so as to hold up none of the outcome's writes.
  client.subscribe(({ kind }) => void (kind === "applied" && store()));
  Hooks.on("updateCombat", (combat) => {
    for (const scene of combat.started ? scenesOf(combat) : []) due.add(scene);
    store();
  });
}

export function namesOn(scene: Scene): (token: TokenDocument) => string {
  const numbers = numbersOn(scene);
  return (token) => {
    const name = !game.user.isGM && isNameConcealed(token) ? localize("someone") : token.name;
    return numbered(name, numbers.get(token.id ?? ""));
  };
}

/** Gives what players call a token whose name they can read. */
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

/** Numbers the tracker's rows. A style shows the number, so their own text stays as it is. */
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
