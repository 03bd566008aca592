"""Attacks and their victims, as data.

A card's rows, the effects on the map, hooks and recaps are made from these. A card's other lines
come from the trace.
"""

from typing import Literal

from pydantic import Field

from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Point
from rules.core.text import Text

#: What an attack looks like. `blast` goes off where it lies, and `harm` has no path to draw.
#: A `fireball`, a `spell` and a `heal` go to one target, or fill their area.
Style = Literal[
    "shot",
    "burst",
    "cone",
    "flame",
    "throw",
    "rocket",
    "blast",
    "melee",
    "harm",
    "fireball",
    "spell",
    "heal",
]
AttackResult = Literal["hit", "miss", "jam"]
#: `saved` may still take part of the damage. `shielded` stood in an area, behind a wall.
VictimResult = Literal[
    "hit", "critical", "miss", "dodged", "saved", "resisted", "shielded", "healed"
]


class Versus(Model):
    """A roll and the number that it was against, as in "9 vs 8"."""

    label: Text | None = Field(default=None, description="What was rolled, if not the attack.")
    total: int
    against: int | None = None
    total_secret: tuple[str, ...] = Field(default=(), description="Whose numbers it gives away.")
    against_secret: tuple[str, ...] = ()


class Victim(Model):
    token: str = Field(description="For a wall, an id that no token can have.")
    wall: str | None = Field(default=None, description="The wall's id, if it is one.")
    at: Point = Field(description="Its center when it was attacked.")
    result: VictimResult
    roll: Versus | None = Field(default=None, description="The roll that decided its result.")
    reason: Text | None = Field(default=None, description="In a few words that anyone may read.")
    damage: int = Field(default=0, description="As dealt, before any secret reduction.")
    lost: dict[str, int] = Field(
        default_factory=dict, description="By resource, such as `hp`. The victim's secret."
    )
    healing: int = Field(default=0, description="As rolled, whatever the victim had room for.")
    restored: int = Field(default=0, description="Hit points regained. The victim's secret.")
    statuses: tuple[str, ...] = Field(default=(), description="Those that the attack gave it.")
    dropped: bool = Field(default=False, description="The attack put it down, or broke it.")
    friendly: bool = Field(default=False, description="It is on the shooter's side.")


class Attack(Model):
    shooter: str | None = Field(description="Null for harm that nobody deals, such as a fire's.")
    origin: Point | None = Field(description="Where it came from.")
    weapon: str | None = Field(description="The carried gun's id.")
    weapon_label: Text | None
    mode: str
    style: Style
    follow_up: bool = Field(
        default=False,
        description="It carries on an earlier attack, as an entered cone does.",
    )
    rounds: int = Field(default=0, description="Bullets or grenades spent.")
    result: AttackResult
    roll: Versus | None = None
    landed: Point | None = Field(default=None, description="Where it was aimed, or came down.")
    area: Shape | None = None
    smoke: bool = Field(default=False, description="Its area fills with smoke.")
    victims: tuple[Victim, ...] = ()
