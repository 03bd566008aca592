"""A combat summed up, as one audience may see it."""

from pydantic import Field

from rules.core.model import Model
from rules.core.text import Text


class Spent(Model):
    label: Text
    amount: int


class Tally(Model):
    """What one token did and suffered. Damage is as dealt, before any secret reduction."""

    token: str
    name: Text
    party: bool = Field(description="It is on the players' side.")
    shots: int = 0
    hits: int = 0
    dealt: int = Field(default=0, description="To tokens of other sides.")
    taken: int = 0
    drops: int = Field(default=0, description="How many of those it put out of the fight.")
    down: bool = Field(default=False, description="It was out of the fight when last seen.")
    fled: bool = Field(default=False, description="It had run away when last seen.")
    jams: int = 0
    rounds: int = Field(default=0, description="Bullets and grenades.")
    spent: tuple[Spent, ...] = Field(default=(), description="Other resources, such as Chances.")


class Lying(Model):
    """The guns on a token that is down and is no player's."""

    token: str
    name: Text
    guns: tuple[Text, ...]


class Recap(Model):
    rounds: int = Field(description="The last round of combat in which something happened.")
    tallies: tuple[Tally, ...] = Field(description="The players' side first.")
    lying: tuple[Lying, ...]
