"""The keys of a scenario file, format 1. docs/reference/scenarios.md says what each means."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from bridge.scenarios.squares import replies_to_centers
from rules.core.errors import unknown, validated
from rules.core.geometry.grid import Diagonals, GridKind
from rules.core.geometry.walls import DoorState
from rules.core.model import Id, M, Model, Point, Scalar
from rules.core.outcome.questions import Given
from rules.core.scene.snapshot import Extent
from rules.core.text import text

VERSION = 1
Table = dict[str, Any]
#: Answers or GM calls, by key. Their squares are read as the points that the rules take.
Replies = Annotated[dict[str, Given], Field(max_length=2000), AfterValidator(replies_to_centers)]


class ScenarioTable(Model):
    """The keys at the top of a file."""

    version: Literal[1] = 1
    title: str = Field(default="", max_length=200)
    ruleset: str
    seed: str = Field(default="0", coerce_numbers_to_str=True)
    settings: dict[str, Scalar] = Field(default_factory=dict)
    weapons: Table = Field(default_factory=dict)
    ammo: Table = Field(default_factory=dict)
    grid: Table = Field(default_factory=dict)
    bounds: tuple[Extent, Extent] | None = None
    walls: list[Any] = Field(default_factory=list, max_length=100_000)
    #: False for no combat.
    clock: Table | bool = True
    facts: dict[str, str] = Field(default_factory=dict)
    tokens: dict[str, Table] = Field(min_length=1, max_length=2000)
    steps: list[Table] = Field(default_factory=list, max_length=10_000)


class GridTable(Model):
    """The `grid` table."""

    kind: GridKind = "square"
    diagonals: Diagonals = "exact"
    square: float | None = Field(default=None, ge=0.001, le=1e4)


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


class StepTable(Model):
    """A step. Its other keys are the options of the verb that `do` names."""

    do: str = Field(max_length=64)
    by: Id | None = None
    id: Id | None = None
    from_player: bool = False
    held: tuple[str, ...] = ()
    dice: dict[str, Annotated[list[int], Field(max_length=100_000)]] | None = None
    #: Faces by die size, and then by the roll's label.
    rolls: dict[str, dict[str, list[int]]] = Field(default_factory=dict)
    answers: Replies = Field(default_factory=dict)
    calls: Replies = Field(default_factory=dict)
    scene: SceneEdit | None = None


class MoveByHand(Model):
    """What a `move` step does by hand before the rules hear of it."""

    to: Point


class ChangeByHand(Model):
    """What a `changed` step does by hand before the rules hear of it."""

    hp: int | None = Field(default=None, ge=-1_000_000, le=1_000_000)
    statuses: tuple[str, ...] | None = None


class Later(Model):
    """What an `undo` or `amend` step changes in a step that is played again."""

    answers: Replies = Field(default_factory=dict)
    calls: Replies = Field(default_factory=dict)
    #: The keys of calls that no longer hold.
    lift: tuple[str, ...] = ()


class Revises(Model):
    """The keys of an `undo` or `amend` step. Steps are named by their numbers."""

    step: int = Field(ge=1, strict=True)
    later: dict[int, Later] = Field(default_factory=dict)
    #: Later steps that the same undo takes back, such as the rest of a turn.
    also: tuple[Annotated[int, Field(strict=True)], ...] = ()


def split(model: type[M], table: Mapping[str, Any], others: Collection[str]) -> tuple[M, Table]:
    """Splits `table` into the keys of `model` and those in `others`. Any other key is an error."""
    own = model.model_fields
    for key in table:
        if key not in own and key not in others:
            raise unknown(text("core.what.key"), key, [*own, *others])
    rest = {key: value for key, value in table.items() if key not in own}
    return validated(model, {key: table[key] for key in table if key in own}), rest
