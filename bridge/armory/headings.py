"""Tells which column a heading names, in any of the three languages."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from bridge.armory import cells
from bridge.armory.grids import Row
from bridge.armory.shape import gear_schemas
from rules.core.errors import RulesError
from rules.core.geometry.units import recognize
from rules.core.text import Text, text
from rules.core.weapon_table import WeaponTable, listed
from rules.engine.registry import AnyRuleset

#: Columns that belong to the file, not to a ruleset.
OWN_COLUMNS = {"id": "", "name": "Nazwa, Nome", "section": "", "version": ""}
#: Headings that mark the column of weapons' names, where no column is called `name`.
_WEAPON = (
    "Weapon, Weapons, Weapon Name, Gun, Firearm, Model, Broń, Nazwa broni, Arma, Armas, Modelo"
)
#: Headings that mark the column of names in a table of ammunition, where it is the first.
_AMMO = "Ammo, Ammunition, Amunicja, Munição"
#: An unknown column whose heading has one of these words is an error, since it may be a rule.
_RULE_WORDS = (
    "damage, dmg, dice, range, increment, attack, hit, accuracy, crit, critical, threat, rate, "
    "rof, burst, blast, radius, penetration, ap, armor, recoil, jam, bonus, penalty, modifier, "
    "obrażenia, obrażeń, obr, kości, zasięg, zasięgu, atak, ataku, trafienie, trafienia, celność, "
    "krytyk, szybkostrzelność, promień, przebicie, pancerz, pancerza, odrzut, premia, kara, "
    "dano, alcance, ataque, acerto, crítico, cadência, raio, penetração, armadura, recuo, "
    "penalidade"
)
_NOTES = "note, notes, comment, comments, uwagi, notatki, nota, notas, observações"
_WITH_UNIT = re.compile(r"([^(\[]*)[(\[]([^)\]]*)[)\]][\s*¹²³]*")
_FIGURE = re.compile(r"\s*\d+(\s*[dkDK]\d.*)?\s*")


@dataclass(frozen=True)
class Column:
    title: str
    #: None for a column that is not read.
    key: str | None
    unit: str = "m"
    #: Why a value in this column, which is not read, must not be passed over.
    refusal: Text | None = None


def _squeezed(title: str) -> str:
    """`Save DC` and `save_dc` come out alike, and so do `≤10 m` and `to_10m`."""
    title = re.sub("[>≥]=?", " over ", re.sub("[<≤]=?", " to ", title.rstrip(" *¹²³")))
    return cells.fold(re.sub(r"^(\d+) ?m? ?\+ ?m?$", r"over \1", title)).replace("_", "")


def _by_heading(headings: Mapping[str, str]) -> dict[str, str]:
    return {_squeezed(h): key for key, known in headings.items() for h in (key, *listed(known))}


class Headings:
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.schemas, self.table = gear_schemas(ruleset), _table_of(ruleset)
        keys = {key: "" for schema in self.schemas.values() for key in schema.keys}
        self._exact = _by_heading(OWN_COLUMNS | keys)
        # The form for homebrew labels each key, and a label serves as a heading too.
        labels = {
            _squeezed(label): key
            for words in ruleset.words.values()
            for key in keys
            if (label := words.get(f"{ruleset.id}.gear.{key}"))
        }
        self._clear = labels | _by_heading(self.table.headings) | self._exact
        self._vague = _by_heading({"name": _WEAPON, **self.table.vague_headings})
        self._ammo = set(map(_squeezed, listed(_AMMO)))
        self._harmless = set(map(_squeezed, listed(self.table.harmless_headings)))
        self._rule_words = set(map(cells.fold, listed(f"{_RULE_WORDS}, {self.table.rule_words}")))
        self._lengths = {
            key
            for schema in self.schemas.values()
            for key, known in schema.keys.items()
            if known.type == "number"
        }

    def header_size(self, row: Row) -> int:
        """How many columns the row names, if it is a header."""
        titles = [title for title in map(str, row) if title.strip() and len(title) < 100]
        # A row of figures may hold words that books use as headings, but hardly two keys.
        if any(map(_FIGURE.fullmatch, titles)):
            keys = {self._exact.get(_squeezed(title)) for title in set(titles)} - {None}
        else:
            keys = {key for key, _ in self._keys(titles)} - {None}
        return len(keys) if len(keys) > 1 and keys & {"id", "name"} else 0

    def is_ammunition(self, titles: list[str]) -> bool:
        """Whether the names stand under a heading such as `Ammunition`."""
        named = any(self._clear.get(_squeezed(title)) == "name" for title in titles)
        return not named and _squeezed(next(filter(None, titles), "")) in self._ammo

    def is_weapons(self, titles: list[str]) -> bool:
        """Whether a heading such as `Weapon` is among them."""
        return not set(map(_squeezed, titles)).isdisjoint(map(_squeezed, listed(_WEAPON)))

    def columns(self, titles: list[str]) -> list[Column | Text]:
        """For each title, its column or else what is wrong with it."""
        keys = self._keys(titles)
        absent = {known: key for known, key in self._clear.items() if key not in dict(keys)}
        columns: list[Column | Text] = []
        for index, (title, (key, unit)) in enumerate(zip(titles, keys, strict=True)):
            try:
                if key is None:
                    columns.append(self._unread(title, absent))
                elif key in dict(keys[:index]):
                    columns.append(text("armory.column_twice"))
                else:
                    is_length = unit and (key in self._lengths or recognize(unit))
                    columns.append(Column(title, key, cells.unit_named(unit) if is_length else "m"))
            except RulesError as error:
                columns.append(error.text)
        return columns

    def _keys(self, titles: list[str]) -> list[tuple[str | None, str]]:
        """Each title's key, and the unit that it gives."""
        keys = [self._find(title, self._clear) for title in titles]
        if self.is_ammunition(titles):
            keys[titles.index(next(filter(None, titles)))] = ("name", "")
        for index, title in enumerate(titles):
            vague = self._find(title, self._vague)
            if vague[0] and keys[index][0] is None and vague[0] not in dict(keys):
                keys[index] = vague
        return keys

    def _find(self, title: str, known: Mapping[str, str]) -> tuple[str | None, str]:
        """A unit may follow the heading: `Increment (ft)`, `Range ft`."""
        if not title or title.startswith("#") or len(title) >= 100:
            return None, ""
        if key := known.get(_squeezed(title)):
            return key, ""
        if match := _WITH_UNIT.fullmatch(title):
            return known.get(_squeezed(match[1])), re.sub(r"^(in|w|em) ", "", match[2].strip())
        front, _, unit = re.sub(r"_(in|w|em)_", "_", cells.fold(title)).rpartition("_")
        key = known.get(_squeezed(front))
        return (key, unit) if key in self._lengths and recognize(unit) else (None, "")

    def _unread(self, title: str, absent: Mapping[str, str]) -> Column:
        plain, words = _squeezed(title[:100]), set(cells.fold(title[:100]).split("_"))
        set_aside = title.startswith("#") or words & set(map(cells.fold, listed(_NOTES)))
        if not title or set_aside or plain in self._harmless or plain in self._vague:
            return Column(title, None)
        # Passing over a misspelled column would give every weapon its default.
        spellings = [known for known in absent if known in self._exact or len(known) > 6]
        for nearest in get_close_matches(plain, spellings, n=1, cutoff=0.8):
            raise RulesError(text("armory.column_near", nearest=absent[nearest]))
        if words & self._rule_words:
            known = ", ".join(self.schemas["weapons"].keys)
            return Column(title, None, refusal=text("armory.column_unknown", known=known))
        return Column(title, None)


@cache
def headings_of(ruleset: AnyRuleset) -> Headings:
    return Headings(ruleset)


def _table_of(ruleset: AnyRuleset) -> WeaponTable:
    package = sys.modules[type(ruleset).__module__].__package__
    if package and find_spec(f"{package}.weapon_table"):
        table: WeaponTable = import_module(f"{package}.weapon_table").TABLE
        return table
    return WeaponTable()
