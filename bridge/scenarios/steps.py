"""Reads one step of a scenario."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import Field

from bridge.scenarios.format import Edit, Step, Table, Walk, inside, split
from bridge.scenarios.squares import TO_CENTER, shift_options, shift_replies
from rules.core.errors import RulesError, unknown, validated
from rules.core.geometry.walls import DoorState
from rules.core.model import Model
from rules.core.outcome.questions import Given
from rules.core.scene.snapshot import Action
from rules.core.text import text
from rules.engine.registry import AnyRuleset
from rules.engine.resolve import verbs_of

_BY_HAND: dict[str, type[Walk | Edit]] = {"move": Walk, "changed": Edit}
REVISIONS = ("undo", "amend")


class Replies(Model):
    answers: dict[str, Given] = Field(default_factory=dict, max_length=2000)
    calls: dict[str, Given] = Field(default_factory=dict, max_length=2000)
    #: The keys of calls that no longer hold.
    lift: tuple[str, ...] = ()


class SceneEdit(Model):
    """A step's `scene`. Each entry replaces what was there, and false removes it."""

    tokens: dict[str, Table | Literal[False]] = Field(default_factory=dict)
    facts: dict[str, str | Literal[False]] = Field(default_factory=dict)
    clock: Table | Literal[False] | None = None
    walls: list[Any] | None = None
    #: The new state of each door that changes, by its id.
    doors: dict[str, DoorState] = Field(default_factory=dict)
    grid: Table | None = None
    settings: Table | None = None
    weapons: Table | None = None
    ammo: Table | None = None


class Recorded(Model):
    """The keys that carry a live table's history. Any step may have them."""

    scene: SceneEdit | None = None
    #: Faces by die size, and then by the roll's label.
    rolls: dict[str, dict[str, list[int]]] = Field(default_factory=dict)


class Revises(Model):
    """The keys of an `undo` or `amend` step."""

    step: int = Field(ge=1, strict=True)
    #: Answers and waivers for the steps that are played again, by their numbers.
    later: dict[int, Replies] = Field(default_factory=dict)


@dataclass(frozen=True)
class ParsedStep:
    """A step, with its squares turned into the points that the rules take."""

    number: int
    step: Step
    action: Action
    answers: dict[str, Given]
    calls: dict[str, Given]
    by_hand: Walk | Edit | None = None
    revises: Revises | None = None
    recorded: Recorded = field(default_factory=Recorded)


def read_steps(
    ruleset: AnyRuleset, tokens: Collection[str], tables: list[Table]
) -> list[ParsedStep]:
    known, steps = dict.fromkeys(tokens), []
    for number, table in enumerate(tables, 1):
        with inside(text("scenario.step", number=number)):
            recorded, rest = split(Recorded, table, table)
            known |= dict.fromkeys(recorded.scene.tokens if recorded.scene else ())
            steps.append(replace(_read_step(ruleset, known, number, rest), recorded=recorded))
    return steps


def _read_step(
    ruleset: AnyRuleset, tokens: Collection[str], number: int, table: Table
) -> ParsedStep:
    verbs = verbs_of(ruleset)
    do = validated(Step, {key: table[key] for key in ("do",) if key in table}).do
    if do in REVISIONS:
        return _read_revision(ruleset, tokens, number, table)
    if do not in verbs:
        raise unknown(text("core.what.action"), do, [*verbs, *REVISIONS])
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


def _read_revision(
    ruleset: AnyRuleset, tokens: Collection[str], number: int, table: Table
) -> ParsedStep:
    step, rest = split(Step, table, Revises.model_fields)
    revises = validated(Revises, rest)
    for named in (revises.step, *revises.later):
        if not 0 < named < number:
            raise RulesError(text("scenario.error.not_earlier", number=named))
    if step.dice:
        raise RulesError(text("scenario.error.no_dice"))
    if step.calls and step.do == "undo":
        raise RulesError(text("scenario.error.no_calls"))
    _check_names(ruleset, tokens, step, {})
    later = {named: _centered(replies) for named, replies in revises.later.items()}
    own = _centered(Replies(answers=step.answers, calls=step.calls))
    action = Action(id=step.id or f"step-{number}", do=step.do)
    revises = revises.model_copy(update={"later": later})
    return ParsedStep(number, step, action, own.answers, own.calls, revises=revises)


def _centered(replies: Replies) -> Replies:
    answers, calls = (shift_replies(given, TO_CENTER) for given in (replies.answers, replies.calls))
    return Replies(answers=answers, calls=dict.fromkeys(replies.lift) | calls)


def _check_names(ruleset: AnyRuleset, tokens: Collection[str], step: Step, options: Table) -> None:
    """Raises for a misspelled token or question, which would otherwise be refused or ignored."""
    targets = options.get("targets")
    named = [step.by, options.get("target"), *(targets if isinstance(targets, list) else ())]
    for key in step.answers:
        if "/" not in key:  # With a path, it is the exact key of one question.
            kind, _, token = key.partition(":")
            if kind not in (kinds := (*ruleset.questions, "take")):
                raise unknown(text("scenario.what.question"), kind, kinds)
            named.append(token)
    for name in named:
        if isinstance(name, str) and name not in tokens:
            raise unknown(text("scenario.what.token"), name, tokens)
