"""How a ruleset describes what can be done: verbs, their plans, and the choices to show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from rules.core.errors import RulesError
from rules.core.fighter import Fighter
from rules.core.geometry.shapes import Shape
from rules.core.model import Coordinate, Id, Model, Point, Scalar
from rules.core.odds import Odds
from rules.core.outcome.fields import FormField
from rules.core.scene.snapshot import Modifier
from rules.core.text import Text, text

#: Which of `target`, `targets` and `at` a client fills in. A `point` may be given as a `target`.
Aims = Literal["none", "token", "tokens", "point"]


class Options(Model):
    """The base of a verb's options. On its own, it takes none."""


class WeaponOptions(Options):
    weapon: str


class TargetOptions(Options):
    target: Id | None = None
    targets: tuple[Id, ...] = Field(default=(), max_length=500)

    def named_tokens(self) -> list[str]:
        """Lists the ids in `target` and `targets`, each once, the main one first."""
        return list(dict.fromkeys(filter(None, (self.target, *self.targets))))


class ShotOptions(TargetOptions, WeaponOptions):
    """What every ruleset's `shoot` takes."""

    at: Point | None = None
    #: W4: a wall's id, in place of all three.
    wall: Id | None = None
    #: G1: the elevation at which an area is aimed, in the grid's unit. Null leaves it to the map.
    height: Coordinate | None = None
    ammo: str | None = None
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=50)


def reject(options: Options, *keys: str) -> None:
    """Raises `RulesError` if any of `keys` is set. They do not apply, and would be ignored."""
    for key in keys:
        given = key in options.model_fields_set
        if given and getattr(options, key) != type(options).model_fields[key].default:
            raise RulesError(text("core.error.inapplicable", name=key))


@dataclass(frozen=True)
class Plan:
    """An action that has been checked and had its modifiers listed, with no dice and no change.

    `run` and `odds` share what the plan worked out, so they cannot drift apart.
    """

    run: Callable[[], None]
    odds: Callable[[], Odds] | None = None
    area: Shape | None = None
    #: The tokens that it may hit, the main target first.
    targets: Sequence[Fighter] = ()

    def after(self, first: Callable[[], object]) -> "Plan":
        """Gives the same plan, with `first` played before it, as when an action is paid for."""

        def run() -> None:
            first()
            self.run()

        return replace(self, run=run)


@dataclass(frozen=True)
class Verb:
    options: type[Options]
    #: `(fight, who, options) -> Plan`
    plan: Callable[[Any, Any, Any], Plan]
    gm_only: bool = False
    #: Allowed outside the token's turn, and never a turn of its own.
    any_time: bool = False
    #: Done by the table as a whole: `who` is None.
    nobody: bool = False


class Mode(Model):
    """A way to fire a weapon: `do` with these options."""

    id: str
    do: str = "shoot"
    label: Text
    aims: Aims
    options: dict[str, Scalar] = Field(default_factory=dict)
    fields: tuple[FormField, ...] = Field(default=(), description="Further options to offer.")
    button: Text | None = Field(default=None, description='In place of "Fire", such as "Strike".')
    friends: tuple[str, ...] = Field(default=(), description="If it helps: whom it is meant for.")


class Offer(Model):
    """A button for any other action: `do` with these options."""

    label: Text
    do: str
    aims: Aims = "none"
    options: dict[str, Scalar] = Field(default_factory=dict)
    fields: tuple[FormField, ...] = ()
    gm_only: bool = False
    quick: bool = Field(default=False, description="Worth one click beside its weapon.")
