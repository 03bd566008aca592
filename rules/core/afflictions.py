"""X2: a status that a weapon sets for some rounds, as a flashbang does."""

from typing import Annotated, Any

from pydantic import Field

from rules.core import conditions
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.lasting import Lasting
from rules.core.text import Text, text

#: For an armory's keys: a status as the game system names it, such as `stunned`.
StatusId = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[\w-]+$")]


class Afflicted(Lasting):
    """Stored under its status. List it among the ruleset's `facts`."""

    kind = "afflicted"

    condition: str

    @classmethod
    def status_for(cls, name: str) -> str:
        return name

    def label(self) -> Text:
        return conditions.label(self.condition)

    def end(self, fight: Any, holder: Any, name: str) -> None:
        fight.result("X2", text("core.afflicted.ends", who=holder.name, status=self.label()))


def afflict(fight: Fight[Any, Any, Any, Any], who: Fighter, status: str, rounds: int) -> None:
    """It lasts until `who` has finished `rounds` more turns, unless it would have lasted longer."""
    status = conditions.SPELLINGS.get(status.lower(), status)
    earlier = fight.memory.recall(Afflicted, who, status)
    # A status that somebody else set is theirs to lift.
    if who.has("dead") or (conditions.has(who, status) and not earlier):
        return
    fact = Afflicted(due=fight.deadline(who, "end"), condition=status)
    fact = fact.for_rounds(fight, who, rounds)
    if not earlier or _last_turn(earlier) <= _last_turn(fact):
        fight.memory.remember(fact, who, status)
    words = text("core.afflicted", who=who.name, status=fact.label(), count=rounds)
    fight.result("X2", words, "alert")


def _last_turn(fact: Afflicted) -> int:
    return fact.due.turn + fact.turns_more
