/** Names guns, and lists them for choosing. */

import type { GearEntry, Gun } from "../../contracts/wire";
import type { UiContext } from "../context";
import { chooser } from "../controls/chooser";
import { entryOptions } from "../controls/fields";
import type { Editor } from "../edit-log";

export const entryOf = ({ client }: UiContext, type: string): GearEntry | undefined =>
  client.world().catalog?.weapons.find(({ id }) => id === type);

export function typeName(context: UiContext, type: string): string {
  const entry = entryOf(context, type);
  return entry ? context.say(entry.label) : (context.tools?.formerName(type) ?? type);
}

export const gunName = (context: UiContext, { name, type }: Gun): string =>
  name || typeName(context, type);

/** Numbers the names that repeat, so that two of one pistol can be told apart. */
export const numberedNames = (names: string[]): string[] =>
  names.map((name, index) => {
    const upTo = (end: number) => names.slice(0, end).filter((one) => one === name).length;
    return upTo(names.length) > 1 ? `${name} #${upTo(index + 1)}` : name;
  });

export const armoryOptions = (editor: Editor) => entryOptions(editor, editor.catalog.weapons);

/** Draws the list of the armory's weapons, with a button that adds one. */
export function armoryChooser(editor: Editor, add: (type: string) => unknown): unknown {
  const { t } = editor;
  const list = { name: "armory", label: t("settings.armory"), options: armoryOptions(editor) };
  return chooser({ ...list, button: ["add-weapon", t("sheet.add_weapon")] }, add);
}
