"""W4: what a wall is made of, and the damage that it has taken."""

from typing import NamedTuple

from rules.core.facts import Fact
from rules.core.geometry.wall_index import Wall
from rules.core.model import Point


class Durability(NamedTuple):
    hardness: int
    hp: int


class Material(NamedTuple):
    """A ruleset's figures for one material. A wall's hit points are for each `SECTION`."""

    door: Durability
    wall: Durability


#: In meters.
SECTION = 3


class WallDamage(Fact):
    """Stored on the scene, under the wall's id. It counts only while the wall shows wear."""

    kind = "wall"

    lost: int


class Face(NamedTuple):
    """The side of a wall that an attack meets."""

    id: str
    wall: Wall
    #: The center of the square in front of it, where an explosive that is aimed at it goes.
    front: Point
