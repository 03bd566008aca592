"""Finds every sheet number that a volley lacks, so that the GM fills in one form."""

from collections.abc import Callable

from rules.core.errors import RulesError
from rules.core.outcome.questions import Question, Rulings
from rules.core.outcome.results import Questions, Result
from rules.core.scene.snapshot import Snapshot

#: Stands in for a missing number while the rest are looked for. No result is kept from that.
STAND_IN = 10
_MOST_TRIES = 40


def with_the_rest(
    first: Questions,
    snapshot: Snapshot,
    rulings: Rulings,
    play: Callable[[Snapshot, Rulings], Result],
) -> Questions:
    """`first`, with the numbers that would be asked for after its own."""
    questions: dict[str, Question] = {}
    latest: Result = first
    scene = _where_nobody_drops(snapshot)
    for _ in range(_MOST_TRIES):
        if not isinstance(latest, Questions) or any(q.kind != "sheet" for q in latest.questions):
            break
        questions.update({question.key: question for question in latest.questions})
        answers = rulings.answers | dict.fromkeys(questions, STAND_IN)
        try:
            latest = play(scene, rulings.model_copy(update={"answers": answers}))
        except RulesError:  # The stand-in does not fit that field.
            break
    return first.model_copy(update={"questions": tuple(questions.values())}) if questions else first


def _where_nobody_drops(snapshot: Snapshot) -> Snapshot:
    """Otherwise later shooters would hold their fire, and their numbers would go unasked."""
    tokens = (
        token.model_copy(update={"sheet": token.sheet | {"hp": 100_000}})
        if "hp" in token.sheet
        else token
        for token in snapshot.tokens
    )
    return snapshot.model_copy(update={"tokens": tuple(tokens)})
