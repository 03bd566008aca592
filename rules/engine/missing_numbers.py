"""Finds every sheet number that a volley or a rehearsal lacks, so that the GM fills in one form."""

from collections.abc import Callable, Sequence

from rules.core.errors import RulesError
from rules.core.outcome.questions import Given, Question, Rulings
from rules.core.outcome.results import Questions, Result
from rules.core.scene.snapshot import Snapshot

#: Stands in for a missing number while the rest are looked for. No result is kept from that.
_STAND_IN = 10
_MOST_TRIES = 40


def search(
    asked: Sequence[Question], try_with: Callable[[dict[str, Given]], Sequence[Question]]
) -> list[Question]:
    """Adds to `asked` the missing numbers that would be asked for after them.

    `try_with` plays again with stand-in answers, and gives the questions that it then stops on.
    """
    found: dict[str, Question] = {}
    for _ in range(_MOST_TRIES):
        new = {q.key: q for q in asked if q.kind in ("sheet", "unit") and q.key not in found}
        if not new:
            break
        found |= new
        try:
            asked = try_with({key: "m" if key == "unit" else _STAND_IN for key in found})
        except RulesError:  # The stand-in does not fit that field.
            break
    return list(found.values())


def with_the_rest(
    first: Questions,
    snapshot: Snapshot,
    rulings: Rulings,
    play: Callable[[Snapshot, Rulings], Result],
) -> Questions:
    """Adds to the sheet numbers that `first` asks for those that later shots will need."""
    if any(question.kind != "sheet" for question in first.questions):
        return first
    scene = _where_nobody_drops(snapshot)

    def try_with(stand_ins: dict[str, Given]) -> Sequence[Question]:
        result = play(scene, rulings.but(answers=rulings.answers | stand_ins))
        return result.questions if isinstance(result, Questions) else ()

    return first.but(questions=tuple(search(first.questions, try_with)))


def _where_nobody_drops(snapshot: Snapshot) -> Snapshot:
    """Gives everyone ample hit points, so that no later shooter holds fire and goes unasked."""
    tokens = (
        token.but(sheet=token.sheet | {"hp": 100_000}) if "hp" in token.sheet else token
        for token in snapshot.tokens
    )
    return snapshot.but(tokens=tuple(tokens))
