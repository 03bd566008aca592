/** Gun sheets on the range, where everything is typed on the token itself. */

import { isFactOf } from "../../contracts/gear";
import type { Edit, GunState, Scalar, Sheets, SheetValue } from "../../contracts/sheets";
import type { Table } from "../../contracts/table";
import type { Token } from "../../contracts/wire";
import { type Game, SCENE } from "../game/game";
import { addCopies, edit as editToken, remove } from "../game/setting-up";
import { sideLabel } from "../i18n";

export function rangeSheets(game: Game, table: Table): Sheets {
  async function edit(id: string, changes: (token: Token) => Partial<Token>): Promise<Edit> {
    const token = game.token(id);
    const wanted = token ? changes(token) : {};
    const before = Object.keys(wanted).map((key) => [key, token?.[key as keyof Token]]);
    if (token) editToken(game, token, wanted);
    return { undo: async () => void (await edit(id, () => Object.fromEntries(before))) };
  }

  /** Sets one number. Taking that back restores it alone, since shots change the others meanwhile. */
  async function setValue(id: string, field: string, value: Scalar | null): Promise<Edit> {
    const before = game.token(id)?.sheet[field] ?? null;
    await edit(id, ({ sheet: { [field]: _, ...rest } }) => ({
      sheet: value === null ? rest : { ...rest, [field]: value },
    }));
    if (field === "hp" && value !== null) game.report("changed", id, { hp_before: before });
    return { undo: async () => void (await setValue(id, field, before)) };
  }

  /** Gives each side, and whether it is the players'. */
  const sides = () => {
    const tokens = [...game.tokens, ...game.encounter.snapshot.tokens];
    return new Map(tokens.map(({ side = "", player }) => [side, player]));
  };

  return {
    ofToken: (_scene, token) => token,
    read(id) {
      const token = game.token(id);
      if (!token) return null;
      const { sheet, weapons = [], modifiers = [], side = "", flat_footed = false } = token;
      const { sheet: fields = [], ammo: known = [] } = table.world().catalog ?? {};
      const ammo = token.ammo ?? known.map(({ id }) => id);
      const values = fields.map(({ key, default: usual }): [string, SheetValue] => {
        const value = sheet[key] ?? usual;
        const from = value === null ? "missing" : value === usual ? "default" : "typed";
        return [key, { value, from, path: null }];
      });
      const facts = Object.entries(game.labels[id] ?? {});
      const about = (gun: string) => facts.filter(([key]) => isFactOf(gun, { key }));
      const states = weapons.map((gun): [string, GunState] => [
        gun,
        { facts: about(gun).map(([, label]) => label), item: null, supply: null },
      ]);
      const ofGuns = weapons.flatMap(about);
      return {
        name: token.name || id,
        editable: true,
        owned: true,
        token: { scene: SCENE, id, side, flatFooted: flat_footed ?? false },
        data: { values: sheet, modifiers, weapons, guns: token.guns ?? {}, ammo },
        values: Object.fromEntries(values),
        states: Object.fromEntries(states),
        facts: facts.filter((fact) => !ofGuns.includes(fact)).map(([, label]) => label),
      };
    },
    setValue,
    loot(_scene, id) {
      const { weapons = [], guns } = game.token(id) ?? {};
      if (game.isStanding(game.token(id))) return [];
      return weapons.map((gun) => ({ id: gun, type: guns?.[gun]?.type ?? gun }));
    },
    save: (id, changes) => edit(id, () => changes),
    sides: () => [...sides()].map(([value, player]) => ({ value, label: sideLabel(player) })),
    setSide(_scene, id, chosen) {
      const side = chosen ?? game.arrived.get(id)?.side ?? "";
      return edit(id, () => ({ side, player: sides().get(side) ?? false }));
    },
    async addCopies(_scene, copies) {
      const ids = addCopies(game, copies);
      const undo = async () => {
        for (const token of ids.flatMap((id) => game.token(id) ?? [])) await remove(game, token);
      };
      return { undo };
    },
    setFlatFooted: (_scene, id, flat) => edit(id, () => ({ flat_footed: flat ?? false })),
  };
}
