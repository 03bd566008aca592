/**
 * What a tab asks of the executing tab. A call is a wire request, under the same name and with the
 * same fields, less what only the executing tab can fill in.
 */

import type { Point } from "./geometry";
import type { Values } from "./sheets";
import type {
  Act,
  Action,
  Amend,
  Cancel,
  GetPreview,
  Lever,
  Modifier,
  Plan,
  Proceed,
  Reply,
  Request,
  Undo,
} from "./wire";

export type Given = Lever["value"];

/** The parts of an action that its sender chooses. The executing tab adds its id and its sender. */
export type ChosenAction = Pick<Action, "do" | "by" | "options">;

/** A player's fire window as it stands, for the GM to look at. It fires nothing. */
export interface Appeal {
  scene: string;
  by: string;
  weapon: string;
  mode: string;
  targets: string[];
  at: Point | null;
  wall?: string | null;
  values: Values;
  once: Modifier[];
  /** For a full attack, each shot's target. */
  shots?: string[];
}

/** `onScene` is the id of the scene whose snapshot is sent, with the world's policy and settings. */
type Unfilled<Wire, Left extends string = never> = Wire extends { snapshot: unknown }
  ? Omit<Wire, "id" | "snapshot" | "policy" | "settings" | Left> & { onScene: string }
  : Omit<Wire, "id" | Left>;

/** A GM's request that changes nothing. It is passed on as it is, so a new one needs no code here. */
export type Query = Unfilled<
  Exclude<Extract<Request, { type: `get_${string}` | `read_${string}` }>, GetPreview>
>;

/** `get_detail` is answered by the reply `detail`, and `read_armory` by `armory`. */
export type Answer<Type> = Type extends `${"get" | "read"}_${infer Noun}`
  ? Extract<Reply, { type: Noun }>
  : never;

export type Call =
  | Query
  | (Unfilled<GetPreview, "action"> & { action: ChosenAction })
  | (Unfilled<Act, "action"> & { action: ChosenAction })
  | Unfilled<Undo, "action">
  | Unfilled<Amend, "action">
  | Pick<Proceed, "type" | "action" | "rulings" | "accept">
  | Unfilled<Cancel>
  // The rest have no wire request of their own.
  | { type: "play"; onScene: string; plan: Plan; context: Act["context"] }
  | { type: "answer"; action: string; answers: Record<string, Given> }
  | { type: "appeal"; appeal: Appeal }
  | { type: "decide"; outcome: string; apply: boolean }
  | { type: "resume" };

export type CallOf<Type extends Call["type"]> = Extract<Call, { type: Type }>;

/** Whether a call changes nothing, so that it need not wait in the queue and is safe to repeat. */
export function isQuery(call: Call): call is Query | CallOf<"get_preview"> {
  return /^(get|read)_/.test(call.type);
}
