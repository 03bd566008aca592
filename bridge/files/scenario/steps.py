"""Reads one step of a scenario."""

from collections.abc import Collection
from dataclasses import dataclass

from bridge.files.scenario.format import Edit, Step, Table, Walk, split
from bridge.files.scenario.squares import TO_CENTER, shift_options, shift_replies
from rules.core.errors import RulesError, unknown, validated
from rules.core.questions import Given
from rules.core.snapshot import Action
from rules.core.text import text
from rules.engine.registry import AnyRuleset
from rules.engine.resolve import verbs_of

_BY_HAND: dict[str, type[Walk | Edit]] = {"move": Walk, "changed": Edit}


@dataclass(frozen=True)
class ParsedStep:
    """A step, with its squares turned into the points that the rules take."""

    number: int
    step: Step
    action: Action
    answers: dict[str, Given]
    calls: dict[str, Given]
    by_hand: Walk | Edit | None


def read_step(
    ruleset: AnyRuleset, tokens: Collection[str], number: int, table: Table
) -> ParsedStep:
    verbs = verbs_of(ruleset)
    do = validated(Step, {key: table[key] for key in ("do",) if key in table}).do
    if do not in verbs:
        raise unknown(text("core.what.action"), do, verbs)
    verb, hand = verbs[do], _BY_HAND.get(do)
    hand_keys = list(hand.model_fields) if hand else []
    step, options = split(Step, table, [*verb.options.model_fields, *hand_keys])
    if step.by is None and not verb.nobody:
        raise RulesError(text("core.error.missing", name="by"))
    by_hand = None
    if hand:
        by_hand = validated(hand, {key: options.pop(key) for key in hand_keys if key in options})
    _check_names(ruleset, tokens, step, options)
    action = Action(
        id=step.id or f"step-{number}",
        do=do,
        by=None if verb.nobody else step.by,
        options=shift_options(options, TO_CENTER),
        from_player=step.from_player,
        held=step.held,
    )
    answers, calls = (shift_replies(replies, TO_CENTER) for replies in (step.answers, step.calls))
    return ParsedStep(number, step, action, answers, calls, by_hand)


def _check_names(ruleset: AnyRuleset, tokens: Collection[str], step: Step, options: Table) -> None:
    """A misspelled token or question is an error, not a refusal or an answer nobody hears."""
    targets = options.get("targets")
    named = [step.by, options.get("target"), *(targets if isinstance(targets, list) else ())]
    for key in step.answers:
        if "/" not in key:  # With a path, it is the exact key of one question.
            kind, _, token = key.partition(":")
            if kind not in ruleset.questions:
                raise unknown(text("scenario.what.question"), kind, ruleset.questions)
            named.append(token)
    for name in named:
        if isinstance(name, str) and name not in tokens:
            raise unknown(text("scenario.what.token"), name, tokens)
