"""What a gunfight remembers: one small versioned string per fact.

Every client can read facts, so they hold no names, defenses or margins.
"""

from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import ValidationError

from rules.core.errors import RulesError
from rules.core.model import Model
from rules.core.scene.clock import Deadline
from rules.core.text import Text, text


class FactKey(NamedTuple):
    """Where a fact is stored: under `kind:name` on an actor, or `kind:token:name` on a scene."""

    kind: str
    #: None on an actor, and empty for a scene's fact that no token holds.
    token: str | None
    name: str = ""

    @classmethod
    def on_actor(cls, key: str) -> Self:
        kind, _, name = key.partition(":")
        return cls(kind, None, name)

    @classmethod
    def on_scene(cls, key: str) -> Self:
        kind, _, rest = key.partition(":")
        token, _, name = rest.partition(":")
        return cls(kind, token, name)

    def __str__(self) -> str:
        token = "" if self.token is None else f"{self.token}:"
        return f"{self.kind}:{token}{self.name}"


class Fact(Model):
    """Stored as `<version>:<json>`, under a `FactKey`.

    A released kind may gain fields with defaults. Any other change raises `version` and
    overrides `upgrade`.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1
    on_actor: ClassVar[bool] = False
    #: The status that shows it. If that is removed by hand, a `Timed` fact goes too.
    status: ClassVar[str | None] = None

    def encode(self) -> str:
        return f"{self.version}:{self.model_dump_json(exclude_defaults=True)}"

    @classmethod
    @lru_cache(maxsize=1024)
    def decode(cls, stored: str) -> Self:
        version, _, body = stored.partition(":")
        try:
            if version == str(cls.version):
                return cls.model_validate_json(body)
            return cls.upgrade(version, body)
        except ValidationError:
            raise RulesError(text("core.error.damaged_fact", kind=cls.kind)) from None

    @classmethod
    def upgrade(cls, version: str, body: str) -> Self:
        """Reads what another version stored."""
        raise RulesError(text("core.error.newer_fact", kind=cls.kind, version=version[:8]))

    def label(self) -> Text | None:
        """The fact in a few words, for a sheet."""
        return None


class Timed(Fact):
    """A fact on the scene that comes due on a turn. A token holds one for each kind and name."""

    #: It comes due every turn, as a fire does. Resuming after a pause postpones it.
    repeats: ClassVar[bool] = False

    due: Deadline
    #: The live area that ends with it.
    area: str | None = None

    @classmethod
    def status_for(cls, name: str) -> str | None:
        """The status that shows the one stored under `name`."""
        return cls.status

    def label(self) -> Text:
        raise NotImplementedError

    def expire(self, fight: Any, holder: Any, name: str) -> None:
        """Runs once when `due` has passed, after the fact, its status and its area have ended.

        To go on, remember it again with a new deadline.
        """
