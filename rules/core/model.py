"""The base of every value that enters or leaves the rules."""

from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field


class Model(BaseModel):
    """Immutable and finite, with no unknown keys."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )

    def but(self, **changes: object) -> Self:
        """Gives a copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)


M = TypeVar("M", bound=Model)
#: Names a token or an action. A colon would break the keys of facts.
Id = Annotated[str, Field(min_length=1, max_length=128, pattern=r"^[^:]+$")]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
#: In grid squares, x to the right and y down. Square [c, r] spans c to c + 1.
Point = tuple[Coordinate, Coordinate]
Scalar = bool | int | float | str
