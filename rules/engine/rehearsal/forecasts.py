"""Works out the odds by which tactics choose, from the ruleset's own plans on an empty map.

Each figure depends only on what it is stored under, never on the fight that first asked for it.
That is why a seed gives one answer however its fights are shared out.
"""

from functools import cache
from typing import NamedTuple

from rules.core import Mode, Plan, Point, Shape, ShotOptions
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER
from rules.core.geometry.walls import Walls
from rules.core.outcome.results import Refused
from rules.core.scene.snapshot import Settings, Snapshot, Token
from rules.engine.looking import look_at
from rules.engine.planning import plan_for
from rules.engine.rehearsal.kinds import kinds_of
from rules.engine.rehearsal.terrain import LineOfFire

#: Dropping a foe is worth this much more than the share of its hit points that it takes.
_FOR_A_DROP = 0.5
_RESTED = {"statuses": (), "facts": None, "flat_footed": False, "actor": None}


class Forecast:
    """The odds of one mode against one kind of target."""

    def __init__(self, plan: Plan) -> None:
        self.has_area = plan.area is not None
        self._damage = plan.odds().damage if plan.odds else None
        self.worth = cache(self._worth)

    def _worth(self, hp: int) -> float:
        """Gives the share of a foe with `hp` that one attack is expected to remove."""
        if self._damage is None:
            return 0.1  # The ruleset gives no odds, so the order of its modes decides.
        whole = max(hp, 1)
        return sum(p * (1 + _FOR_A_DROP if n >= whole else n / whole) for n, p in self._damage)


class Shot(NamedTuple):
    """An attack, named by the ids of its parts."""

    shooter: str
    weapon: str
    mode: str
    target: str

    def options(self, mode: Mode) -> dict[str, object]:
        aim = {"targets": [self.target]} if mode.aims == "tokens" else {"target": self.target}
        return {**mode.options, "weapon": self.weapon, **aim}


class Forecasts:
    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._settings = settings
        self._bare = snapshot.but(clock=None, facts={})
        self._rested = {t.id: t.but(**_RESTED) for t in snapshot.tokens}
        self._kind = {t: k.everyone[0] for k in kinds_of(snapshot, settings) for t in k.everyone}
        self.modes, self.area = cache(self._find_modes), cache(self._find_area)
        self._forecast, self._modifiers = cache(self._find_forecast), cache(self._find_modifiers)

    def of(self, shot: Shot, line: LineOfFire) -> Forecast | None:
        """Gives the odds of a shot, or None if it would be refused, as for its range."""
        shooter = self._kind[shot.shooter]
        if shot.weapon not in self._rested[shooter].weapons:
            shooter = shot.shooter
        typical = Shot(shooter, shot.weapon, shot.mode, self._kind[shot.target])
        return self._forecast(typical, max(round(line.distance), 1), line.covered)

    def _find_modes(self, shooter: str, weapon: str) -> dict[str, Mode]:
        fight = self._alone(self._rested[shooter])
        who = fight.fighters[shooter]
        modes = fight.ruleset.modes(fight, who, fight.weapon(who, weapon))
        return {mode.id: mode for mode in modes if mode.aims != "none"}

    def _find_area(self, shot: Shot, origin: Point, aim: Point) -> Shape | None:
        """Finds where a shot falls on the real map, given its two tokens' positions."""
        tokens = self._placed(shot.shooter, origin), self._placed(shot.target, aim)
        plan = self._plan(self._alone(*tokens, walls=self._bare.walls), shot)
        return plan.area if plan else None

    def _find_forecast(self, shot: Shot, squares: int, covered: bool) -> Forecast | None:
        if (listed := self._modifiers(shot, squares, covered)) is None:
            return None
        # Exact odds are slow, so a whole band of range shares those of its nearest square.
        nearest = squares
        while nearest > 1 and self._modifiers(shot, nearest - 1, covered) == listed:
            nearest -= 1
        if nearest < squares:
            return self._forecast(shot, nearest, covered)
        plan = self._plan(self._on_a_range(shot, squares, covered), shot)
        return Forecast(plan) if plan else None

    def _find_modifiers(self, shot: Shot, squares: int, covered: bool) -> object:
        fight = self._on_a_range(shot, squares, covered)
        if not self._plan(fight, shot):
            return None
        # One on damage may hold only within some meters, and a plan need not list it.
        who, aim = fight.fighters[shot.shooter], ShotOptions(weapon=shot.weapon, target=shot.target)
        on_damage = fight.own_modifiers(who, "damage", (), fight.weapon(who, shot.weapon), aim)
        return [*on_damage, *((line.rule, line.value) for line in fight.trace if line.value)]

    def _on_a_range(self, shot: Shot, squares: int, covered: bool) -> AnyFight:
        level = {"elevation": 0, "level": None}
        firing = self._placed(shot.shooter, (0, 0), **level)
        # The target stands along the axis on which a hex grid's centers lie a whole square apart.
        down = self._bare.grid.kind == "hex_columns"
        place = (0, firing.height - 1 + squares) if down else (firing.width - 1 + squares, 0)
        marked = self._placed(shot.target, place, statuses=(IN_COVER,) * covered, **level)
        return self._alone(firing, marked)

    def _placed(self, token: str, at: Point, **changes: object) -> Token:
        return self._rested[token].but(x=at[0], y=at[1], **changes)

    def _alone(self, *tokens: Token, walls: Walls | None = None) -> AnyFight:
        scene = self._bare.but(tokens=tokens, walls=walls or Walls())
        return look_at(scene, self._settings)

    def _plan(self, fight: AnyFight, shot: Shot) -> Plan | None:
        mode = self.modes(shot.shooter, shot.weapon).get(shot.mode)
        who, verbs = fight.fighters[shot.shooter], fight.ruleset.verbs
        try:
            return plan_for(fight, verbs[mode.do], who, shot.options(mode)) if mode else None
        except (Refused, RulesError):
            return None
