"""Picks a rehearsal's fighters, and applies what-ifs: more or fewer foes, or another weapon."""

import re
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Annotated

from pydantic import Field

from rules.core.armory import GearId
from rules.core.common.jams import Jam
from rules.core.errors import RulesError, unknown
from rules.core.facts import FactKey, TimedStatus
from rules.core.model import Id, Model, Point
from rules.core.outcome.questions import Given
from rules.core.rides import Ride
from rules.core.scene.snapshot import Settings, Snapshot, Token, plain_gun
from rules.core.sheet import LEAVE_OUT, STAT_LINE, Resource
from rules.core.text import text
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
from rules.engine.rehearsal.idle import idle_in
from rules.engine.rehearsal.spreading import places
from rules.engine.verbs.shots import is_standing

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


class Kind(Model):
    """Tokens on one side with the same numbers, weapons and tactics. Wounds make no difference."""

    tokens: tuple[str, ...] = Field(description="Those that a what-if counts and changes.")
    down: tuple[str, ...] = Field(default=(), description="The rest. Never a player's character.")
    name: str = Field(description="That of the first, without its number if there are several.")
    side: str
    player: bool = Field(description="A player's character, which is a kind by itself.")
    weapons: tuple[str, ...] = Field(description="Their armory ids.")

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.tokens, *self.down)


def kinds_of(snapshot: Snapshot, settings: Settings) -> list[Kind]:
    fight = look_at(snapshot, settings)
    up = {who.id for who in fight.fighters.values() if is_standing(fight, who)}
    fields = fight.ruleset.fighter.sheet()
    fixed = [key for key, field in fields.items() if not isinstance(field, Resource)]
    groups: dict[object, list[Token]] = {}
    for token in snapshot.tokens:
        guns = tuple(gun.type for gun in token.carried().values())
        numbers = tuple(token.sheet.get(key) for key in fixed)
        alike = (token.side, token.tactics, token.flees, guns, repr(token.host_items), numbers)
        groups.setdefault(token.id if token.player else alike, []).append(token)
    return [_kind(group, up) for group in groups.values()]


def _kind(group: list[Token], up: set[str]) -> Kind:
    first, name = group[0], group[0].name or group[0].id
    down = [token.id for token in group if not (token.player or token.id in up)]
    return Kind(
        tokens=tuple(token.id for token in group if token.id not in down),
        down=tuple(down),
        name=re.sub(r" #\d+$", "", name) if len(group) > 1 else name,
        side=first.side,
        player=first.player,
        weapons=tuple(gun.type for gun in first.carried().values()),
    )


def cast_of(snapshot: Snapshot, answers: Mapping[str, Given]) -> Snapshot:
    """Keeps the fighters alone, in plain view, with the numbers that the GM has supplied.

    Scenery and neutral tokens stay out, and so does whoever is not in a running combat.
    """
    clock, tokens = snapshot.clock, []
    for token in snapshot.tokens:
        start = f"sheet:{token.id}:"
        given = {k.removeprefix(start): v for k, v in answers.items() if k.startswith(start)}
        out = token.scenery or token.side == "neutral" or LEAVE_OUT in given.values()
        if out or (clock and token.id not in clock.order):
            continue
        sheet = {k: v for k, v in given.items() if isinstance(v, int | float)} | token.sheet
        tokens.append(token.but(sheet=sheet, hidden=False))
    grid = snapshot.grid
    if answers.get("unit") in ("m", "ft", "yd"):
        grid = grid.but(unit_means=answers["unit"])
    return _with_vehicles(snapshot.but(tokens=tuple(tokens), grid=grid), snapshot)


def _with_vehicles(cast: Snapshot, scene: Snapshot) -> Snapshot:
    """V2: adds each rider's vehicle that takes no part itself, unarmed and on its rider's side.

    A ride that the table keeps becomes a fact, since only the rules move riders in a rehearsal.
    """
    everyone, facts = {token.id: token for token in scene.tokens}, dict(cast.facts)
    tokens = {token.id: token.but(riding=None) for token in cast.tokens}
    for rider in cast.tokens:
        key = FactKey(Ride.kind, rider.id)
        if mount := everyone.get(rider.riding or ""):
            seat = rider.x - mount.x, rider.y - mount.y
            facts[str(key)] = Ride(vehicle=mount.id, seat=seat, at=(rider.x, rider.y)).encode()
        ride = Ride.decode(facts.get(str(key), "1:{}"), (rider.facts or {}).get(key.kept(rider.id)))
        if (vehicle := everyone.get(ride.vehicle)) and vehicle.is_vehicle:
            parked = vehicle.but(side=rider.side, weapons=(), hidden=False, riding=None)
            tokens.setdefault(vehicle.id, parked)
    return cast.but(tokens=tuple(tokens.values()), facts=facts)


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
        facts = tuple(key for key in model.facts or () if key.partition(":")[0] not in _PASSING)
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
