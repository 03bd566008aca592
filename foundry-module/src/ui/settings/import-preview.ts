/** What importing a file would add, change and remove, and whose guns that touches. */

import { html, nothing } from "lit-html";
import type { ArmoryInput, ArmoryReply, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import { actorTools } from "../sheet/guns";
import { Figures, KINDS, type Kind } from "./figures";
import { storedArmory } from "./homebrew";

/** `replace` also drops the table's own entries that the file lacks. */
export type ImportMode = "add" | "replace";

export function imported(old: ArmoryInput, { armory }: ArmoryReply, mode: ImportMode): ArmoryInput {
  const entries = (kind: Kind) => ({ ...(mode === "add" && old[kind]), ...armory[kind] });
  return { version: 1, weapons: entries("weapons"), ammo: entries("ammo") };
}

export function importPreview(context: UiContext, reply: ArmoryReply, mode: ImportMode): unknown {
  const { t, say, client } = context;
  const { catalog } = client.world();
  const own = storedArmory(context);
  const carriers = actorTools(context)?.carriers();
  const item = (kind: Kind, entry: GearEntry, notes: string[] = []) => {
    const names = (kind === "weapons" && carriers?.get(entry.id)?.join(", ")) || null;
    const said = [...notes, ...(names ? [t("armory.carried_by", { names })] : [])];
    return html`<li data-gear=${entry.id}>
      <b>${say(entry.label)}</b> <span class="sa-hint">${said.join(" · ")}</span>
    </li>`;
  };
  const added: unknown[] = [];
  const lists = { changed: [] as unknown[], same: [] as unknown[], absent: [] as unknown[] };
  for (const kind of KINDS) {
    const figures = new Figures(context, kind);
    const old = catalog?.[kind] ?? [];
    const read = reply[kind].filter(({ id }) => Object.hasOwn(reply.armory[kind], id));
    const fresh = read.filter(({ id }) => !old.some((one) => one.id === id));
    if (fresh.length > 0) added.push(figures.table(fresh));
    for (const entry of old) {
      const now = read.find(({ id }) => id === entry.id);
      const differences = now ? figures.differences(entry, now) : [];
      if (now && differences.length > 0) lists.changed.push(item(kind, now, differences));
      else if (now) lists.same.push(item(kind, now));
      else if (Object.hasOwn(own[kind] ?? {}, entry.id)) lists.absent.push(item(kind, entry));
    }
  }
  const part = (name: "added" | "changed" | "same" | "kept" | "removed", content: unknown) =>
    html`<section class="sa-stack" data-import=${name}><h3>${t(`armory.${name}`)}</h3>${content}</section>`;
  const list = (name: Parameters<typeof part>[0], items: unknown[]) =>
    items.length > 0 ? part(name, html`<ul class="sa-changes">${items}</ul>`) : nothing;
  return html`
    ${added.length > 0 ? part("added", added) : nothing}
    ${list("changed", lists.changed)}
    ${list(mode === "add" ? "kept" : "removed", lists.absent)}
    ${list("same", lists.same)}
  `;
}
