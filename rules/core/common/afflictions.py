"""X2: a status that a weapon sets for some rounds, as a flashbang does."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.core import conditions
from rules.core.common.lasting import Lasting
from rules.core.facts import TimedStatus
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.ruleset import read_words
from rules.core.text import Text, text


@cache
def _conditions_by_name() -> dict[str, str]:
    languages = read_words(Path(__file__).parent.parent / "lang").values()
    return {
        words[conditions.label(condition).key].casefold(): condition
        for words in languages
        for condition in conditions.KNOWN
    }


def _status_id(typed: object) -> object:
    return _conditions_by_name().get(typed.casefold(), typed) if isinstance(typed, str) else typed


#: For an armory's keys: a condition's name in any language, or the game system's id of a status.
StatusId = Annotated[
    str, Field(min_length=1, max_length=40, pattern=r"^[\w-]+$"), BeforeValidator(_status_id)
]


class Afflicted(Lasting):
    """Times a status, and is stored under its id. List it among the ruleset's `facts`."""

    kind = "afflicted"

    condition: str

    @classmethod
    def status_for(cls, name: str) -> str:
        return name

    def label(self) -> Text:
        return conditions.label(self.condition)

    def end(self, fight: Any, holder: Any, name: str) -> None:
        fight.result("X2", text("core.afflicted.ends", who=holder.name, status=self.label()))


def afflict(fight: AnyFight, who: Fighter, status: str, rounds: int) -> None:
    """Sets a status until `who` has finished `rounds` more turns. It never shortens one."""
    status = conditions.SPELLINGS.get(status.lower(), status)
    earlier = fight.memory.recall(Afflicted, who, status)
    timed = earlier or fight.memory.recall(TimedStatus, who, status)
    # A status that somebody else set is theirs to lift.
    if who.has("dead") or (conditions.has(who, status) and not timed):
        return
    fact = Afflicted(due=fight.deadline(who, "end"), condition=status)
    fact = fact.for_rounds(fight, who, rounds)
    if not earlier or _last_round(earlier, fact.due.combat) <= _last_round(fact, fact.due.combat):
        fight.memory.remember(fact, who, status)
    words = text("core.afflicted", who=who.name, status=fact.label(), count=rounds)
    fight.result("X2", words, "alert")


def _last_round(fact: Afflicted, combat: str | None) -> int:
    """Gives the round of `combat` in which the status ends."""
    due = fact.due
    return ((due.round or due.turn) if due.combat == combat else 1) + fact.turns_more
