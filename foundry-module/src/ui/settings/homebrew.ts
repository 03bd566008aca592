/** Reads and changes the table's own weapons and ammunition, in a way that can be taken back. */

import type { Edit } from "../../contracts/sheets";
import type { ArmoryInput, GearEntry } from "../../contracts/wire";
import type { UiContext } from "../context";
import { problem } from "../i18n";
import { entryOf } from "../sheet/guns";

export const SECTIONS = ["weapons", "ammo"] as const;
export type Section = (typeof SECTIONS)[number];

const stored = ({ client }: UiContext): ArmoryInput => client.world().settings?.armory ?? {};

export const allEntries = ({ client }: UiContext, section: Section): GearEntry[] =>
  client.world().catalog?.[section] ?? [];

export const ownEntries = (context: UiContext, section: Section): GearEntry[] =>
  allEntries(context, section).filter(({ id }) =>
    Object.hasOwn(stored(context)[section] ?? {}, id),
  );

/** Gives what the bridge needs to know of this table in order to read its homebrew. */
export const aboutTable = ({ client, host }: UiContext) => ({
  ruleset: client.world().settings?.ruleset ?? "",
  statuses: host.systemStatuses?.() ?? null,
});

/** Says who carries an entry, or gives "" if nobody does. */
export function carriersNote(context: UiContext, section: Section, id: string): string {
  const names = section === "weapons" && context.tools?.carriers(id).join(", ");
  return names ? context.t("armory.carried_by", { names }) : "";
}

export async function changeArmory(
  context: UiContext,
  change: (armory: ArmoryInput) => ArmoryInput,
): Promise<Edit> {
  const state = () => JSON.stringify([context.client.world().settings?.ruleset, stored(context)]);
  const before = stored(context);
  await store(context, change(before));
  const after = state();
  const undo = async () => {
    if (state() !== after) throw problem("edit.changed_since");
    await store(context, before);
  };
  return { undo };
}

/** Stores an armory once the bridge has checked it, and keeps the names of weapons that left it. */
async function store(context: UiContext, armory: ArmoryInput): Promise<void> {
  const { settings } = context.client.world();
  if (!settings) return;
  const before = allEntries(context, "weapons");
  await context.client.configure({ settings: { ...settings, armory } });
  const gone = before.filter(({ id }) => !entryOf(context, id));
  await context.tools?.keepFormerNames(gone.map(({ id, label }) => [id, context.say(label)]));
}
