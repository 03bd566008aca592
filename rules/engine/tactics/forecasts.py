"""Works out the odds by which tactics choose, from the ruleset's own plans on an empty map.

Each figure depends only on what it is stored under, never on the fight that first asked for it.
That is why a seed gives one answer however its fights are shared out.
"""

import math
from bisect import bisect_left
from functools import cache, partial
from typing import NamedTuple

from rules.core import Mode, Offer, Plan, Point, ShotOptions, conditions
from rules.core.common.overwatch import Overwatch
from rules.core.errors import RulesError
from rules.core.fight import AnyFight
from rules.core.fighter import IN_COVER
from rules.core.geometry.grid import EPSILON
from rules.core.outcome.results import Refused
from rules.core.ruleset import Impairment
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
#: Taking a turn from a foe is worth this share of its hit points, for so many rounds at most.
_A_TURN, _ROUNDS_FORESEEN = 0.3, 3
#: The share of a turn that a status spoils, and that any other does.
_SPOILED, _HAMPERED = dict.fromkeys(conditions.CANNOT_ACT, 1.0) | {"blind": 0.5}, 0.2
#: In squares. No band of range is taken to be narrower, but for the nearest.
_MEASURED_EVERY = 4
#: Odds give the damage whole, so any hit points will do. With the same ones, they can be kept.
_UNHURT = 1000
_RESTED = {"statuses": (), "facts": None, "flat_footed": False, "actor": None, "riding": None}
_ON_THE_GROUND = {"x": 0, "y": 0, "elevation": 0, "level": None, "hidden": False}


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


class Target(NamedTuple):
    kind: str
    hp: int
    statuses: frozenset[str] = frozenset()


class Forecast:
    """The odds of a shot throughout one band of range, which begins at `squares`."""

    def __init__(self, shot: Shot, squares: int, plan: Plan, impairs: Impairment | None) -> None:
        self.shot, self.squares, self.area, self._impairs = shot, squares, plan.area, impairs
        self._odds = odds = plan.odds() if plan.odds else None
        self.hit = (odds.hit or 0) if odds else 0
        self.worth = cache(self._worth)

    def _worth(self, target: Target) -> float:
        """Gives the share of a foe that one attack is expected to remove."""
        if self._odds is None:
            return _WITHOUT_ODDS
        whole, damage = max(target.hp, 1), self._odds.damage or ()
        dealt = sum(p * (1 + _FOR_A_DROP if n >= whole else n / whole) for n, p in damage)
        return dealt + self._turns_taken(target) * _A_TURN

    def _turns_taken(self, target: Target) -> float:
        """Gives how many of a foe's turns the weapon's status is expected to spoil."""
        if self._impairs is None:
            return 0
        status, rounds, chance = self._impairs
        status = conditions.SPELLINGS.get(status.lower(), status)
        if not target.statuses.isdisjoint((status, *conditions.CANNOT_ACT)):
            return 0
        return self.hit * chance * min(rounds, _ROUNDS_FORESEEN) * _SPOILED.get(status, _HAMPERED)


class Stride(NamedTuple):
    """The longest walk that leaves a rested token an attack."""

    squares: int
    #: The most attacks that it leaves. None if it costs nothing.
    attacks: int | None


def sort_into_kinds(snapshot: Snapshot, settings: Settings) -> tuple[dict[str, str], Snapshot]:
    """Gives each token the first that has the same side, numbers and weapons.

    Also gives an empty map with one of each kind, rested.
    """
    fields = find_ruleset(settings.ruleset).fighter.sheet()
    fixed = [key for key, field in fields.items() if not isinstance(field, Resource)]
    firsts: dict[str, str] = {}
    kinds = {}
    # The odds are worked out on the first, so a bystander is never asked for its numbers.
    order = set(snapshot.clock.order) if snapshot.clock else ()
    tokens = sorted(snapshot.tokens, key=lambda token: (token.scenery, token.id not in order))
    for token in tokens:
        gear = token.carried(), token.host_items, token.modifiers, token.width, token.height
        alike = repr((token.side, gear, [token.sheet.get(key) for key in fixed]))
        kinds[token.id] = firsts.setdefault(alike, token.id)
    rested = tuple(_rested(token) for token in tokens if kinds[token.id] == token.id)
    return kinds, Snapshot(grid=snapshot.grid, tokens=()).but(tokens=rested)


class Forecasts:
    def __init__(self, bare: Snapshot, settings: Settings) -> None:
        self._bare, self._settings = bare, settings
        self._rested = {token.id: token for token in bare.tokens}
        firsts = {(t.side, t.width, t.height): t.id for t in reversed(bare.tokens)}
        #: By kind: the one on which its bands of range are measured.
        self._marker = {t.id: firsts[t.side, t.width, t.height] for t in bare.tokens}
        self.modes, self.attacks = cache(self._find_modes), cache(self._count_attacks)
        self.of, self.allows = cache(self._find_forecast), cache(self._allows)
        self.watches = cache(self._find_watches)
        self.stride, self._modifiers = cache(self._find_stride), cache(self._find_modifiers)

    def _find_modes(self, kind: str, weapon: str) -> dict[str, Mode]:
        fight = self._alone(self._rested[kind])
        who = fight.fighters[kind]
        modes = fight.ruleset.modes(fight, who, fight.weapon(who, weapon))
        return {mode.id: mode for mode in modes if mode.aims != "none"}

    def _find_watches(self, kind: str) -> dict[str, Offer]:
        """Finds, by weapon, the offer to hold a shot ready for a token."""
        fight = self._alone(self._rested[kind])
        offers = fight.ruleset.offers(fight, fight.fighters[kind])
        watches = (offer for offer in offers if (offer.do, offer.aims) == (Overwatch.kind, "token"))
        return {str(offer.options.get("weapon")): offer for offer in watches}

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

    def _find_forecast(self, shot: Shot, squares: int, covered: bool) -> Forecast | None:
        """Gives a shot's odds, or None if it would be refused or would catch its own shooter."""
        modifiers = partial(self._modifiers, shot._replace(target=self._marker[shot.target]))
        if (listed := modifiers(squares)) is None:
            return None
        # Exact odds are slow, so a whole band of range shares those of its nearest square.
        nearest = 1 + bisect_left(range(1, squares), True, key=lambda n: modifiers(n) == listed)
        if nearest < squares:
            return self.of(shot, nearest, covered)
        fight = self._alone(*self._on_a_range(shot, squares, covered))
        if (plan := self._plan(fight, shot)) is None:
            return None
        weapon = fight.weapon(fight.fighters[shot.shooter], shot.weapon)
        impairs = fight.ruleset.impairs(fight, weapon, fight.fighters[shot.target])
        return Forecast(shot, squares, plan, impairs)

    def _find_modifiers(self, shot: Shot, squares: int) -> object:
        """Lists what marks a band of range. A square between two of one band is in it too."""
        if (gap := squares & -squares) < _MEASURED_EVERY < squares:
            nearer, farther = (self._modifiers(shot, squares + n) for n in (-gap, gap))
            if nearer == farther:
                return nearer
        fight = self._alone(*self._on_a_range(shot, squares, False))
        who, aim = fight.fighters[shot.shooter], ShotOptions(weapon=shot.weapon, target=shot.target)
        plan = self._plan(fight, shot)
        if not plan or who in plan.targets or (plan.area and not plan.targets):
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
    """Gives the token unhurt, on its feet and on the ground, with its guns loaded."""
    sheet = {key: value for key, value in token.sheet.items() if not key.startswith(STOCK)}
    if isinstance(sheet.get("hp"), int | float):
        sheet["hp"] = _UNHURT
    return token.but(**_RESTED, **_ON_THE_GROUND, sheet=sheet)
