"""Finds the numbers that a rehearsal needs and no sheet has, to ask for them all at once."""

from rules.core.questions import NeedsAnswers, Question
from rules.engine.missing_numbers import STAND_IN
from rules.engine.rehearsal.cast import WhatIf, cast_of
from rules.engine.rehearsal.rehearsal import Rehearsal, Setup
from rules.engine.rehearsal.terrain import standing_fight

_FIGHTS_TRIED = 2


def missing_numbers(setup: Setup) -> list[Question]:
    """Tries a few fights, with stand-ins. A number that one token needs is asked of all."""
    found: dict[str, Question] = {}
    while True:
        stand_ins = {key: "m" if key == "unit" else STAND_IN for key in found}
        tried = setup.model_copy(update={"answers": stand_ins | setup.answers, "what_if": WhatIf()})
        try:
            Rehearsal(tried).tally(range(_FIGHTS_TRIED))
        except NeedsAnswers as needed:
            asked = of_everyone(tried, needed)
            if found.keys() >= asked.keys():
                return list(found.values())
            found |= asked
        else:
            return list(found.values())


def of_everyone(setup: Setup, needed: NeedsAnswers) -> dict[str, Question]:
    """The questions of `needed` by key, put about every fighter that lacks the same number."""
    scene = cast_of(setup.snapshot, setup.answers)
    asked = [question for question in needed.questions if not question.field]
    for field in filter(None, (question.field for question in needed.questions)):
        for who in standing_fight(scene, setup.settings).fighters.values():
            try:
                getattr(who, field)
            except NeedsAnswers as also:
                asked += also.questions
    return {question.key: question for question in asked}
