"""The odds by which tactics choose. They come from the ruleset's own plans, on an empty map.

Each figure depends only on what it is stored under, never on the fight that first asked for it.
That is why a seed gives one answer however its fights are shared out.
"""

from collections.abc import Sequence
from contextlib import suppress

from rules.core.errors import RulesError
from rules.core.fighter import IN_COVER, Fighter
from rules.core.geometry.shapes import Shape
from rules.core.geometry.walls import Walls
from rules.core.odds import Odds
from rules.core.outcome.results import Refused
from rules.core.scene.snapshot import Settings, Snapshot, Token
from rules.core.verbs import Mode, Plan
from rules.engine.deadlines import AnyFight
from rules.engine.looking import look_at
from rules.engine.planning import plan_for
from rules.engine.rehearsal.kinds import kinds_of
from rules.engine.rehearsal.terrain import LineOfFire

#: Dropping a foe is worth this much more than the share of its hit points that it takes.
_FOR_A_DROP = 0.5
_RESTED = {"statuses": (), "facts": None, "flat_footed": False, "actor": None}


class Forecast:
    """The odds of one mode against one kind of target."""

    def __init__(self, odds: Odds | None, has_area: bool) -> None:
        self._damage, self.has_area = odds.damage if odds else None, has_area
        self._worth: dict[int, float] = {}

    def worth(self, hp: int) -> float:
        """The share of a foe with `hp` that one attack is expected to remove."""
        if self._damage is None:
            return 0.1  # The ruleset gives no odds, so the order of its modes decides.
        if (known := self._worth.get(hp)) is None:
            whole = max(hp, 1)
            shares = (p * (1 + _FOR_A_DROP if n >= whole else n / whole) for n, p in self._damage)
            known = self._worth[hp] = sum(shares)
        return known


class Forecasts:
    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._settings = settings
        self._bare = snapshot.model_copy(update={"clock": None, "facts": {}})
        self._rested = {t.id: t.model_copy(update=_RESTED) for t in snapshot.tokens}
        self._kind = {t: k.everyone[0] for k in kinds_of(snapshot, settings) for t in k.everyone}
        self._modes: dict[tuple[str, str], Sequence[Mode]] = {}
        self._found: dict[tuple[str, str, str, str, int, bool], Forecast | None] = {}
        self._listed: dict[tuple[str, str, str, str, int, bool], object] = {}
        self._areas: dict[tuple[object, ...], Shape | None] = {}

    def modes(self, who: Fighter, weapon: str) -> Sequence[Mode]:
        if (who.id, weapon) not in self._modes:
            fight = self._alone(self._rested[who.id])
            rested = fight.fighters[who.id]
            modes = fight.ruleset.modes(fight, rested, fight.weapon(rested, weapon))
            self._modes[who.id, weapon] = [mode for mode in modes if mode.aims != "none"]
        return self._modes[who.id, weapon]

    def of(
        self, who: Fighter, weapon: str, mode: Mode, target: Fighter, line: LineOfFire
    ) -> Forecast | None:
        """None if it would be refused, as for its range."""
        shooter = self._kind[who.id]
        if weapon not in self._rested[shooter].weapons:
            shooter = who.id
        squares = 1 if line.distance < 1.5 else round(line.distance)
        return self._at(shooter, weapon, mode, self._kind[target.id], squares, line.covered)

    def area(self, who: Fighter, weapon: str, mode: Mode, target: Fighter) -> Shape | None:
        """Where it would fall on the real map."""
        key = (who.id, who.position, weapon, mode.id, target.id, target.position)
        if key not in self._areas:
            tokens = (_placed(self._rested[one.id], *one.position) for one in (who, target))
            fight = self._alone(*tokens, walls=self._bare.walls)
            plan = _planned(fight, who.id, weapon, mode, target.id)
            self._areas[key] = plan.area if plan else None
        return self._areas[key]

    def _at(
        self, shooter: str, weapon: str, mode: Mode, target: str, squares: int, covered: bool
    ) -> Forecast | None:
        key = (shooter, weapon, mode.id, target, squares, covered)
        if key not in self._found:
            # Exact odds are slow, so a whole band of range shares those of its nearest square.
            nearest = squares
            listed = self._modifiers(shooter, weapon, mode, target, squares, covered)
            while listed is not None and nearest > 1:
                if self._modifiers(shooter, weapon, mode, target, nearest - 1, covered) != listed:
                    break
                nearest -= 1
            if nearest < squares:
                found = self._at(shooter, weapon, mode, target, nearest, covered)
            else:
                plan = self._on_a_range(shooter, weapon, mode, target, squares, covered)[1]
                odds = plan.odds() if plan and plan.odds else None
                found = Forecast(odds, plan.area is not None) if plan else None
            self._found[key] = found
        return self._found[key]

    def _modifiers(
        self, shooter: str, weapon: str, mode: Mode, target: str, squares: int, covered: bool
    ) -> object:
        key = (shooter, weapon, mode.id, target, squares, covered)
        if key not in self._listed:
            fight, plan = self._on_a_range(shooter, weapon, mode, target, squares, covered)
            self._listed[key] = plan and [(x.rule, x.value) for x in fight.trace if x.value]
        return self._listed[key]

    def _on_a_range(
        self, shooter: str, weapon: str, mode: Mode, target: str, squares: int, covered: bool
    ) -> tuple[AnyFight, Plan | None]:
        level = {"elevation": 0, "level": None}
        firing = _placed(self._rested[shooter], 0, 0).model_copy(update=level)
        # Along the axis on which a hex grid's centers lie a whole square apart.
        down = self._bare.grid.kind == "hex_columns"
        along = (firing.height if down else firing.width) - 1 + squares
        marked = _placed(self._rested[target], *((0, along) if down else (along, 0)))
        marked = marked.model_copy(update=level | {"statuses": (IN_COVER,) * covered})
        fight = self._alone(firing, marked)
        return fight, _planned(fight, shooter, weapon, mode, target)

    def _alone(self, *tokens: Token, walls: Walls | None = None) -> AnyFight:
        scene = self._bare.model_copy(update={"tokens": tokens, "walls": walls or Walls()})
        return look_at(scene, self._settings)


def aimed(mode: Mode, weapon: str, target: str) -> dict[str, object]:
    aim = {"targets": [target]} if mode.aims == "tokens" else {"target": target}
    return {**mode.options, "weapon": weapon, **aim}


def _placed(token: Token, x: float, y: float) -> Token:
    return token.model_copy(update={"x": x, "y": y})


def _planned(fight: AnyFight, shooter: str, weapon: str, mode: Mode, target: str) -> Plan | None:
    with suppress(Refused, RulesError):
        verb, who = fight.ruleset.verbs[mode.do], fight.fighters[shooter]
        return plan_for(fight, verb, who, aimed(mode, weapon, target))
    return None
