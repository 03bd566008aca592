"""The options of the `shoot` verb."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import GmOnly, ShotOptions

Cover = Literal["none", "cover", "improved", "total"]
Concealment = Literal["none", "partial", "total"]
Opening = Literal["none", "door", "window", "hatch", "visor"]
MOST_SHOTS = 20


class Shoot(ShotOptions):
    #: `square` fires a rocket with no main target.
    mode: Literal["single", "burst", "area", "both_barrels", "square"] = "single"
    #: How many attacks are declared for this turn (F7, F8).
    shots: int = Field(default=1, ge=1, le=MOST_SHOTS)
    #: Implied by declaring more shots than the base attack bonus gives.
    rapid_shot: bool = False
    #: Of an area burst (F10): its bullets if over 10, and its meters if under one increment.
    rounds: int | None = Field(default=None, ge=1, le=10_000)
    length: float | None = Field(default=None, ge=1, le=10_000)
    #: Left out, it is a window if the map has one in the way.
    opening: Opening | None = None
    #: The GM's calls. Left out, what the map proposes stands.
    cover: Annotated[Cover | None, GmOnly] = None
    concealment: Annotated[Concealment | None, GmOnly] = None
    no_sight: Annotated[bool | None, GmOnly] = None
