"""How a game's books print their weapon tables, so that a GM can import one as it stands.

A ruleset's package may hold a module `weapon_table` that names a `WeaponTable` as `TABLE`.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.core.text import Text

#: Takes a cell, in lower case and without accents, and the names of the table's columns. Gives the
#: keys that the cell sets, or None to have it read as the plain value of its column's key. A
#: value that is a `Text` sets nothing, and is shown to the GM as a note.
CellReader = Callable[[str, Collection[str]], Mapping[str, object] | None]


@dataclass(frozen=True)
class TableRow:
    """A weapon whose cells have been read. Its `figures` and `notes` may be changed."""

    name: str
    #: Its name, and the last caption above it: in lower case, without accents or punctuation.
    words: str
    caption: str
    columns: Collection[str]
    figures: dict[str, Any]
    #: For the GM to see beside the preview.
    notes: list[Text]


@dataclass(frozen=True)
class WeaponTable:
    """Lists of words are separated by commas. Case, accents and punctuation do not matter."""

    #: The headings of each column. A column is named after a key of the armory, or has a reader.
    headings: Mapping[str, str] = field(default_factory=dict)
    #: Vague headings, such as `Type`. They count only where the column has no better heading.
    vague_headings: Mapping[str, str] = field(default_factory=dict)
    readers: Mapping[str, CellReader] = field(default_factory=dict)
    #: A column that is not understood is refused if its heading has one of these words...
    rule_words: str = ""
    #: ...unless it is one of these.
    harmless_headings: str = ""
    #: A table whose columns fit both sections is of ammunition if it has one of these keys.
    ammo_keys: str = ""
    #: For a table with no `kind` column: the words in a name that tell each kind. The first wins.
    kinds: Mapping[str, str] = field(default_factory=dict)
    #: Likewise for a key that is yes or no: the words in a name that mean yes.
    flags: Mapping[str, str] = field(default_factory=dict)
    #: Mends what depends on a whole row. False passes the row over, with any problems in it.
    finish: Callable[[TableRow], bool] = lambda _: True
    #: The kind of a weapon whose name tells nothing, from the keys that its row sets.
    usual_kind: Callable[[Collection[str]], str | None] = lambda _: None


def listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]
