"""Picks a rehearsal's fighters, and applies what-ifs: more or fewer foes, or another weapon."""

import re
from collections.abc import Iterator, Mapping
from itertools import count, cycle, islice
from typing import Annotated

from pydantic import Field

from rules.core.armory import GearId
from rules.core.common.jams import Jam
from rules.core.errors import RulesError, unknown
from rules.core.facts import FactKey, TimedStatus
from rules.core.model import Id, Model
from rules.core.outcome.questions import Given
from rules.core.rides import Ride
from rules.core.scene.snapshot import Settings, Snapshot, Token, plain_gun
from rules.core.sheet import LEAVE_OUT, STAT_LINE, Resource
from rules.core.text import text
from rules.engine.looking import look_at
from rules.engine.registry import find_ruleset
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


def changed(snapshot: Snapshot, settings: Settings, what_if: WhatIf) -> Snapshot:
    kinds = {token: kind for kind in kinds_of(snapshot, settings) for token in kind.everyone}
    for token in (*what_if.counts, *what_if.weapons):
        if token not in kinds:
            raise unknown(text("core.rehearsal.what.fighter"), token, kinds)
    for token, weapon in what_if.weapons.items():
        find_ruleset(settings.ruleset).gear(settings.armory)[0][weapon]  # Raises if unknown.
        snapshot = _armed(snapshot, kinds[token], weapon)
    for token, wanted in what_if.counts.items():
        snapshot = _counted(snapshot, settings, kinds[token], wanted)
    if len(snapshot.tokens) > MOST_TOKENS:
        raise RulesError(text("core.rehearsal.error.crowd", limit=MOST_TOKENS))
    return snapshot


def _armed(snapshot: Snapshot, kind: Kind, weapon: str) -> Snapshot:
    # Under an id of its own, so that it starts full and unjammed.
    armed = {"weapons": ("what-if",), "guns": {"what-if": plain_gun(weapon)}}

    def rearmed(token: Token) -> Token:
        sheet = {key: value for key, value in token.sheet.items() if key != STAT_LINE}
        return token.but(**armed, sheet=sheet, host_items=None)

    tokens = (rearmed(t) if t.id in kind.tokens else t for t in snapshot.tokens)
    return snapshot.but(tokens=tuple(tokens))


def _counted(snapshot: Snapshot, settings: Settings, kind: Kind, wanted: int) -> Snapshot:
    """Removes the last of a kind, or stands fresh copies around them. A copy acts after them."""
    there = [token for token in snapshot.tokens if token.id in kind.tokens]
    gone = {token.id for token in there[wanted:]}
    copies = list(islice(_copies(snapshot, settings, there), max(wanted - len(there), 0)))
    tokens = (*(token for token in snapshot.tokens if token.id not in gone), *copies)
    if not (clock := snapshot.clock) or not copies:
        return snapshot.but(tokens=tokens)
    last, new = there[-1].id, [token.id for token in copies]
    place = clock.order.index(last) + 1
    begun = clock.begun and clock.begun | dict.fromkeys(new, clock.turns_begun(last))
    turn = clock.turn + len(new) * (clock.turn >= place)
    order = (*clock.order[:place], *new, *clock.order[place:])
    clock = clock.but(order=order, turn=turn, begun=begun)
    return snapshot.but(tokens=tokens, clock=clock)


def _copies(snapshot: Snapshot, settings: Settings, there: list[Token]) -> Iterator[Token]:
    """Makes copies of the least hurt token in `there`, and stands each near the next of them."""
    if not there:
        return
    model = max(there, key=lambda token: float(token.sheet.get("hp", 0)))
    used = {token.id for token in snapshot.tokens}
    ids = (name for n in count(2) if (name := f"{model.id[:120]}-{n}") not in used)
    # A copy has its model's bullets and grenades, but no jam and nothing that is timed.
    lasting = {k: v for k, v in (model.facts or {}).items() if k.partition(":")[0] not in _PASSING}
    fresh = {"actor": None, "statuses": (), "facts": lasting or None, "sheet": model.sheet}
    for token, name, (x, y) in zip(cycle(there), ids, places(snapshot, settings, there)):
        yield token.but(id=name, x=x, y=y, **fresh)
