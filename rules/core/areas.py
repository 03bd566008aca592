"""Areas on the map. Each is a fact, so undoing a fact takes its template along."""

from rules.core.facts import Fact
from rules.core.geometry.shapes import Shape


class Area(Fact):
    kind = "area"
    kept_if_hidden = frozenset({"shape"})

    shape: Shape = Shape(kind="circle", origin=(0, 0), size=0)
    #: The hidden token whose actor keeps the shape, which would give that token away.
    keeper: str = ""
    live: bool = False
    pinned: bool = False
    #: The turn in which it was spent. It goes when that turn ends, unless pinned.
    spent: str = ""
