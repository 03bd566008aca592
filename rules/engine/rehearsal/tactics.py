"""Plays a token's turn. It knows a ruleset only by its modes, offers and odds."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from rules.core import Mode, Point, Ruleset, Scalar, conditions
from rules.core.board.shelter import carriers, sealing, together
from rules.core.fighter import Fighter
from rules.engine.rehearsal.forecasts import Forecast, Forecasts, Shot
from rules.engine.rehearsal.rehearsed_fight import RehearsedFight
from rules.engine.rehearsal.terrain import Terrain

#: No turn holds more, whatever a ruleset allows.
_MOST_ACTIONS = 12
#: A token weighs attacks on this many of the nearest foes in view, and tries this many of the best.
_FOES_WEIGHED = 3
_ATTACKS_TRIED = 4
#: A token walks closer before it opens with an attack that would take less of a foe than this.
_WORTH_STANDING_FOR = 0.02


class _Way(NamedTuple):
    """A way to attack that is open to a token now."""

    weapon: str
    mode: Mode
    declared: Mapping[str, Scalar]
    #: How many attacks the rest of the turn would then hold.
    shots: int


class Turn:
    """One token's turn. Each of the tactics is a method that plays it."""

    def __init__(
        self, rehearsed: RehearsedFight, who: Fighter, terrain: Terrain, forecasts: Forecasts
    ) -> None:
        self._rehearsed, self._who = rehearsed, who
        self._terrain, self._forecasts = terrain, forecasts
        self._fight, self._ruleset = rehearsed.fight, rehearsed.fight.ruleset
        #: A ruleset that does not say how many attacks are left gets one a turn.
        self._counts_attacks = type(self._ruleset).attacks_left is not Ruleset.attacks_left

    def stand(self) -> None:
        """Fires the first weapon's plain mode at the nearest foe still up, as often as it may."""
        for _ in range(_MOST_ACTIONS if self._counts_attacks else 1):
            foes = [foe for foe in self._nearest_foes() if not sealing(foe, self._who)]
            ways = self._ways(self._fight.carried(self._who)[:1]) if foes else []
            if not (ways and self._fire(ways[0], foes[0])):
                return

    def by_the_odds(self) -> None:
        """Makes the attack that is worth most, mends a gun, or walks until it has a shot."""
        fight, who, attacked, mended = self._fight, self._who, False, False
        for _ in range(_MOST_ACTIONS):
            if not (self._rehearsed.foes(who) and conditions.can_act(who)):
                return
            carried = fight.carried(who)
            ready = [w for w in carried if self._ruleset.weapon_ready(fight, who, w)]
            if not mended and carried and carried[0] not in ready:
                mended = True
                self._mend(carried[0])
            elif self._attack(ready, 0 if attacked else _WORTH_STANDING_FOR):
                attacked = True
                if not self._counts_attacks:
                    return
            elif attacked:
                return
            elif not mended and len(ready) < len(carried):
                mended = True
                self._mend(next(w for w in carried if w not in ready))
            else:
                self._advance(ready or carried)
                self._attack(ready, 0)
                return

    def _nearest_foes(self) -> list[Fighter]:
        who = self._who
        return sorted(self._rehearsed.foes(who), key=lambda f: self._terrain.line(who, f).distance)

    def _ways(self, weapons: list[Any]) -> list[_Way]:
        """Lists each mode of each weapon that has attacks left in this turn.

        A mode declares every shot that is left or, if it cannot, takes the whole turn.
        """
        ways, fight, who = [], self._fight, self._who
        for weapon in weapons:
            left = self._ruleset.attacks_left(fight, who, weapon)
            declared = self._ruleset.declared(fight, who, left) if left > 1 else {}
            for mode in self._forecasts.modes(who.id, weapon.id).values() if left else ():
                own = {f.key: declared[f.key] for f in mode.fields if f.key in declared}
                ways.append(_Way(weapon.id, mode, own, left if own or not declared else 1))
        return ways

    def _fire(self, way: _Way, foe: Fighter) -> bool:
        options = Shot(self._who.id, way.weapon, way.mode.id, foe.id).options(way.mode)
        return self._rehearsed.act(self._who, way.mode.do, {**options, **way.declared})

    def _mend(self, weapon: Any) -> None:
        """Reloads a weapon or clears its jam: whatever the ruleset offers as one click."""
        for offer in self._ruleset.offers(self._fight, self._who):
            if offer.quick and offer.options.get("weapon") == weapon.id:
                self._rehearsed.act(self._who, offer.do, offer.options)
                return

    def _attack(self, ready: list[Any], least: float) -> bool:
        """Makes the best attack that is allowed and worth `least`. Says whether there was one."""
        best = sorted(self._choices(self._ways(ready)), key=itemgetter(0), reverse=True)
        tried = best[:_ATTACKS_TRIED]
        return any(worth >= least and self._fire(way, foe) for worth, way, foe in tried)

    def _choices(self, ways: list[_Way]) -> Iterator[tuple[float, _Way, Fighter]]:
        """Lists each attack on the nearest foes in view, with what it is worth."""
        who, foes = self._who, self._rehearsed.foes(self._who) if ways else []
        exposed = (foe for foe in foes if not (sealing(foe, who) or sealing(who, foe)))
        in_view = [
            (line, foe) for foe in exposed if not (line := self._terrain.line(who, foe)).blocked
        ]
        for line, foe in sorted(in_view, key=itemgetter(0))[:_FOES_WEIGHED]:
            hp = foe.hp
            for way in ways:
                shot = Shot(who.id, way.weapon, way.mode.id, foe.id)
                if odds := self._forecasts.of(shot, line):
                    worth = self._area_worth(shot, foe, odds) if odds.has_area else odds.worth(hp)
                    if worth > 0:
                        yield worth * way.shots, way, foe

    def _area_worth(self, shot: Shot, foe: Fighter, odds: Forecast) -> float:
        """Adds up what an area attack is worth: nothing, if it would catch a living friend."""
        who = self._who
        if (area := self._forecasts.area(shot, who.position, foe.position)) is None:
            return 0
        worth, pointed = 0.0, area.kind in ("cone", "line")
        for other in self._fight.fighters.values():
            spared = sealing(other) or (pointed and (other is who or together(other, who)))
            if spared or not self._terrain.catches(area, other):
                continue
            if not other.allied_with(who):
                worth += odds.worth(other.hp) if other.id in self._rehearsed.standing else 0
            elif not other.has("dead"):
                return 0
        return worth

    def _advance(self, weapons: list[Any]) -> None:
        """Walks towards the nearest foe that it can reach, and stops where it has a fair shot."""
        fight, who, foes = self._fight, self._who, self._nearest_foes()[:_FOES_WEIGHED]
        route = next(filter(None, (self._terrain.way(who, foe) for foe in foes)), None)
        crewing = who.vehicle and who.vehicle.id in self._rehearsed.standing
        if not weapons or not route or crewing:
            return
        in_the_way = (other for other in fight.others(who) if who not in carriers(other))
        taken = {cell for other in in_the_way for cell in other.cells}
        farthest = max((walk.meters for walk in self._ruleset.walks(fight, who)), default=0)
        start = who.position
        squares_left = min(self._ruleset.pace(who), farthest) / fight.board.square
        path: list[Point] = []
        ways = self._ways(weapons)
        for number, position in enumerate(route[1:], 1):
            squares_left -= fight.board.grid.squares(route[number - 1], position)
            if squares_left < -1e-6:
                break
            who.position = position
            if taken.isdisjoint(who.cells):
                path = route[: number + 1]
                if any(worth >= _WORTH_STANDING_FOR for worth, *_ in self._choices(ways)):
                    break
        who.position = start
        if path:
            self._rehearsed.walk(who, path)
