/** The api's arguments and results. Everything here must keep working in later releases. */

import type { ActionResult, LinkStatus } from "../../contracts/client";
import type { Scalar } from "../../contracts/sheets";
import type { TargetPick } from "../../ui";
import type { Pixel } from "../read/grid";
import type { plainPreview } from "./preview";

/** A token on the map, its document, or its id on the viewed scene. */
export type AnyToken = Token | TokenDocument | string;

export interface OwnModifier {
  label: string;
  /** It may be left out beside `dice`. */
  value?: number | null;
  applies?: "attack" | "damage";
  /** It holds only up to so many meters. */
  within?: number | null;
  /** Extra damage such as "2d6", in a ruleset that allows it. */
  dice?: string | null;
}

export interface Shot {
  /** By default, the selected token. */
  token?: AnyToken;
  /** By default, its first weapon, and that weapon's first mode. */
  weapon?: string;
  mode?: string;
  /** By default, the user's targets. */
  targets?: AnyToken[];
  /** In the canvas's pixels, for a mode that aims at a point. */
  at?: Pixel;
  /** The mode's own fields, such as `ammo`. */
  options?: Record<string, Scalar>;
  modifiers?: OwnModifier[];
  /** For a GM: allow whatever the rules refuse and a GM may waive. */
  waive?: boolean;
  /** For a player: put a refusal to the GM. */
  askGm?: boolean;
}

export interface FullAttack extends Shot {
  /** How many. They go to `targets` in turn. */
  shots?: number;
}

export interface Volley extends Omit<Shot, "token" | "askGm"> {
  /** By default, the selected tokens. */
  tokens?: AnyToken[];
  pick?: TargetPick;
}

export interface OtherAction extends Omit<Shot, "mode" | "modifiers" | "askGm"> {
  action: string;
}

export interface Result {
  state: ActionResult["state"];
  /** Why it was refused, in the user's language. */
  reason?: string;
}

export interface Api {
  status(): LinkStatus["state"];
  openFire(shot?: Pick<Shot, "token" | "weapon" | "mode"> & Pick<Volley, "tokens">): void;
  openSheet(of?: AnyToken | Actor): void;
  fire(shot?: Shot): Promise<Result>;
  fullAttack(order?: FullAttack): Promise<Result>;
  volley(order?: Volley): Promise<Result>;
  act(order: OtherAction): Promise<Result>;
  preview(shot?: Shot): Promise<ReturnType<typeof plainPreview>>;
  setModifiers(modifiers: OwnModifier[], of?: AnyToken | Actor): Promise<void>;
}
