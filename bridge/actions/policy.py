"""Which actions wait for which, and which outcomes wait for the GM."""

from bridge import limits
from bridge.journal.records import Inputs, Record
from rules import Action, Outcome, Questions, Rulings
from rules.core.questions import Question
from rules.engine.open_action import acting
from rules.engine.replay import Amendment

#: The table has already made these happen, so none may be turned away.
REPORTS = frozenset({"turn", "move", "changed", "attacked"})
_CHORES = frozenset({"rest", "resume", "pin"})


def shooters(action: Action) -> set[str]:
    """The tokens that can begin nothing else while `action` is open."""
    return set() if action.do in REPORTS else acting(action)


def uneventful(action: Action, outcome: Outcome) -> bool:
    """There is nothing to apply, and nothing worth a card."""
    if outcome.effects:
        return False
    return not outcome.trace or (action.do in REPORTS and not _rolls(outcome))


def needs_review(inputs: Inputs, outcome: Outcome, before: Record | None) -> bool:
    """For an ordinary action."""
    if inputs.reviewed:
        return True
    if outcome.stopped and before and not _rolls(before.result) <= _rolls(outcome):
        return True  # A late refusal would throw away dice that were already seen.
    told = any(line.kind in ("result", "roll") for line in outcome.trace)
    if not told or inputs.action.do in _CHORES:
        return False
    level = inputs.policy.review
    return level == "always" or (level == "matters" and bool(outcome.concerns))


def asked(record: Record) -> tuple[Question, ...]:
    """The questions that an open action is waiting for."""
    result = record.result
    return result.questions if isinstance(result, Questions) and not record.latest.refusal else ()


def replied(record: Record, new: Rulings, overdue: bool) -> Amendment:
    """What a `proceed` adds. Only what is being asked can be answered, so a first answer stands."""
    questions = asked(record)
    defaults = {q.key: q.default for q in questions if overdue and q.default is not None}
    answers = defaults | {q.key: new.answers[q.key] for q in questions if q.key in new.answers}
    areas = {q.key: q.area for q in questions if q.area and q.key in answers}
    return Amendment(answers=answers, calls=new.calls, areas=areas)


def check_size(rulings: Rulings | Amendment, questions: int = 0) -> None:
    """`questions` are about to be asked, on top of the answers so far."""
    if len(rulings.answers) + questions > limits.QUESTIONS:
        raise limits.exceeded("questions", limits.QUESTIONS)
    if len(rulings.calls) > limits.QUESTIONS:
        raise limits.exceeded("rulings", limits.QUESTIONS)


def _rolls(result: Outcome | Questions) -> set[str]:
    return {line.roll.label for line in result.trace if line.roll}
