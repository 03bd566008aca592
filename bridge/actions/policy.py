"""Which actions wait for which, and which outcomes wait for the GM."""

from bridge.journal.records import Inputs, Record
from rules import Action, Outcome, Questions, Rulings
from rules.core.questions import Question

#: The table has already made these happen, so none may be turned away.
REPORTS = frozenset({"turn", "move", "changed"})
_CHORES = frozenset({"rest", "resume", "pin"})


def shooters(action: Action) -> set[str]:
    """The tokens that can begin nothing else while `action` is open."""
    if action.do in REPORTS:
        return set()
    shots = action.options.get("shots") if action.do == "volley" else None
    if isinstance(shots, list):
        return {str(shot.get("by")) for shot in shots if isinstance(shot, dict)}
    return {action.by} if action.by else set()


def uneventful(inputs: Inputs, outcome: Outcome) -> bool:
    """There is nothing to apply, and nothing worth a card."""
    if outcome.effects or inputs.kind != "act":
        return False
    return not outcome.trace or (inputs.action.do in REPORTS and not _rolls(outcome))


def needs_review(inputs: Inputs, outcome: Outcome, before: Record | None) -> bool:
    if inputs.kind == "undo":
        return False
    if inputs.reviewed or inputs.kind == "amend":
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


def merged(record: Record, new: Rulings, overdue: bool) -> Rulings:
    """Only what is being asked can be answered, so the first answer stands."""
    old, questions = record.inputs.rulings, asked(record)
    defaults = {q.key: q.default for q in questions if overdue and q.default is not None}
    given = {q.key: new.answers[q.key] for q in questions if q.key in new.answers}
    calls = {key: call for key, call in (old.calls | new.calls).items() if call is not None}
    return Rulings(answers=old.answers | defaults | given, calls=calls)


def _rolls(result: Outcome | Questions) -> set[str]:
    return {line.roll.label for line in result.trace if line.roll}
