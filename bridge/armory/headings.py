"""Tells which column a heading names, in any of the three languages."""

import re
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from bridge.armory.cells import FOOTNOTE_MARKS, fold
from bridge.armory.grids import Row
from bridge.armory.schema import gear_schemas
from rules.core.geometry.units import recognize
from rules.core.text import Text, text
from rules.core.weapon_table import WeaponTable, listed
from rules.engine.registry import AnyRuleset


def _squeezed(title: object) -> str:
    """Makes `Save DC` and `save_dc` come out alike, and `≤10 m` and `to_10m`."""
    title = re.sub("[>≥]=?", " over ", re.sub("[<≤]=?", " to ", str(title).rstrip(FOOTNOTE_MARKS)))
    return fold(re.sub(r"^(\d+) ?m? ?\+ ?m?$", r"over \1", title[:100])).replace("_", "")


def _spellings(titles: str) -> set[str]:
    return set(map(_squeezed, listed(titles)))


def _by_heading(headings: Mapping[str, str]) -> dict[str, str]:
    return {one: key for key, known in headings.items() for one in _spellings(f"{key}, {known}")}


#: Columns that belong to the file, not to a ruleset.
_OWN = {"id": "", "name": "Nazwa, Nome", "section": "", "version": ""}
# Where no column is called `name`, a weapon's heading marks the names. So do the next two lists,
# in the first column only.
_WEAPON = _spellings(
    "Weapon, Weapons, Weapon Name, Gun, Firearm, Model, Broń, Nazwa broni, Arma, Armas, Modelo"
)
_TYPE = _spellings("Weapon Type, Typ broni, Rodzaj broni, Tipo de arma")
_AMMO = _spellings("Ammo, Ammunition, Amunicja, Munição")
_PRICE = _spellings("Price, Cost, Purchase DC, Cena, Koszt, Preço, Custo")
#: An unknown column whose heading has one of these words is an error, since it may be a rule.
_RULE_WORDS = _spellings(
    "damage, dmg, dice, range, increment, attack, hit, accuracy, crit, critical, threat, rate, "
    "rof, burst, blast, radius, penetration, ap, armor, recoil, jam, bonus, penalty, modifier, "
    "obrażenia, obrażeń, obr, kości, zasięg, zasięgu, atak, ataku, trafienie, trafienia, celność, "
    "krytyk, szybkostrzelność, promień, przebicie, pancerz, pancerza, odrzut, premia, kara, "
    "dano, alcance, ataque, acerto, crítico, cadência, raio, penetração, armadura, recuo, "
    "penalidade"
)
_NOTES = _spellings("note, notes, comment, comments, uwagi, notatki, nota, notas, observações")
_WITH_UNIT = re.compile(r"([^(\[]*)[(\[](?:in |w |em )?([^)\]]*)[)\]]")
_FIGURE = re.compile(r"\s*\d+(\s*[dkDK]\d.*)?\s*")

#: A column's key, or "" if it is not read, and the unit that its heading gives.
KeyAndUnit = tuple[str, str]


class Headings:
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.schemas, self.table = gear_schemas(ruleset), _table_of(ruleset)
        self._types = self.schemas["ammo"].keys | self.schemas["weapons"].keys
        self._exact = _by_heading(_OWN | dict.fromkeys(self._types, ""))
        # The form for homebrew labels each key, and a label serves as a heading too.
        label_of = self.schemas["weapons"].labels
        labels = {_squeezed(label): key for key in self._types for label in label_of(f"gear.{key}")}
        self._clear = labels | _by_heading(self.table.headings) | self._exact
        self._vague = dict.fromkeys(_WEAPON, "name") | _by_heading(self.table.vague_headings)
        self._harmless = _spellings(self.table.harmless_headings)

    def header_size(self, row: Row) -> int:
        """Tells how many columns the row names among its first hundred, if it is a header."""
        titles = [title for title in map(str, row) if title.strip() and len(title) < 100][:100]
        # A row of figures may hold words that books use as headings, but hardly two keys.
        if any(map(_FIGURE.fullmatch, titles)):
            keys = {self._exact.get(_squeezed(title), "") for title in set(titles)} - {""}
        else:
            keys = {key for key, _ in self.columns(titles)} - {""}
        return len(keys) if len(keys) > 1 and keys & {"id", "name"} else 0

    def columns(self, titles: list[str]) -> list[KeyAndUnit]:
        columns = [self._find(title, self._clear) for title in titles]
        for index, title in enumerate(titles):
            vague = self._find(title, self._vague)
            if vague[0] and not columns[index][0] and vague[0] not in dict(columns):
                columns[index] = vague
        first = next(filter(None, titles), "")
        named_by_type = _squeezed(first) in _TYPE and not {"id", "name"} & dict(columns).keys()
        if named_by_type or self._is_ammunition(titles):
            columns[titles.index(first)] = ("name", "")
        return columns

    def section(self, titles: list[str]) -> str:
        """Tells whether a table is one of `weapons` or of `ammo`."""
        keys = dict(self.columns(titles)).keys() - {"", "id", "name", "version"}
        weapons, ammo = (keys <= schema.keys.keys() for schema in self.schemas.values())
        leans = keys & {*listed(self.table.ammo_keys)} and not _WEAPON & {*map(_squeezed, titles)}
        is_ammo = self._is_ammunition(titles) or (ammo and (leans or not weapons))
        return "ammo" if is_ammo else "weapons"

    def refusal(self, title: str, present: set[str]) -> Text | None:
        """Tells why an unknown column must not be passed over, if it may bear on the rules."""
        plain, words = _squeezed(title), set(fold(title[:100]).split("_"))
        if title.startswith("#") or words & _NOTES or plain in {*self._harmless, *self._vague}:
            return None
        # Passing over a misspelled column would give every weapon its default.
        absent = [known for known, key in self._clear.items() if key not in present]
        spellings = [known for known in absent if known in self._exact or len(known) > 6]
        for nearest in get_close_matches(plain, spellings, n=1, cutoff=0.8):
            return text("armory.column_near", nearest=self._clear[nearest])
        if words & (_RULE_WORDS | _spellings(self.table.rule_words)):
            return text("armory.column_unknown", known=", ".join(self.schemas["weapons"].keys))
        return None

    def _is_ammunition(self, titles: list[str]) -> bool:
        named = any(self._clear.get(_squeezed(title)) == "name" for title in titles)
        return not named and _squeezed(next(filter(None, titles), "")) in _AMMO

    def _find(self, title: str, known: Mapping[str, str]) -> KeyAndUnit:
        """Looks a title up. A unit may follow the heading: `Increment (ft)`, `Range ft`."""
        if title.startswith("#") or len(title) >= 100 or _squeezed(title) in self._harmless:
            return "", ""
        if key := known.get(_squeezed(title)):
            return key, ""
        if match := _WITH_UNIT.fullmatch(title.rstrip(FOOTNOTE_MARKS)):
            return known.get(_squeezed(match[1]), ""), match[2].strip()
        front, _, unit = re.sub(r"_(in|w|em)_", "_", fold(title)).rpartition("_")
        key = known.get(_squeezed(front), "")
        return (key, unit) if self._types.get(key) == {"number"} and recognize(unit) else ("", "")


headings_of = cache(Headings)


def begins_price_list(row: Row) -> bool:
    """Whether a row without figures has a heading such as `Price` after its first cell."""
    figures = any(character.isdigit() for cell in row for character in str(cell))
    return not figures and any(_squeezed(title) in _PRICE for title in row[1:])


def _table_of(ruleset: AnyRuleset) -> WeaponTable:
    for kind in reversed(ruleset.lineage):
        package = sys.modules[kind.__module__].__package__
        if package and find_spec(module := f"{package}.weapon_table"):
            table: WeaponTable = import_module(module).TABLE
            return table
    return WeaponTable()
