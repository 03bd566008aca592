"""What a replay reads: the actions that were applied, and the GM's decisions about them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field

from rules.core import Model, Shape
from rules.core.dice import Dice
from rules.core.errors import RulesError
from rules.core.outcome.questions import Given, Rulings
from rules.core.outcome.results import Outcome, Refusal
from rules.core.scene.effects import Effect
from rules.core.scene.snapshot import Action, Settings, Snapshot
from rules.engine.open_action import resolve_open

#: An action's result in the history: a refusal if it is void, and None if it was undone.
Settled = Outcome | Refusal | None


class Amendment(Model):
    """What is added to the rulings of one action."""

    answers: dict[str, Given] = Field(default_factory=dict)
    calls: dict[str, Given] = Field(default_factory=dict, description="A null call is lifted.")
    areas: dict[str, Shape] = Field(
        default_factory=dict, description="The area that each answer was given about, if any."
    )

    def then(self, later: "Amendment") -> "Amendment":
        return Amendment(
            answers=self.answers | later.answers,
            calls=self.calls | later.calls,
            areas=self.areas | later.areas,
        )

    def added_to(self, rulings: Rulings) -> Rulings:
        calls = {key: c for key, c in (rulings.calls | self.calls).items() if c is not None}
        return rulings.but(answers=rulings.answers | self.answers, calls=calls)


class Revision(Model):
    """One undo or correction. Actions are named by their ids."""

    target: str
    undone: tuple[str, ...] = Field(default=(), description="An undo's target is among them.")
    amendments: dict[str, Amendment] = Field(default_factory=dict)

    @property
    def is_undo(self) -> bool:
        return self.target in self.undone

    def amended(self, action: str, amendment: Amendment) -> "Revision":
        whole = self.amendments.get(action, Amendment()).then(amendment)
        return self.but(amendments=self.amendments | {action: whole})


class Firing(NamedTuple):
    """Where in the history an action was fired that then had to wait."""

    #: The scene as the table had it.
    snapshot: Snapshot
    #: The next entry that the table applied, or None if there has been none.
    before: str | None


@dataclass(frozen=True)
class Entry:
    """An action, an undo or a correction that the table applied, or an action that waits."""

    id: str
    #: The scene as the table had it, before the outcome.
    snapshot: Snapshot
    action: Action
    settings: Settings
    dice: Dice
    rulings: Rulings
    #: The outcome as it was applied.
    outcome: Outcome
    #: The result as the undos and corrections since have left it.
    current: Settled
    #: Set if it is itself an undo or a correction.
    revision: Revision | None = None
    #: The scene when it was fired, if that changed while it waited for an answer.
    fired: Snapshot | None = None
    #: Set if it was fired within the history that is replayed, which then revises `fired`.
    firing: Firing | None = None
    #: The area that each of its answers was given about.
    areas: Mapping[str, Shape] = field(default_factory=dict)
    #: The effects of each earlier outcome that the table had not acknowledged by `snapshot`.
    unacknowledged: Sequence[Sequence[Effect]] = ()
    #: It was resolved by another version of its ruleset.
    other_version: bool = False
    #: Nothing came of it that was worth a card.
    quiet: bool = False

    def resolved(self) -> Outcome | None:
        """Resolves the action by today's rules. Gives None unless they give an outcome."""
        scenes = self.snapshot, self.fired
        with suppress(RulesError):
            result = resolve_open(*scenes, self.action, self.settings, self.dice, self.rulings)
            if isinstance(result, Outcome):
                return result
        return None


def first_needed(entries: Sequence[Entry], target: str) -> int:
    """Finds where a replay starts: at `target`, or as far back as a later revision reached."""
    places = {entry.id: place for place, entry in enumerate(entries)}
    start = places[target]
    for place in range(len(entries) - 1, -1, -1):
        if place > start and (revision := entries[place].revision):
            start = min(start, places[revision.target])
    return start
