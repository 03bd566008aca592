"""Turns a creature's full attacks into weapons, whether a stat line or an actor listed them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.armory import free_id
from rules.core.text import Text
from rules.faralchar.gear import OwnWeapon, Weapon


class OwnWeapons(NamedTuple):
    weapons: tuple[OwnWeapon, ...] = ()
    #: What was passed over, for the GM to play by hand.
    notes: tuple[Text, ...] = ()


def own_weapons(routines: Iterable[Iterable[Weapon]], notes: Iterable[Text]) -> OwnWeapons:
    """Lists each different weapon once, with an id and the numbers of the routines that have it."""
    numbers: dict[Weapon, list[int]] = {}
    for number, routine in enumerate(routines):
        for weapon in routine:
            numbers.setdefault(weapon, []).append(number)
    weapons: dict[str, OwnWeapon] = {}
    for weapon, own in numbers.items():
        stem = "-".join(["own", *re.findall(r"\w+", (weapon.name or "").casefold())])[:58]
        free = free_id(stem, weapons)
        weapons[free] = OwnWeapon(**weapon.model_dump(), id=free, routines=frozenset(own))
    return OwnWeapons(tuple(weapons.values()), tuple(dict.fromkeys(notes)))
