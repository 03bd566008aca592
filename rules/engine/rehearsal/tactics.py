"""What a token does with its turn. It knows a ruleset only by its modes, offers and odds."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from rules.core import conditions
from rules.core.fighter import Fighter
from rules.core.model import Point, Scalar
from rules.core.ruleset import Ruleset
from rules.core.verbs import Mode
from rules.engine.rehearsal.forecasts import Forecast, Forecasts, aimed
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


#: What an attack is worth, and the id of its target.
_Choice = tuple[float, _Way, str]


def _ways(
    rehearsed: RehearsedFight, who: Fighter, weapons: list[Any], forecasts: Forecasts
) -> list[_Way]:
    """Each mode of each weapon that has attacks left in this turn.

    It declares every shot that it has left. A mode that cannot declare them takes the whole turn.
    """
    ways, fight, ruleset = [], rehearsed.fight, rehearsed.ruleset
    for weapon in weapons:
        left = ruleset.attacks_left(fight, who, weapon)
        declared = ruleset.declared(fight, who, left) if left > 1 else {}
        for mode in forecasts.modes(who, weapon.id) if left else ():
            own = declared and {f.key: declared[f.key] for f in mode.fields if f.key in declared}
            ways.append(_Way(weapon.id, mode, own, left if own or not declared else 1))
    return ways


def _fire(rehearsed: RehearsedFight, who: Fighter, way: _Way, target: str) -> bool:
    return rehearsed.act(who, way.mode.do, {**aimed(way.mode, way.weapon, target), **way.declared})


def _counts_attacks(rehearsed: RehearsedFight) -> bool:
    """A ruleset that does not say how many attacks are left gets one a turn."""
    return type(rehearsed.ruleset).attacks_left is not Ruleset.attacks_left


class Stand:
    """Fires the first weapon's plain mode at the nearest foe still up, as often as it may."""

    def __init__(self, terrain: Terrain, forecasts: Forecasts) -> None:
        self._terrain, self._forecasts = terrain, forecasts

    def take_turn(self, rehearsed: RehearsedFight, who: Fighter) -> None:
        for _ in range(_MOST_ACTIONS if _counts_attacks(rehearsed) else 1):
            foes = rehearsed.foes(who)
            ways = (
                _ways(rehearsed, who, rehearsed.fight.carried(who)[:1], self._forecasts)
                if foes
                else []
            )
            if not ways:
                return
            nearest = min(foes, key=lambda foe: self._terrain.line(who, foe).distance)
            if not _fire(rehearsed, who, ways[0], nearest.id):
                return


class ByTheOdds:
    """Makes the attack that is worth most, mends its gun, or walks until it has a shot."""

    def __init__(self, terrain: Terrain, forecasts: Forecasts) -> None:
        self._terrain, self._forecasts = terrain, forecasts

    def take_turn(self, rehearsed: RehearsedFight, who: Fighter) -> None:
        fight, attacked, mended = rehearsed.fight, False, False
        for _ in range(_MOST_ACTIONS):
            if not (rehearsed.foes(who) and conditions.can_act(who)):
                return
            carried = fight.carried(who)
            ready = [w for w in carried if fight.ruleset.weapon_ready(fight, who, w)]
            if not mended and carried and carried[0] not in ready:
                mended = True
                self._mend(rehearsed, who, carried[0])
            elif self._attack(rehearsed, who, ready, 0 if attacked else _WORTH_STANDING_FOR):
                attacked = True
                if not _counts_attacks(rehearsed):
                    return
            elif attacked:
                return
            elif not mended and len(ready) < len(carried):
                mended = True
                self._mend(rehearsed, who, next(w for w in carried if w not in ready))
            else:
                self._advance(rehearsed, who, ready or carried)
                if rehearsed.foes(who):
                    self._attack(rehearsed, who, ready, 0)
                return

    def _mend(self, rehearsed: RehearsedFight, who: Fighter, weapon: Any) -> None:
        """Reloads it or clears its jam: whatever the ruleset offers as one click."""
        for offer in rehearsed.ruleset.offers(rehearsed.fight, who):
            if offer.quick and offer.options.get("weapon") == weapon.id:
                rehearsed.act(who, offer.do, offer.options)
                return

    def _attack(
        self, rehearsed: RehearsedFight, who: Fighter, ready: list[Any], least: float
    ) -> bool:
        if not (ways := _ways(rehearsed, who, ready, self._forecasts)):
            return False
        choices = sorted(self._choices(rehearsed, who, ways), key=itemgetter(0), reverse=True)
        for worth, way, target in choices[:_ATTACKS_TRIED]:
            if worth >= least and _fire(rehearsed, who, way, target):
                return True
        return False

    def _choices(
        self, rehearsed: RehearsedFight, who: Fighter, ways: list[_Way]
    ) -> Iterator[_Choice]:
        forecasts, line_to = self._forecasts, self._terrain.line
        in_view = [
            (line, foe) for foe in rehearsed.foes(who) if not (line := line_to(who, foe)).blocked
        ]
        in_view.sort(key=itemgetter(0))
        for line, foe in in_view[:_FOES_WEIGHED]:
            hp = foe.hp
            for way in ways:
                forecast = forecasts.of(who, way.weapon, way.mode, foe, line)
                if forecast and forecast.has_area:
                    worth = self._area_worth(rehearsed, who, way.weapon, way.mode, foe, forecast)
                else:
                    worth = forecast.worth(hp) if forecast else 0
                if worth > 0:
                    yield worth * way.shots, way, foe.id

    def _area_worth(
        self,
        rehearsed: RehearsedFight,
        who: Fighter,
        weapon: str,
        mode: Mode,
        foe: Fighter,
        forecast: Forecast,
    ) -> float:
        """The value of an area attack. It is 0 if a living friend would be in the area."""
        if (area := self._forecasts.area(who, weapon, mode, foe)) is None:
            return 0
        worth, pointed = 0.0, area.kind in ("cone", "line")
        for other in rehearsed.fight.fighters.values():
            if (other is who and pointed) or not self._terrain.catches(area, other):
                continue
            if not other.allied_with(who):
                worth += forecast.worth(other.hp) if other.id in rehearsed.standing else 0
            elif not other.has("dead"):
                return 0
        return worth

    def _advance(self, rehearsed: RehearsedFight, who: Fighter, weapons: list[Any]) -> None:
        """Walks towards the nearest foe that it can reach, and stops where it has a fair shot."""
        fight, terrain = rehearsed.fight, self._terrain
        foes = sorted(rehearsed.foes(who), key=lambda foe: terrain.line(who, foe).distance)
        route = next(filter(None, (terrain.way(who, foe) for foe in foes[:_FOES_WEIGHED])), None)
        if not weapons or not route:
            return
        taken = {cell for other in fight.others(who) for cell in other.cells}
        start, squares_left = who.position, fight.ruleset.pace(who) / fight.board.square
        path: list[Point] = []
        ways = _ways(rehearsed, who, weapons, self._forecasts)
        for number, position in enumerate(route[1:], 1):
            squares_left -= fight.board.grid.squares(route[number - 1], position)
            if squares_left < -1e-6:
                break
            who.position = position
            if taken.isdisjoint(who.cells):
                path = route[: number + 1]
                choices = self._choices(rehearsed, who, ways) if ways else ()
                if any(worth >= _WORTH_STANDING_FOR for worth, *_ in choices):
                    break
        who.position = start
        if path:
            rehearsed.walk(who, path)
