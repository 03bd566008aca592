"""Finds every sheet number that a volley lacks, so that the GM fills in one form."""

from collections.abc import Callable

from rules.core.errors import RulesError
from rules.core.questions import Question, Rulings
from rules.core.results import Questions, Result

#: Stands in for a missing number while the rest are looked for. No result is kept from that.
STAND_IN = 10
_MOST_TRIES = 40


def with_the_rest(
    first: Questions, rulings: Rulings, play: Callable[[Rulings], Result]
) -> Questions:
    """`first`, with the numbers that would be asked for after its own."""
    questions: dict[str, Question] = {}
    latest: Result = first
    for _ in range(_MOST_TRIES):
        if not isinstance(latest, Questions) or any(q.kind != "sheet" for q in latest.questions):
            break
        questions.update({question.key: question for question in latest.questions})
        answers = rulings.answers | dict.fromkeys(questions, STAND_IN)
        try:
            latest = play(rulings.model_copy(update={"answers": answers}))
        except RulesError:  # The stand-in does not fit that field.
            break
    return first.model_copy(update={"questions": tuple(questions.values())}) if questions else first
