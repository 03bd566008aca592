/** The roster's rows: each holds a scene's tokens of one kind, and says where they differ. */

import { type CarriedGun, gunsOf } from "../../contracts/gear";
import type {
  ActorTools,
  KindChange,
  Preparation,
  SheetView,
  TokenKind,
} from "../../contracts/sheets";
import { isVehicle } from "../../contracts/vehicles";
import type { FormField } from "../../contracts/wire";
import type { UiContext } from "../context";
import type { Editor, EditStep } from "../edit-log";
import { isArmed, type StatLines } from "../sheet/stat-line";

export type Column = FormField | "name" | "count" | "weapons" | "side";

export interface Row extends TokenKind {
  /** The first token's guns. */
  guns: CarriedGun[];
  /** One for each token. */
  views: SheetView[];
}

/** What the parts of the roster are drawn from. */
export interface Roster extends Editor {
  tools: ActorTools;
  scene: string;
  rows: Row[];
  columns: Array<FormField | "weapons" | "side">;
  statLines: StatLines;
  /** Makes the steps that change these rows. */
  preparing(changes: KindChange[]): EditStep[];
}

export function rowsOf({ sheets }: UiContext, tools: ActorTools, scene: string): Row[] {
  return tools.kinds(scene).flatMap((kind) => {
    const ids = kind.tokens.flatMap((token) => sheets.ofToken(scene, token) ?? []);
    const views = ids.flatMap((id) => sheets.read(id) ?? []);
    return views[0] ? { ...kind, views, guns: gunsOf(views[0].data) } : [];
  });
}

/** Changes one row. `name` says what was changed. */
export const changeRow = (roster: Roster, row: Row, name: string, wanted: Preparation) =>
  roster.edits.change(name, roster.preparing([[row.id, wanted]]));

/** Lists the different answers that `read` gives for the row's tokens. */
export const distinct = <Value>({ views }: Row, read: (view: SheetView) => Value): Value[] => [
  ...new Set(views.map(read)),
];

export const valuesOf = (row: Row, { key }: FormField) =>
  distinct(row, ({ values }) => values[key]?.value ?? null);

/** Whether the GM would be asked for this number, since it has no default. */
export const isNeeded = (field: FormField): boolean => field.default === null && !field.optional;

/** Whether a token of the row lacks a number that shots need. */
export const lacks = (row: Row, field: FormField): boolean =>
  isNeeded(field) && !field.seldom && valuesOf(row, field).includes(null);

/** Whether a token of the row lacks a weapon. A vehicle needs none. */
export const isUnarmed = ({ catalog }: Roster, { views }: Row): boolean =>
  views.some((view) => !isArmed(view) && !isVehicle(catalog, view.values.shelter?.value));
