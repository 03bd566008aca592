import { SidearmError } from "../../contracts/client";
import type { Text } from "../../contracts/wire";
import type { Key } from "../i18n";

/** Makes an error from one of the windows' own messages. */
export const problem = (key: Key, values: Text["values"] = {}): SidearmError =>
  new SidearmError({ key: `sidearm.ui.${key}`, values });
