"""Weapons and ammunition: a ruleset's own, with the table's homebrew laid over them."""

from collections.abc import Container, Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from rules.core.errors import errors_in, unknown, validated
from rules.core.model import Model
from rules.core.text import Text, literal, text

#: Ids end up in the keys of Foundry flags, where a dot would nest.
GearId = Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[^.:/]+$")]
Entries = Annotated[dict[GearId, dict[str, Any]], Field(max_length=2000)]


def free_id(wanted: str, taken: Container[str]) -> str:
    """Gives `wanted` or, if that is taken, the first free one of `wanted-2`, `wanted-3`..."""
    ids = (f"{wanted[:58]}-{number}" if number > 1 else wanted for number in count(1))
    return next(one for one in ids if one not in taken)


class Armory(Model):
    """Entries by id, as an armory file has them. A ruleset's own models give them meaning."""

    version: Literal[1] = 1
    weapons: Entries = Field(default_factory=dict)
    ammo: Entries = Field(default_factory=dict)


class StatLine(Model):
    """A creature's own attacks, as a book would print them."""

    routines: tuple[str, ...] = Field(default=(), description='To be joined with "or".')
    notes: tuple[Text, ...] = Field(default=(), description="What was passed over.")


class Gear(Model):
    """The base of a ruleset's weapon and ammunition models."""

    id: str = Field(default="", exclude=True)
    name: str | None = Field(default=None, max_length=200)
    #: The message key of a shipped entry's name.
    name_key: str | None = Field(default=None, exclude=True)

    @property
    def label(self) -> Text:
        return text(self.name_key) if self.name_key else literal(self.name or self.id)


G = TypeVar("G", bound=Gear)


class GearIndex(Generic[G]):
    """One kind of gear by id. A homebrew entry replaces a shipped one of the same id."""

    def __init__(
        self,
        model: type[G],
        ruleset: str,
        kind: Literal["weapon", "ammo"],
        shipped: Mapping[str, Mapping[str, Any]],
        homebrew: Mapping[str, Mapping[str, Any]],
    ) -> None:
        self._model, self._ruleset, self._kind = model, ruleset, kind
        self._shipped, self._homebrew = shipped, homebrew
        self._read: dict[str, G] = {}

    def __contains__(self, gear: str) -> bool:
        return gear in self._homebrew or gear in self._shipped

    def __iter__(self) -> Iterator[str]:
        return iter({**self._shipped, **self._homebrew})

    def __getitem__(self, gear: str) -> G:
        if gear not in self._read:
            self._read[gear] = self._parse(gear)
        return self._read[gear]

    def as_carried(self, gun: str, gear: str, name: str | None) -> G:
        """Gives the entry `gear` under a carried gun's own id, and its own name if it has one."""
        found = self[gear]
        if name:
            return found.but(id=gun, name=name, name_key=None)
        return found if gun == gear else found.but(id=gun, name=found.name or gear)

    def _parse(self, gear: str) -> G:
        if gear not in self:
            raise unknown(text(f"core.what.{self._kind}"), gear, self)
        if gear in self._homebrew:
            entry = {**self._homebrew[gear], "name_key": None}
        else:
            entry = {**self._shipped[gear], "name_key": f"{self._ruleset}.{self._kind}.{gear}"}
        with errors_in(gear):
            return validated(self._model, {**entry, "id": gear})
