/** What can go wrong in the link, and the words for it. */

import type english from "../../lang/module/en.json";
import { SidearmError } from "../contracts/client";
import type { Failure, Text } from "../contracts/wire";

type Name<Full> = Full extends `sidearm.link.${infer Short}` ? Short : never;
type Key = Name<keyof typeof english>;

export function text(key: Key, values: Text["values"] = {}): Text {
  return { key: `sidearm.link.${key}`, values };
}

export function sidearmError(key: Key, values: Text["values"] = {}): SidearmError {
  return new SidearmError(text(key, values));
}

/** The socket or the lease is gone. Whoever holds the lease next picks the work up. */
export class Offline extends Error {}

/** The bridge answered with an error, and changed nothing. Its `text` is worded for the GM. */
export class Rejected extends SidearmError {
  constructor(readonly failure: Failure) {
    super(failure.gm_text ?? failure.text);
  }
}

export function rejected(error: unknown, code: Failure["code"]): boolean {
  return error instanceof Rejected && error.failure.code === code;
}

export function textOf(error: unknown): Text {
  if (error instanceof SidearmError) return error.text;
  return text("unexpected", { cause: error instanceof Error ? error.message : String(error) });
}

/** Explains an error to a player. Null for a host's own error, which may name what is secret. */
export function textForPlayer(error: unknown): Text | null {
  if (error instanceof Rejected) return error.failure.text;
  return error instanceof SidearmError ? error.text : null;
}
