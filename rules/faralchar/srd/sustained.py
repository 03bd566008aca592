"""What a creature keeps up from turn to turn: a cone (F10) or an aim (F12)."""

from typing import ClassVar

from rules.core import Timed, conditions
from rules.core.common.overwatch import Overwatch
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight


class Sustained(Timed):
    """A fact that ends when its holder can no longer act."""

    #: Its holder makes no attacks of opportunity meanwhile.
    absorbs: ClassVar[bool] = False
    #: Any attack by its holder ends it.
    ends_on_attack: ClassVar[bool] = False


def kinds(fight: Fight) -> list[type[Sustained]]:
    return [kind for kind in fight.ruleset.timed_facts if issubclass(kind, Sustained)]


def end_on_attack(fight: Fight, who: Creature) -> None:
    """F12: ends the aim of `who`, whether or not its attack is at the aimed target."""
    for kind in kinds(fight):
        if kind.ends_on_attack:
            fight.memory.forget(kind, who)


def end_if_unable(fight: Fight, who: Creature) -> None:
    """Ends the cone, the aim and the readied shot (X5) of a creature that cannot act."""
    if conditions.can_act(who):
        return
    fight.memory.forget(Overwatch, who)
    for kind in kinds(fight):
        if fact := fight.memory.recall(kind, who):
            fight.memory.forget(kind, who)
            fight.note("F6", text("faralchar.ended", who=who.name, what=fact.label()))
