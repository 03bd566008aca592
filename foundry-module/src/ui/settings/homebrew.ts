/** Changes the table's own weapons and ammunition, in a way that can be taken back. */

import type { Edit } from "../../contracts/sheets";
import type { ArmoryInput } from "../../contracts/wire";
import type { UiContext } from "../context";
import { actorTools } from "../sheet/guns";
import { problem } from "../sheet/problem";

export const storedArmory = ({ client }: UiContext): ArmoryInput =>
  client.world().settings?.armory ?? {};

/** The bridge checks every entry before anything is stored. */
async function store(context: UiContext, armory: ArmoryInput): Promise<void> {
  const { client, say } = context;
  const { settings, catalog } = client.world();
  if (!settings) return;
  await client.configure({ settings: { ...settings, armory } });
  const left = client.world().catalog?.weapons ?? [];
  const gone = (catalog?.weapons ?? []).filter(({ id }) => !left.some((one) => one.id === id));
  await actorTools(context)?.keepFormerNames(gone.map(({ id, label }) => [id, say(label)]));
}

export async function changeArmory(
  context: UiContext,
  change: (armory: ArmoryInput) => ArmoryInput,
): Promise<Edit> {
  const stored = () =>
    JSON.stringify([context.client.world().settings?.ruleset, storedArmory(context)]);
  const before = storedArmory(context);
  await store(context, change(before));
  const after = stored();
  return {
    async undo() {
      if (stored() === after) return store(context, before);
      throw problem("edit.changed_since");
    },
  };
}
