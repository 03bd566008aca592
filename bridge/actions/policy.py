"""Decides which actions wait for others, and which outcomes wait for the GM."""

from bridge import limits
from bridge.journal.records import Inputs, Record
from rules import Action, Outcome, Questions, Rulings
from rules.core.outcome.questions import Question
from rules.engine.replay import Amendment

#: Verbs that report what has already happened at the table, so they are never refused as busy.
REPORTS = frozenset({"turn", "move", "changed", "rearmed", "attacked"})
#: Verbs that only tidy up, and are never reviewed.
_CHORES = frozenset({"rest", "resume", "pin", "mend"})


def uneventful(action: Action, outcome: Outcome) -> bool:
    """Whether an outcome has nothing to apply, and nothing worth a card."""
    if outcome.effects:
        return False
    return not outcome.trace or (action.do in REPORTS and not _rolls(outcome))


def needs_review(inputs: Inputs, outcome: Outcome, before: Record | None) -> bool:
    """Whether the GM must review an ordinary action before its outcome is applied."""
    if inputs.reviewed:
        return True
    if outcome.stopped and before and not _rolls(before.result) <= _rolls(outcome):
        return True  # A late refusal would throw away dice that were already seen.
    level = inputs.policy.review
    if inputs.action.do in _CHORES or level == "never":
        return False
    wanted = level == "always" or bool(outcome.concerns)
    return wanted and any(line.kind in ("result", "roll") for line in outcome.trace)


def asked(record: Record) -> tuple[Question, ...]:
    """Lists the questions that an open action is waiting for."""
    result = record.result
    return result.questions if isinstance(result, Questions) and not record.latest.refusal else ()


def replied(record: Record, new: Rulings, overdue: bool) -> Amendment:
    """Collects the answers and rulings that a `proceed` adds, with defaults if time is up.

    An answer counts only while its question is open, so the first answer stands.
    """
    questions = asked(record)
    defaults = {q.key: q.default for q in questions if overdue and q.default is not None}
    answers = defaults | {q.key: new.answers[q.key] for q in questions if q.key in new.answers}
    areas = {q.key: q.area for q in questions if q.area and q.key in answers}
    return Amendment(answers=answers, calls=new.calls, areas=areas)


def check_size(rulings: Rulings | Amendment, questions: int = 0) -> None:
    """Raises if the answers so far and the new `questions` would pass the limit."""
    if len(rulings.answers) + questions > limits.QUESTIONS:
        raise limits.exceeded("questions", limits.QUESTIONS)
    if len(rulings.calls) > limits.QUESTIONS:
        raise limits.exceeded("rulings", limits.QUESTIONS)


def _rolls(result: Outcome | Questions) -> set[str]:
    return {line.roll.label for line in result.trace if line.roll}
