/** Shows what importing a file would add, change and remove, and whose guns that touches. */

import { html, nothing } from "lit-html";
import type { ArmoryReply } from "../../contracts/wire";
import type { UiContext } from "../context";
import { differences, figuresTable } from "./figures";
import { allEntries, carriersNote, ownEntries, SECTIONS } from "./homebrew";

/** Draws the changes. With `replace`, the table's own entries that the file lacks are removed. */
export function importPreview(context: UiContext, reply: ArmoryReply, replace: boolean): unknown {
  const { t, say } = context;
  const added: unknown[] = [];
  const lists = { changed: [] as unknown[], absent: [] as unknown[], same: [] as unknown[] };
  for (const section of SECTIONS) {
    const [old, own] = [allEntries(context, section), ownEntries(context, section)];
    const fresh = reply[section].filter(({ id }) => !old.some((one) => one.id === id));
    if (fresh.length > 0) added.push(figuresTable(context, section, fresh));
    for (const entry of old) {
      const now = reply[section].find(({ id }) => id === entry.id);
      const changes = now ? differences(context, section, entry, now) : [];
      const said = [...changes, carriersNote(context, section, entry.id)].filter(Boolean);
      const item = html`<li data-gear=${entry.id}>
        <b>${say((now ?? entry).label)}</b> <span class="sa-hint">${said.join(" · ")}</span>
      </li>`;
      if (now) lists[changes.length > 0 ? "changed" : "same"].push(item);
      else if (own.includes(entry)) lists.absent.push(item);
    }
  }
  const part = (name: "added" | "changed" | "kept" | "removed" | "same", items: unknown[]) => {
    if (items.length === 0) return nothing;
    return html`<section class="sa-stack" data-import=${name}>
      <h3>${t(`armory.${name}`)}</h3>
      ${name === "added" ? items : html`<ul class="sa-changes">${items}</ul>`}
    </section>`;
  };
  const absent = part(replace ? "removed" : "kept", lists.absent);
  return [part("added", added), part("changed", lists.changed), absent, part("same", lists.same)];
}
