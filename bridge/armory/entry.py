"""One weapon or kind of ammunition while it is read, with where each of its values stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bridge.armory import cells
from bridge.armory.schema import GearSchema
from rules.core.errors import RulesError, validated
from rules.core.text import Text, text


def at(place: Text, cause: Text) -> Text:
    return text("armory.at", place=place, cause=cause)


@dataclass
class ArmoryEntry:
    schema: GearSchema
    place: Text
    figures: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Text] = field(default_factory=dict)
    problems: list[Text] = field(default_factory=list)

    @contextmanager
    def checking(self, place: Text) -> Iterator[None]:
        """Records an error in its block as a problem at `place`, so that reading can go on."""
        try:
            yield
        except RulesError as error:
            self.problems.append(at(place, error.text))

    def add(self, key: str, value: object, place: Text, unit: str = "") -> None:
        """Reads one value. A blank or a dash leaves the key its default."""
        if not str(value).strip() or (cells.is_dash(value) and key != "name"):
            return
        with self.checking(place):
            figure = self.schema.read(key, value, unit)
            first = self.places.setdefault(key, place)
            if self.figures.setdefault(key, figure) != figure:
                raise RulesError(text("armory.disagrees", key=key, other=first))

    def validate(self) -> None:
        """Has the ruleset's model check the figures, and keeps them as the model spells them."""
        try:
            gear = validated(self.schema.model, self.figures)
            self.figures = gear.model_dump(mode="json", exclude_unset=True)
        except RulesError as error:
            key = str(error.text.values.get("name") or self.schema.at_fault(self.figures, error))
            self.problems.append(at(self.places.get(key, self.place), error.text))
