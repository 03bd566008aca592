"""Works out the odds by which tactics choose, from the ruleset's own plans on an empty map.

Each figure depends only on what it is stored under, never on the fight that first asked for it.
That is why a seed gives one answer however its fights are shared out.
"""

import math
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from rules.core import Mode, Plan, Point, Shape, ShotOptions
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER
from rules.core.geometry.grid import EPSILON
from rules.core.geometry.walls import Walls
from rules.core.outcome.results import Refused
from rules.core.scene.clock import Clock
from rules.core.scene.snapshot import STOCK, Settings, Snapshot, Token
from rules.core.sheet import Resource
from rules.engine.looking import look_at
from rules.engine.planning import plan_for
from rules.engine.registry import find_ruleset

#: Dropping a foe is worth this much more than the share of its hit points that it takes.
_FOR_A_DROP = 0.5
#: What an attack is taken to be worth if the ruleset gives no odds for it.
_WITHOUT_ODDS = 0.1
_RESTED = {"statuses": (), "facts": None, "flat_footed": False, "actor": None, "riding": None}
_ON_THE_GROUND = {"elevation": 0, "level": None, "hidden": False}


class Shot(NamedTuple):
    """An attack by one kind of token on another. A kind is named by the id of its first token."""

    shooter: str
    weapon: str
    mode: str
    target: str
    #: Added to the attack, as by a round of aiming.
    bonus: int = 0


def aimed(mode: Mode, weapon: str, *targets: str) -> dict[str, object]:
    """Gives the options that fire a weapon in this mode."""
    aim = {"targets": list(targets)} if mode.aims == "tokens" else {"target": targets[0]}
    return {**mode.options, "weapon": weapon, **aim}


class Forecast:
    """The odds of a shot throughout one band of range, which begins at `squares`."""

    def __init__(self, shot: Shot, squares: int, plan: Plan) -> None:
        self.shot, self.squares, self.has_area = shot, squares, plan.area is not None
        self._odds = odds = plan.odds() if plan.odds else None
        self.hit = (odds.hit or 0) if odds else 0
        self.worth = cache(self._worth)

    def _worth(self, hp: int) -> float:
        """Gives the share of a foe with `hp` that one attack is expected to remove."""
        if self._odds is None:
            return _WITHOUT_ODDS
        whole, damage = max(hp, 1), self._odds.damage or ()
        return sum(p * (1 + _FOR_A_DROP if n >= whole else n / whole) for n, p in damage)


class Stride(NamedTuple):
    """The longest walk that leaves a rested token an attack."""

    squares: int
    #: The most attacks that it leaves. None if it costs nothing.
    attacks: int | None


class Forecasts:
    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._settings = settings
        self._bare = snapshot.but(facts={}, walls=Walls(), bounds=None, doors={}, wear={})
        fields = find_ruleset(settings.ruleset).fighter.sheet()
        fixed = [key for key, field in fields.items() if not isinstance(field, Resource)]
        firsts: dict[str, str] = {}
        #: By token: the first that has the same side, numbers and weapons.
        self.kind: dict[str, str] = {}
        for token in snapshot.tokens:
            gear = token.carried(), token.host_items, token.modifiers, token.width, token.height
            alike = repr((token.side, gear, [token.sheet.get(key) for key in fixed]))
            self.kind[token.id] = firsts.setdefault(alike, token.id)
        self._rested = {t.id: _rested(t) for t in snapshot.tokens if self.kind[t.id] == t.id}
        self.modes, self.attacks = cache(self._find_modes), cache(self._count_attacks)
        self.stride, self.area = cache(self._find_stride), cache(self._find_area)
        self.of, self.allows = cache(self._find_forecast), cache(self._allows)
        self._modifiers = cache(self._find_modifiers)

    def _find_modes(self, kind: str, weapon: str) -> dict[str, Mode]:
        fight = self._alone(self._rested[kind])
        who = fight.fighters[kind]
        modes = fight.ruleset.modes(fight, who, fight.weapon(who, weapon))
        return {mode.id: mode for mode in modes if mode.aims != "none"}

    def _count_attacks(self, kind: str) -> dict[str, int]:
        """Counts the attacks of a whole turn that begins with each weapon."""
        fight = self._alone(self._rested[kind])
        who = fight.fighters[kind]
        return {w.id: len(fight.ruleset.routine(fight, who, w)) for w in fight.carried(who)}

    def _find_stride(self, kind: str) -> Stride:
        fight = self._alone(self._rested[kind])
        walks = [w for w in fight.ruleset.walks(fight, fight.fighters[kind]) if w.attacks != 0]
        if not walks:
            return Stride(0, None)
        meters, attacks = walks[-1]
        return Stride(math.floor(meters / fight.board.square + EPSILON), attacks)

    def _find_area(self, shot: Shot, aim: Point) -> Shape | None:
        """Finds where a shot falls, with the shooter at (0, 0) and the target at `aim`."""
        tokens = self._placed(shot.shooter, (0, 0)), self._placed(shot.target, aim)
        plan = self._plan(self._alone(*tokens), shot)
        return plan.area if plan else None

    def _find_forecast(self, shot: Shot, squares: int, covered: bool) -> Forecast | None:
        """Gives a shot's odds, or None if it would be refused or would catch its own shooter."""
        if (listed := self._modifiers(shot, squares, covered)) is None:
            return None
        # Exact odds are slow, so a whole band of range shares those of its nearest square.
        nearest = 1 + bisect_left(
            range(1, squares), True, key=lambda n: self._modifiers(shot, n, covered) == listed
        )
        if nearest < squares:
            return self.of(shot, nearest, covered)
        plan = self._plan(self._alone(*self._on_a_range(shot, squares, covered)), shot)
        return Forecast(shot, squares, plan) if plan else None

    def _find_modifiers(self, shot: Shot, squares: int, covered: bool) -> object:
        fight = self._alone(*self._on_a_range(shot, squares, covered))
        who, aim = fight.fighters[shot.shooter], ShotOptions(weapon=shot.weapon, target=shot.target)
        if not (plan := self._plan(fight, shot)) or who in plan.targets:
            return None
        # One on damage may hold only within some meters, and a plan need not list it.
        on_damage = fight.own_modifiers(who, "damage", (), fight.weapon(who, shot.weapon), aim)
        return [*on_damage, *((line.rule, line.value) for line in fight.trace if line.value)]

    def _allows(self, forecast: Forecast, statuses: frozenset[str], walked: bool) -> bool:
        """Whether the shot can still be fired with these statuses, or after a whole stride."""
        shot = forecast.shot
        shooter, target = self._on_a_range(shot, forecast.squares, False)
        # Made a friend, the target does not react to the walk.
        tokens = shooter.but(statuses=tuple(sorted(statuses))), target.but(side=shooter.side)
        clock = Clock(combat="range", round=1, turn=0, order=(shooter.id,))
        fight = self._alone(*tokens, clock=clock)
        if walked and (squares := self.stride(shooter.id).squares):
            fight.ruleset.moved(fight, fight.fighters[shooter.id], [self._along(-squares), (0, 0)])
        return self._plan(fight, shot) is not None

    def _along(self, squares: float) -> Point:
        """Gives a place on the axis along which a hex grid's centers lie a whole square apart."""
        return (0, squares) if self._bare.grid.kind == "hex_columns" else (squares, 0)

    def _on_a_range(self, shot: Shot, squares: int, covered: bool) -> tuple[Token, Token]:
        firing = self._placed(shot.shooter, (0, 0))
        depth = firing.height if self._bare.grid.kind == "hex_columns" else firing.width
        marked = self._placed(shot.target, self._along(max(depth, 1) - 1 + squares))
        return firing, marked.but(statuses=(IN_COVER,) * covered)

    def _placed(self, kind: str, at: Point) -> Token:
        return self._rested[kind].but(x=at[0], y=at[1])

    def _alone(self, *tokens: Token, clock: Clock | None = None) -> AnyFight:
        return look_at(self._bare.but(tokens=tokens, clock=clock), self._settings)

    def _plan(self, fight: AnyFight, shot: Shot) -> Plan | None:
        mode = self.modes(shot.shooter, shot.weapon)[shot.mode]
        options = aimed(mode, shot.weapon, shot.target)
        if shot.bonus:
            options["modifiers"] = [{"label": "", "value": shot.bonus}]
        who, verb = fight.fighters[shot.shooter], fight.ruleset.verbs[mode.do]
        try:
            return plan_for(fight, verb, who, options)
        except (Refused, RulesError):
            return None


def _rested(token: Token) -> Token:
    """Gives the token on its feet and on the ground, with its guns loaded."""
    sheet = {key: value for key, value in token.sheet.items() if not key.startswith(STOCK)}
    if isinstance(hp := sheet.get("hp"), int | float):
        sheet["hp"] = max(hp, 1)
    return token.but(**_RESTED, **_ON_THE_GROUND, sheet=sheet)
