/** Gun sheets on the range, where everything is typed on the token itself. */

import type { Table } from "../contracts/table";
import type { Sheets, SheetValue } from "../contracts/ui-host";
import type { Token } from "../contracts/wire";
import { type Game, SCENE } from "./game";
import { message } from "./i18n";

export function rangeSheets(game: Game, table: Table): Sheets {
  async function edit(id: string, changes: (token: Token) => Partial<Token>): Promise<void> {
    const token = game.token(id);
    if (token) Object.assign(token, changes(token));
    game.changed();
  }

  return {
    ofToken: (_scene, token) => token,
    read(id) {
      const token = game.token(id);
      if (!token) return null;
      const { sheet, weapons = [], modifiers = [], side = "", flat_footed = false } = token;
      const { sheet: fields = [], ammo = [] } = table.world().catalog ?? {};
      const values = fields.map(({ key, default: usual }): [string, SheetValue] => {
        const value = sheet[key] ?? usual;
        const from = value === null ? "missing" : value === usual ? "default" : "typed";
        return [key, { value, from, path: null }];
      });
      return {
        name: token.name || id,
        editable: true,
        token: { scene: SCENE, id, side, flatFooted: flat_footed ?? false },
        data: { values: sheet, weapons, modifiers, ammo: token.ammo ?? ammo.map((a) => a.id) },
        values: Object.fromEntries(values),
        facts: Object.values(game.labels[id] ?? {}),
      };
    },
    async setValue(id, field, value) {
      const before = game.token(id)?.sheet.hp;
      await edit(id, ({ sheet: { [field]: _, ...rest } }) => ({
        sheet: value === null ? rest : { ...rest, [field]: value },
      }));
      if (field === "hp" && value !== null) game.report("changed", id, { hp_before: before });
    },
    save: (id, changes) => edit(id, () => changes),
    sides() {
      const ours = new Map(game.encounter.snapshot.tokens.map((t) => [t.side ?? "", t.player]));
      return [...ours].map(([value, player]) => ({
        value,
        label: message(player ? "side.ours" : "side.theirs"),
      }));
    },
    setSide: (_scene, id, side) =>
      edit(id, () => ({ side: side ?? game.original(id)?.side ?? "" })),
    setFlatFooted: (_scene, id, flat) => edit(id, () => ({ flat_footed: flat ?? false })),
  };
}
