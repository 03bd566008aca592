"""Picks a rehearsal's fighters, and sorts them into kinds."""

import re
from collections.abc import Mapping

from pydantic import Field

from rules.core.conditions import FLED
from rules.core.facts import FactKey, TimedStatus
from rules.core.model import Model
from rules.core.outcome.questions import Given
from rules.core.rides import Ride
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import Settings, Snapshot, Token
from rules.core.sheet import LEAVE_OUT, Resource
from rules.engine.looking import look_at
from rules.engine.verbs.shots import is_standing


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
        tokens.append(_fled_or_back(token, clock).but(sheet=sheet, hidden=False))
    grid = snapshot.grid
    if answers.get("unit") in ("m", "ft", "yd"):
        grid = grid.but(unit_means=answers["unit"])
    return _with_vehicles(snapshot.but(tokens=tuple(tokens), grid=grid), snapshot)


def _fled_or_back(token: Token, clock: Clock | None) -> Token:
    """Brings back a token that fled from an earlier combat. One that fled this one stays out."""
    facts = dict(token.facts or {})
    if not (mark := facts.pop(str(FactKey(TimedStatus.kind, None, FLED)), None)):
        return token
    stays_out = clock and clock.combat == TimedStatus.decode(mark).due.combat
    statuses = tuple(status for status in token.statuses if stays_out or status != FLED)
    return token.but(statuses=statuses, facts=facts or None)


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
