"""Reads the steps of a scenario."""

from collections.abc import Collection
from dataclasses import dataclass

from bridge.scenarios.format import ChangeByHand, MoveByHand, Revises, StepTable, Table, split
from bridge.scenarios.squares import TO_CENTER, shift_options
from rules import Action, Outcome
from rules.core.errors import RulesError, errors_in, unknown, validated
from rules.core.outcome.questions import Given, Question
from rules.core.resolution.overrides import for_any_victim, unused_calls
from rules.core.text import text
from rules.engine.registry import AnyRuleset
from rules.engine.resolve import verbs_of

_BY_HAND: dict[str, type[MoveByHand | ChangeByHand]] = {"move": MoveByHand, "changed": ChangeByHand}
_REVISIONS = ("undo", "amend")


@dataclass(frozen=True)
class ParsedStep:
    """A step, with its squares turned into the points that the rules take."""

    number: int
    step: StepTable
    action: Action
    by_hand: MoveByHand | ChangeByHand | None = None
    revises: Revises | None = None

    def answer(self, question: Question) -> Given:
        """Gives the step's answer to a question, or else the question's default."""
        for key in (question.key, f"{question.kind}:{question.token}"):
            if self.step.answers.get(key) is not None:
                return self.step.answers[key]
        if question.kind == "material":
            return question.choices[0].value  # The one that is proposed.
        if question.default is None:
            raise RulesError(text("scenario.error.unanswered", question=question.text))
        return question.default

    def check_calls(self, outcome: Outcome) -> None:
        """Raises for a misspelled call, which would otherwise be ignored in silence."""
        made = (key for key, call in self.step.calls.items() if call is not None)
        for key in unused_calls(made, outcome.levers):
            known = (k for lever in outcome.levers for k in (lever.key, for_any_victim(lever.key)))
            raise unknown(text("scenario.what.call"), key, known)


def read_steps(
    ruleset: AnyRuleset, tokens: Collection[str], tables: list[Table]
) -> tuple[ParsedStep, ...]:
    known, steps = set(tokens), []
    for number, table in enumerate(tables, 1):
        with errors_in(text("scenario.step", number=number)):
            do = validated(StepTable, {key: table[key] for key in ("do",) if key in table}).do
            if do in _REVISIONS:
                parsed = _read_revision(number, table)
            else:
                parsed = _read_action(ruleset, do, number, table)
            known.update(parsed.step.scene.tokens if parsed.step.scene else ())
            _check_names(ruleset, known, parsed.step, parsed.action.options)
        steps.append(parsed)
    return tuple(steps)


def _read_action(ruleset: AnyRuleset, do: str, number: int, table: Table) -> ParsedStep:
    verbs = verbs_of(ruleset)
    if do not in verbs:
        raise unknown(text("core.what.action"), do, [*verbs, *_REVISIONS])
    verb, hand = verbs[do], _BY_HAND.get(do)
    hand_keys = hand.model_fields if hand else ()
    step, rest = split(StepTable, table, [*verb.options.model_fields, *hand_keys])
    if step.by is None and not verb.nobody:
        raise RulesError(text("core.error.missing", name="by"))
    by_hand, options = split(hand, rest, rest) if hand else (None, rest)
    action = Action(
        id=step.id or f"step-{number}",
        do=do,
        by=None if verb.nobody else step.by,
        options=shift_options(options, TO_CENTER),
        from_player=step.from_player,
        held=step.held,
    )
    return ParsedStep(number, step, action, by_hand)


def _read_revision(number: int, table: Table) -> ParsedStep:
    step, rest = split(StepTable, table, Revises.model_fields)
    revises = validated(Revises, rest)
    for named in (revises.step, *revises.also, *revises.later):
        if not 0 < named < number:
            raise RulesError(text("scenario.error.not_earlier", number=named))
    if revises.also and (step.do != "undo" or min(revises.also) <= revises.step):
        raise RulesError(text("scenario.error.also"))
    if step.dice:
        raise RulesError(text("scenario.error.no_dice"))
    if step.calls and step.do == "undo":
        raise RulesError(text("scenario.error.no_calls"))
    action = Action(id=step.id or f"step-{number}", do=step.do)
    return ParsedStep(number, step, action, revises=revises)


def _check_names(
    ruleset: AnyRuleset, tokens: Collection[str], step: StepTable, options: Table
) -> None:
    """Raises for a misspelled token or question, which would otherwise be refused or ignored."""
    targets = options.get("targets")
    named = [step.by, options.get("target"), *(targets if isinstance(targets, list) else ())]
    for key in step.answers:
        # With a path, it is the exact key of one question.
        if "/" not in key and not key.startswith("material:"):
            kind, _, token = key.partition(":")
            if kind not in (kinds := (*ruleset.questions, "take")):
                raise unknown(text("scenario.what.question"), kind, kinds)
            named.append(token)
    for name in named:
        if isinstance(name, str) and name not in tokens:
            raise unknown(text("scenario.what.token"), name, tokens)
