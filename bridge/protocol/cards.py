"""An outcome as one audience may see it. Its texts hold names in place of token ids."""

from typing import Literal

from pydantic import Field

from rules.core.attacks import AttackResult, Style, VictimResult
from rules.core.geometry.shapes import Shape
from rules.core.model import Model, Point
from rules.core.outcome.trace import LineKind, Tone
from rules.core.text import Text

_PRIVATE = "On the GM's card: players do not see it."


class CardRoll(Model):
    sides: int
    faces: tuple[int, ...]
    counted: tuple[bool, ...]
    tally: Literal["sum", "count"]
    bonus: int | None = Field(description="Null where it is a foe's secret.")
    total: int | None


class CardLine(Model):
    kind: LineKind
    rule: str
    text: Text
    value: int | None = None
    roll: CardRoll | None = None
    tone: Tone = None
    private: bool = Field(default=False, description=_PRIVATE)
    attack: int | None = Field(default=None, description="An index into the card's attacks.")
    in_row: bool = Field(default=False, description="A victim of that attack says the same.")


class CardVersus(Model):
    """A roll and what it was against. Either is null where it is a foe's secret."""

    label: Text | None = Field(description="What was rolled, if not the attack.")
    total: int | None
    against: int | None


class CardVictim(Model):
    token: str = Field(description="For a wall, an id that no token can have.")
    wall: str | None = Field(default=None, description="The wall's id, if it is one.")
    name: Text
    at: Point
    result: VictimResult
    roll: CardVersus | None
    reason: Text | None
    damage: int = Field(description="As dealt, before any secret reduction.")
    lost: dict[str, int] | None = Field(description="By resource. Null where it is secret.")
    taken: int | None = Field(description="Hit points lost, temporary too. Null where secret.")
    healing: int = Field(default=0, description="As rolled, whatever it had room for.")
    restored: int | None = Field(default=0, description="Hit points regained. Null where secret.")
    statuses: tuple[str, ...] = Field(description="Those that the attack gave it.")
    destroyed: bool = Field(default=False, description="It is a machine, so `dead` reads so.")
    dropped: bool
    friendly: bool = Field(description="It is on the shooter's side.")
    party: bool = Field(description="It is on the players' side.")
    private: bool = Field(default=False, description=_PRIVATE)


class CardAttack(Model):
    """For players, whatever would identify or locate a hidden token is null."""

    shooter: str | None
    name: Text | None = Field(description="The shooter's. Null for harm that nobody deals.")
    origin: Point | None
    weapon: str | None
    weapon_label: Text | None
    mode: str
    style: Style
    follow_up: bool = Field(
        default=False, description="It is no new use of a weapon, but a blast, a fire or the like."
    )
    rounds: int
    result: AttackResult | None
    roll: CardVersus | None
    landed: Point | None
    area: Shape | None
    smoke: bool
    victims: tuple[CardVictim, ...]
    private: bool = Field(default=False, description=_PRIVATE)


class Block(Model):
    """A part of the compact card: a list of lines, or an attack with a row for each victim."""

    lines: tuple[int, ...] = Field(description="Indexes into the card's lines. They come first.")
    attack: int | None = Field(default=None, description="An index into the card's attacks.")
    heading: bool = Field(default=False, description="It begins with who fired what.")
    roll: CardVersus | None = Field(default=None, description="To show above the rows.")
    row_rolls: tuple[CardVersus | None, ...] = Field(default=(), description="To show in each row.")


class Card(Model):
    title: Text
    lines: tuple[CardLine, ...]
    attacks: tuple[CardAttack, ...] = Field(default=(), description="What happened, as data.")
    compact: tuple[Block, ...] = Field(default=(), description="What shows before Details.")
    ruled: bool = Field(default=False, description="The GM overruled something.")
