"""What a creature keeps up from turn to turn: a cone (F10) or an aim (F12)."""

from typing import ClassVar

from rules.core import conditions
from rules.core.common.overwatch import Overwatch
from rules.core.facts import Fact, Timed
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.settings import Fight


class Sustained(Timed):
    """A fact that ends when its holder can no longer act."""

    #: Its holder makes no attacks of opportunity meanwhile.
    absorbs: ClassVar[bool] = False
    #: Any attack by its holder ends it.
    ends_on_attack: ClassVar[bool] = False


class Kept(Fact):
    """The roll or bonus of a foe's cone or aim.

    Players must not find these among the scene's facts, so they are stored on the actor, beside
    its hit points. It has no label, so no sheet shows it.
    """

    kind = "kept"
    on_actor = True

    natural: int = 0
    bonus: int


def _name(kind: type[Sustained], who: Creature) -> str:
    """Tokens that share an actor each have their own."""
    return f"{kind.kind}-{who.id}"


def keep(fight: Fight, kind: type[Sustained], who: Creature, numbers: Kept) -> None:
    fight.memory.remember(numbers, who, _name(kind, who))


def kept(fight: Fight, kind: type[Sustained], who: Creature) -> Kept | None:
    return fight.memory.recall(Kept, who, _name(kind, who))


def end(fight: Fight, kind: type[Sustained], who: Creature) -> None:
    fight.memory.forget(kind, who)
    fight.memory.forget(Kept, who, _name(kind, who))


def kinds(fight: Fight) -> list[type[Sustained]]:
    return [kind for kind in fight.ruleset.facts if issubclass(kind, Sustained)]


def end_on_attack(fight: Fight, who: Creature) -> None:
    """F12: any attack ends an aim, whether or not it is at the aimed target."""
    for kind in kinds(fight):
        if kind.ends_on_attack:
            end(fight, kind, who)


def end_if_unable(fight: Fight, who: Creature) -> None:
    """Whoever cannot act loses its cone, its aim and its readied shot (X5)."""
    if conditions.can_act(who):
        return
    fight.memory.forget(Overwatch, who)
    for kind in kinds(fight):
        if fact := fight.memory.recall(kind, who):
            end(fight, kind, who)
            fight.note("F6", text("faralchar.ended", who=who.name, what=fact.label()))
