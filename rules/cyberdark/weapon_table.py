"""C4: the weapon table as the book prints it, and as people translate it."""

import re
from collections.abc import Collection
from functools import partial

from rules.core.weapon_table import WeaponTable, listed

_BANDS = ("to_10m", "to_25m", "to_50m", "over_50m")
_PENALTY = re.compile(r"(\d)? ?(?:karn[ae]|penalt(?:y|ies)|penalidades?)(?: die| dice)?")
_ADVANTAGE = listed("bonus, advantage, przewaga, vantagem")
_OUT_OF_RANGE = listed("out of range, poza zasiegiem, fora do alcance, fora de alcance")


def _band(band: str, cell: str, _: Collection[str]) -> dict[str, object] | None:
    if penalty := _PENALTY.fullmatch(cell):
        return {band: -int(penalty[1] or 1)}
    if cell in _ADVANTAGE:
        return {band: 1}
    return {band: "x"} if cell in _OUT_OF_RANGE else None


def _up_to(nearest: int, meters: int) -> str:
    ways = ("≤", "Up to ", "Do ", "Até ", "", f"{nearest}-", f"{nearest + 1}-")
    return ", ".join(f"{way}{meters}{unit}" for way in ways for unit in ("m", "") if way or unit)


TABLE = WeaponTable(
    headings={
        "kind": "Weapon Type, Rodzaj broni, Typ broni, Tipo de arma",
        "damage": "Dmg, OBR, Obrażenia, Dano",
        "to_10m": _up_to(0, 10),
        "to_25m": _up_to(10, 25),
        "to_50m": _up_to(25, 50),
        "over_50m": ">50, 50+, Ponad 50m, Powyżej 50m, Acima de 50m, Mais de 50m",
    },
    vague_headings={"kind": "Type, Typ, Rodzaj, Tipo"},
    readers={band: partial(_band, band) for band in _BANDS},
    harmless_headings="Damage Type, Typ obrażeń, Rodzaj obrażeń, Tipo de dano",
    ammo_keys="armor_ignored",
    kinds={
        "launcher": "launcher, rpg, granatnik, wyrzutnia, lançador, lança-granadas, lança-foguetes",
        "grenade": "grenade, granat, granada",
        "automatic": "smg, pm, submachine gun, assault rifle, pistolet maszynowy, "
        "karabin szturmowy, submetralhadora, fuzil de assalto, rifle de assalto",
    },
)
