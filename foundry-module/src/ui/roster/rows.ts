/** A row of the roster: the sheets of a scene's tokens of one kind, and where they differ. */

import { type CarriedGun, gunsOf } from "../../contracts/gear";
import type { ActorTools, Scalar, SheetId, SheetView, TokenKind } from "../../contracts/sheets";
import type { FormField } from "../../contracts/wire";
import type { UiContext } from "../context";
import { gunsText, isNeeded } from "./cells";

export interface Row extends TokenKind {
  /** The first token's, as are `guns`. */
  sheet: SheetId;
  guns: CarriedGun[];
  /** One for each token. */
  views: SheetView[];
}

export function rowsOf({ sheets }: UiContext, tools: ActorTools, scene: string): Row[] {
  return tools.kinds(scene).flatMap((kind) => {
    const ids = kind.tokens.flatMap((token) => sheets.ofToken(scene, token) ?? []);
    const views = ids.flatMap((id) => sheets.read(id) ?? []);
    const [[sheet], [first]] = [ids, views];
    return sheet && first ? [{ ...kind, sheet, views, guns: gunsOf(first.data) }] : [];
  });
}

/** The different values that its tokens have. */
export const valuesOf = ({ views }: Row, { key }: FormField): Array<Scalar | null> => [
  ...new Set(views.map(({ values }) => values[key]?.value ?? null)),
];

export const sidesOf = ({ views }: Row): string[] => [
  ...new Set(views.map(({ token }) => token?.side ?? "")),
];

export const gunTextsOf = (context: UiContext, { views }: Row): string[] => [
  ...new Set(views.map(({ data }) => gunsText(context, gunsOf(data)))),
];

/** Whether a token of the row lacks a number that shots need. */
export const lacks = (row: Row, field: FormField): boolean =>
  isNeeded(field) && !field.seldom && valuesOf(row, field).includes(null);

export const isUnarmed = ({ views }: Row): boolean =>
  views.some(({ data }) => data.weapons.length === 0);
