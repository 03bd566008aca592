"""Applies a what-if to a rehearsal's fighters: more or fewer of a kind, or another weapon."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Annotated

from pydantic import Field

from rules.core.armory import GearId
from rules.core.common.jams import Jam
from rules.core.errors import RulesError, unknown
from rules.core.facts import FactKey, TimedStatus
from rules.core.model import Id, Model, Point
from rules.core.scene.snapshot import Settings, Snapshot, Token, plain_gun
from rules.core.sheet import STAT_LINE
from rules.core.text import text
from rules.engine.registry import find_ruleset
from rules.engine.rehearsal.idle import idle_in
from rules.engine.rehearsal.kinds import Kind, kinds_of
from rules.engine.rehearsal.spreading import places

MOST_TOKENS = 60
MOST_OF_A_KIND = 40
_PASSING = ("kept", TimedStatus.kind, Jam.kind)


class WhatIf(Model):
    """By the id of any token of a kind."""

    counts: dict[Id, Annotated[int, Field(ge=0, le=MOST_OF_A_KIND)]] = Field(
        default_factory=dict, max_length=MOST_TOKENS
    )
    weapons: dict[Id, GearId] = Field(
        default_factory=dict, max_length=MOST_TOKENS, description="What it carries instead."
    )


class Copy(Model):
    """A token like `of`, with no statuses. It acts right after that one."""

    of: str
    at: Point = Field(description="Its top-left corner.")
    size: tuple[float, float] = Field(description="Its width and height, in squares.")
    facts: tuple[str, ...] = Field(description="The keys of the facts of `of` that it has too.")


class Changes(Model):
    """The tokens that a what-if's counts put on the scene and take off it."""

    added: tuple[Copy, ...] = ()
    removed: tuple[str, ...] = ()


class Version:
    """The fighters of a scene, after a what-if."""

    def __init__(
        self, scene: Snapshot, cast: Snapshot, settings: Settings, what_if: WhatIf
    ) -> None:
        fighters = {token.id for token in cast.tokens}
        #: They take no part, but no copy may stand on them.
        self._bystanders = [token for token in scene.tokens if token.id not in fighters]
        self._settings, self.cast, self.changes = settings, cast, Changes()
        self._kinds = {token: kind for kind in kinds_of(cast, settings) for token in kind.everyone}
        for token, weapon in what_if.weapons.items():
            find_ruleset(settings.ruleset).gear(settings.armory)[0][weapon]  # Raises if unknown.
            self.cast = _armed(self.cast, self.kind_of(token), weapon)
        for kind, wanted in {self.kind_of(t): n for t, n in what_if.counts.items()}.items():
            self._count(kind, wanted)
        if len(self.cast.tokens) > MOST_TOKENS:
            raise RulesError(text("core.rehearsal.error.crowd", limit=MOST_TOKENS))

    def kind_of(self, token: str) -> Kind:
        if token not in self._kinds:
            raise unknown(text("core.rehearsal.what.fighter"), token, self._kinds)
        return self._kinds[token]

    def most_of(self, kind: Kind) -> int:
        """Counts how many of a kind the limits and the map have room for."""
        allowed = min(MOST_OF_A_KIND - len(kind.tokens), MOST_TOKENS - len(self.cast.tokens))
        return len(kind.tokens) + len(list(islice(self._copies(kind), max(allowed, 0))))

    def _count(self, kind: Kind, wanted: int) -> None:
        """Removes the last of a kind that fight, or stands fresh copies around them."""
        if (more := wanted - len(kind.tokens)) < 0:
            idle = idle_in(self.cast, self._settings)
            gone = sorted(kind.tokens, key=lambda token: token not in idle)[wanted:]
            self.cast = self.cast.but(tokens=tuple(t for t in self.cast.tokens if t.id not in gone))
            self.changes = self.changes.but(removed=(*self.changes.removed, *gone))
        elif more and kind.tokens:
            copies = list(islice(self._copies(kind), more))
            if len(copies) < more:
                most = len(kind.tokens) + len(copies)
                raise RulesError(text("core.rehearsal.error.no_room", name=kind.name, limit=most))
            self.cast = _with_copies(self.cast, copies, {token.id for token in self._bystanders})
            self.changes = self.changes.but(added=(*self.changes.added, *copies))

    def _copies(self, kind: Kind) -> Iterator[Copy]:
        """Yields copies of the least hurt of a kind, around those of it that are not left out."""
        idle = idle_in(self.cast, self._settings)
        there = [token for token in self.cast.tokens if token.id in kind.tokens]
        there = [token for token in there if token.id not in idle] or there
        model = max(
            there, key=lambda token: (float(token.sheet.get("hp", 0)), -len(token.statuses))
        )
        # A copy has its model's bullets and grenades, but no jam and nothing that is timed.
        facts = tuple(
            key for key in model.facts or () if FactKey.on_actor(key).kind not in _PASSING
        )
        scene = self.cast.but(tokens=(*self.cast.tokens, *self._bystanders))
        for at in places(scene, self._settings, model, there):
            yield Copy(of=model.id, at=at, size=(model.width, model.height), facts=facts)


def _armed(snapshot: Snapshot, kind: Kind, weapon: str) -> Snapshot:
    # Under an id of its own, so that it starts full and unjammed.
    armed = {"weapons": ("what-if",), "guns": {"what-if": plain_gun(weapon)}}

    def rearmed(token: Token) -> Token:
        sheet = {key: value for key, value in token.sheet.items() if key != STAT_LINE}
        return token.but(**armed, sheet=sheet, host_items=None)

    tokens = (rearmed(t) if t.id in kind.tokens else t for t in snapshot.tokens)
    return snapshot.but(tokens=tuple(tokens))


def _with_copies(cast: Snapshot, copies: list[Copy], other_ids: set[str]) -> Snapshot:
    """Adds copies of one token to the scene and to its turn order."""
    model = next(token for token in cast.tokens if token.id == copies[0].of)
    used = other_ids | {token.id for token in cast.tokens}
    names = (name for n in count(2) if (name := f"{model.id[:120]}-{n}") not in used)
    ids = list(islice(names, len(copies)))
    facts = {key: fact for key, fact in (model.facts or {}).items() if key in copies[0].facts}
    fresh = model.but(actor=None, statuses=(), implied=None, facts=facts or None)
    added = (fresh.but(id=i, x=c.at[0], y=c.at[1]) for i, c in zip(ids, copies, strict=True))
    if clock := cast.clock:
        # A vehicle that only carries its riders may have no turn.
        place = (*clock.order, model.id).index(model.id) + 1
        begun = clock.begun and clock.begun | dict.fromkeys(ids, clock.turns_begun(model.id))
        turn = clock.turn + len(ids) * (clock.turn >= place)
        order = (*clock.order[:place], *ids, *clock.order[place:])
        clock = clock.but(order=order, turn=turn, begun=begun)
    return cast.but(tokens=(*cast.tokens, *added), clock=clock)
