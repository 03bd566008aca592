"""What a gunfight remembers: one small versioned string per fact.

Every client is sent the scene's facts, so they hold no names, defenses or margins. The fields that
would give a foe or a hidden token away are *kept* on its actor instead, beside its hit points.
"""

import json
from collections.abc import Set
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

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

    def kept(self, keeper: str) -> str:
        """Gives the key under which the actor of `keeper` keeps part of this scene's fact."""
        return "kept:" + "-".join(filter(None, (self.kind, keeper, self.name)))

    def __str__(self) -> str:
        token = "" if self.token is None else f"{self.token}:"
        return f"{self.kind}:{token}{self.name}"


class Fact(Model):
    """Something remembered, stored as `<version>:<json>` under a `FactKey`.

    A released kind may gain fields with defaults. Any other change raises `version` and
    overrides `upgrade`.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1
    on_actor: ClassVar[bool] = False
    #: The status that shows it. If that is removed by hand, a `Timed` fact goes too.
    status: ClassVar[str | None] = None
    #: The fields, each with a default, that are kept unless a player owns the holder.
    kept_if_foe: ClassVar[Set[str]] = frozenset()
    #: The fields, each with a default, that are kept while the holder is hidden.
    kept_if_hidden: ClassVar[Set[str]] = frozenset()

    def encode(self, only: set[str] | None = None, without: set[str] | None = None) -> str:
        body = self.model_dump_json(include=only, exclude=without, exclude_defaults=True)
        return f"{self.version}:{body}"

    @classmethod
    @lru_cache(maxsize=1024)
    def decode(cls, stored: str, kept: str | None = None) -> Self:
        version, _, body = stored.partition(":")
        try:
            if kept:
                body = json.dumps(json.loads(body) | json.loads(kept.partition(":")[2]))
            if version == str(cls.version):
                return cls.model_validate_json(body)
            return cls.upgrade(version, body)
        except (ValueError, TypeError):
            raise RulesError(text("core.error.damaged_fact", kind=cls.kind)) from None

    @classmethod
    def upgrade(cls, version: str, body: str) -> Self:
        """Reads what another version stored."""
        raise RulesError(text("core.error.newer_fact", kind=cls.kind, version=version[:8]))

    def label(self) -> Text | None:
        """Puts the fact in a few words, for a sheet."""
        return None


class Timed(Fact):
    """A fact on the scene that comes due on a turn. A token holds one for each kind and name."""

    #: Its label, where that is always the same.
    wording: ClassVar[Text]
    #: It comes due every turn, as a fire does. Resuming after a pause postpones it.
    repeats: ClassVar[bool] = False
    #: It keeps its time when its holder's token is deleted. `expire` then gets a bare `Fighter`.
    outlives_holder: ClassVar[bool] = False

    due: Deadline
    #: The live area that ends with it.
    area: str | None = None

    @classmethod
    def status_for(cls, name: str) -> str | None:
        """Names the status that shows the fact stored under `name`."""
        return cls.status

    def label(self) -> Text:
        return self.wording

    def expire(self, fight: Any, holder: Any, name: str) -> None:
        """Runs once when `due` has passed, after the fact, its status and its area have ended.

        To go on, remember it again with a new deadline.
        """


class TimedStatus(Fact):
    """Marks a linked actor's status as timed, so that it still ends once the token is deleted.

    It is stored under the status's id, and repeats the deadline of the scene's `Timed` fact.
    """

    kind = "timed_status"
    on_actor = True

    due: Deadline
    what: Text
