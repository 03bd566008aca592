"""What a token does with its turn. It knows a ruleset only by its modes, offers and odds."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from rules.core import conditions
from rules.core.fighter import Fighter
from rules.core.model import Point
from rules.core.ruleset import Ruleset
from rules.core.verbs import Mode
from rules.engine.rehearsal.bout import Bout
from rules.engine.rehearsal.forecasts import Forecast, Forecasts, aimed
from rules.engine.rehearsal.terrain import Terrain

#: No turn holds more, whatever a ruleset allows.
_MOST_ACTIONS = 12
#: A token weighs attacks on this many of the nearest foes in view, and tries this many of the best.
_FOES_WEIGHED = 3
_ATTACKS_TRIED = 4
#: A token walks closer before it opens with an attack that would take less of a foe than this.
_WORTH_STANDING_FOR = 0.02


class _Choice(NamedTuple):
    worth: float
    weapon: Any
    mode: Mode
    target: str


def _fire(bout: Bout, token: str, weapon: Any, mode: Mode, target: str) -> bool:
    """Declares every shot that it has left, where the mode takes that."""
    fight = bout.fight
    who, options = fight.fighters[token], aimed(mode, weapon.id, target)
    if (left := fight.ruleset.attacks_left(fight, who, weapon)) > 1:
        declared = fight.ruleset.declared(fight, who, left)
        options |= {f.key: declared[f.key] for f in mode.fields if f.key in declared}
    return bout.act(who, mode.do, options)


def _usable(bout: Bout, who: Fighter, weapons: list[Any]) -> list[tuple[Any, int]]:
    """Each weapon that has attacks left in this turn, and how many."""
    return [(w, n) for w in weapons if (n := bout.ruleset.attacks_left(bout.fight, who, w))]


def _counts_attacks(bout: Bout) -> bool:
    """A ruleset that does not say how many attacks are left gets one a turn."""
    return type(bout.ruleset).attacks_left is not Ruleset.attacks_left


class Stand:
    """Fires the first weapon's plain mode at the nearest foe still up, as often as it may."""

    def __init__(self, terrain: Terrain, forecasts: Forecasts) -> None:
        self._terrain, self._forecasts = terrain, forecasts

    def take_turn(self, bout: Bout, token: str) -> None:
        for _ in range(_MOST_ACTIONS if _counts_attacks(bout) else 1):
            fight, who = bout.fight, bout.fight.fighters[token]
            foes, carried = token in bout.standing and bout.foes(who), fight.carried(who)
            if not (foes and carried):
                return
            weapon, modes = carried[0], self._forecasts.modes(who, carried[0].id)
            if not (modes and fight.ruleset.attacks_left(fight, who, weapon)):
                return
            nearest = min(foes, key=lambda foe: self._terrain.line(who, foe).distance)
            if not _fire(bout, token, weapon, modes[0], nearest.id):
                return


class ByTheOdds:
    """Makes the attack that is worth most, mends its gun, or walks until it has a shot."""

    def __init__(self, terrain: Terrain, forecasts: Forecasts) -> None:
        self._terrain, self._forecasts = terrain, forecasts

    def take_turn(self, bout: Bout, token: str) -> None:
        attacked = mended = False
        for _ in range(_MOST_ACTIONS):
            fight, who = bout.fight, bout.fight.fighters[token]
            if token not in bout.standing or not conditions.can_act(who) or not bout.foes(who):
                return
            carried = fight.carried(who)
            ready = [w for w in carried if fight.ruleset.weapon_ready(fight, who, w)]
            if not mended and carried and carried[0] not in ready:
                mended = True
                self._mend(bout, token, carried[0])
            elif self._attack(bout, token, ready, 0 if attacked else _WORTH_STANDING_FOR):
                attacked = True
                if not _counts_attacks(bout):
                    return
            elif attacked:
                return
            elif not mended and len(ready) < len(carried):
                mended = True
                self._mend(bout, token, next(w for w in carried if w not in ready))
            else:
                self._advance(bout, token, ready or carried)
                if token in bout.standing and bout.foes(bout.fight.fighters[token]):
                    self._attack(bout, token, ready, 0)
                return

    def _mend(self, bout: Bout, token: str, weapon: Any) -> None:
        """Reloads it or clears its jam: whatever the ruleset offers as one click."""
        fight, who = bout.fight, bout.fight.fighters[token]
        for offer in fight.ruleset.offers(fight, who):
            if offer.quick and offer.options.get("weapon") == weapon.id:
                bout.act(who, offer.do, offer.options)
                return

    def _attack(self, bout: Bout, token: str, ready: list[Any], least: float) -> bool:
        who = bout.fight.fighters[token]
        weighed = self._choices(bout, who, _usable(bout, who, ready))
        choices = (choice for choice in weighed if choice.worth >= least)
        best = sorted(choices, key=lambda choice: -choice.worth)[:_ATTACKS_TRIED]
        return any(_fire(bout, token, *choice[1:]) for choice in best)

    def _choices(
        self, bout: Bout, who: Fighter, usable: list[tuple[Any, int]]
    ) -> Iterator[_Choice]:
        if not usable:
            return
        forecasts, line_to = self._forecasts, self._terrain.line
        in_view = [(line, foe) for foe in bout.foes(who) if not (line := line_to(who, foe)).blocked]
        in_view.sort(key=itemgetter(0))
        for line, foe in in_view[:_FOES_WEIGHED]:
            hp = foe.hp
            for weapon, left in usable:
                for mode in forecasts.modes(who, weapon.id):
                    forecast = forecasts.of(who, weapon.id, mode, foe, line)
                    if forecast and forecast.has_area:
                        worth = self._area_worth(bout, who, weapon.id, mode, foe, forecast)
                    else:
                        worth = forecast.worth(hp) if forecast else 0
                    if worth > 0:
                        yield _Choice(
                            worth * self._shots(bout, who, mode, left), weapon, mode, foe.id
                        )

    def _shots(self, bout: Bout, who: Fighter, mode: Mode, left: int) -> int:
        """Where shots are declared, a mode that cannot declare them takes the whole turn."""
        if left == 1:
            return 1
        declared = bout.fight.ruleset.declared(bout.fight, who, left)
        return left if not declared or any(f.key in declared for f in mode.fields) else 1

    def _area_worth(
        self, bout: Bout, who: Fighter, weapon: str, mode: Mode, foe: Fighter, forecast: Forecast
    ) -> float:
        """The value of an area attack. It is 0 if a living friend would be in the area."""
        if (area := self._forecasts.area(who, weapon, mode, foe)) is None:
            return 0
        worth, pointed = 0.0, area.kind in ("cone", "line")
        for other in bout.fight.fighters.values():
            if (other is who and pointed) or not self._terrain.catches(area, other):
                continue
            if not other.allied_with(who):
                worth += forecast.worth(other.hp) if other.id in bout.standing else 0
            elif not other.has("dead"):
                return 0
        return worth

    def _advance(self, bout: Bout, token: str, weapons: list[Any]) -> None:
        """Walks towards the nearest foe that it can reach, and stops where it has a fair shot."""
        fight, who, terrain = bout.fight, bout.fight.fighters[token], self._terrain
        foes = sorted(bout.foes(who), key=lambda foe: terrain.line(who, foe).distance)
        way = next(filter(None, (terrain.way(who, foe) for foe in foes[:_FOES_WEIGHED])), None)
        if not weapons or not way:
            return
        taken = {cell for other in fight.others(who) for cell in other.cells}
        start, squares_left = who.position, fight.ruleset.pace(who) / fight.board.square
        path: list[Point] = []
        usable = _usable(bout, who, weapons)
        for number, position in enumerate(way[1:], 1):
            squares_left -= fight.board.grid.squares(way[number - 1], position)
            if squares_left < -1e-6:
                break
            who.position = position
            if taken.isdisjoint(who.cells):
                path = way[: number + 1]
                if any(c.worth >= _WORTH_STANDING_FOR for c in self._choices(bout, who, usable)):
                    break
        who.position = start
        if path:
            bout.walk(who, path)
