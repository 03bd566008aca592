"""Finds the numbers that a rehearsal needs and no sheet has, to ask for them all at once."""

from rules.core.outcome.questions import Given, NeedsAnswers, Question
from rules.engine.looking import look_at
from rules.engine.missing_numbers import search
from rules.engine.rehearsal.kinds import cast_of
from rules.engine.rehearsal.rehearsal import Rehearsal, Setup
from rules.engine.rehearsal.what_ifs import WhatIf

_FIGHTS_TRIED = 2


def missing_numbers(setup: Setup, ready: Rehearsal | None = None) -> list[Question]:
    """Tries a few fights, with stand-ins. A number that one token needs is asked of all.

    Give `ready`, made from `setup`, so that what those fights work out is kept for the real ones.
    """

    def try_with(stand_ins: dict[str, Given]) -> list[Question]:
        tried = setup.but(answers=stand_ins | setup.answers, what_if=WhatIf())
        try:
            (ready if ready and not stand_ins else Rehearsal(tried)).tally(range(_FIGHTS_TRIED))
        except NeedsAnswers as needed:
            return list(of_everyone(tried, needed).values())
        return []

    return search(try_with({}), try_with)


def of_everyone(setup: Setup, needed: NeedsAnswers) -> dict[str, Question]:
    """Puts the questions of `needed` about every fighter that lacks the same number, by key."""
    scene = cast_of(setup.snapshot, setup.answers)
    asked = [question for question in needed.questions if not question.field]
    for field in filter(None, (question.field for question in needed.questions)):
        for who in look_at(scene, setup.settings).fighters.values():
            try:
                getattr(who, field)
            except NeedsAnswers as also:
                asked += also.questions
    return {question.key: question for question in asked}
