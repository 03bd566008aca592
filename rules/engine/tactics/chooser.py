"""Ranks what a token can do next in its turn."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from rules.core import conditions
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.scene.snapshot import Settings, Snapshot, Tactics
from rules.engine.registry import find_ruleset
from rules.engine.tactics import attacks, moves, support
from rules.engine.tactics.arms import Arms
from rules.engine.tactics.choice import SoFar, TurnChoice
from rules.engine.tactics.forecasts import Forecasts, sort_into_kinds
from rules.engine.tactics.situation import Knowledge, Situation
from rules.engine.tactics.squares import Squares
from rules.engine.tactics.terrain import Terrain
from rules.engine.verbs.shots import is_standing


def takes_part(fight: AnyFight, who: Fighter) -> bool:
    """Whether a token fights for a side, up or down. A vehicle with no weapon does not."""
    token = who.token
    parked = token.is_vehicle and not fight.carried(who)
    outside = fight.clock is not None and not fight.in_combat(who)
    return not (parked or outside or token.scenery or token.side == "neutral")


def fighting(fight: AnyFight) -> list[Fighter]:
    """Lists those who take part and are still up."""
    return [w for w in fight.fighters.values() if takes_part(fight, w) and is_standing(fight, w)]


@dataclass(frozen=True)
class _Lineup:
    """One token of each kind, and the settings. Two are equal if they are written alike."""

    written: str
    bare: Snapshot = field(compare=False)
    settings: Settings = field(compare=False)


@lru_cache(maxsize=4)
def _kept(lineup: _Lineup) -> tuple[Forecasts, Callable[..., Arms]]:
    """Keeps the odds among the latest lineups, so that the next turn finds them ready."""
    forecasts = Forecasts(lineup.bare, lineup.settings)
    return forecasts, cache(partial(Arms, forecasts))


class Chooser:
    """Keeps the odds and the ways that it has worked out on one scene. They change no answer."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        kinds, bare = sort_into_kinds(snapshot, settings)
        odds = _kept(_Lineup(repr((bare, settings)), bare, settings))
        self._known = Knowledge(Terrain(snapshot, find_ruleset(settings.ruleset)), kinds, *odds)

    def choices(
        self,
        fight: AnyFight,
        who: Fighter,
        standing: Mapping[str, Fighter],
        tactics: Tactics,
        so_far: SoFar,
    ) -> Iterator[TurnChoice]:
        """Yields the choices of `who`, the best first. `standing` are those still in the fight.

        The rules may yet refuse a deed, as for too few bullets: see `tried`.
        """
        if who.id not in standing or not conditions.can_act(who):
            return
        now = Situation(self._known, fight, who, standing, tactics, so_far)
        routed = who.token.flees and _is_routed(now)
        if routed and (flight := moves.fleeing(now, Squares(now))) is not None:
            yield from flight
        elif tactics == "stand":
            yield from attacks.standing_still(now)
        elif so_far.walked and so_far.attacked and not now.arms.ways:
            yield from _ranked(support.mending(now, Squares(now)))
        elif now.foes:
            yield from _by_the_odds(now, Squares(now))


def _is_routed(now: Situation) -> bool:
    """Whether half of its side is down or gone."""
    side = (one for one in now.fight.fighters.values() if one.allied_with(now.who))
    return 2 * now.friends <= now.so_far.lost + sum(takes_part(now.fight, one) for one in side)


def _by_the_odds(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
    """Never offers hiding to a token that could attack, or get nearer to doing so."""
    found = [*support.mending(now, squares), *support.healing(now, squares)]
    found += support.laying_smoke(now)
    if attacks.can_attack(now):
        found += attacks.from_here(now, squares.promising)
        found += attacks.after_a_walk(now, squares.promising)
        found += attacks.aiming(now)
    if now.so_far.attacked:
        yield from _ranked([*found, *moves.sheltering(now, squares)])
        return
    if now.wary and not any(now.arms.at_best(foe.target)[0] for foe in now.weighed):
        found += moves.sheltering(now, squares)
    # Finding a way is slow, so it waits until nothing that is clearly better is left.
    bar = max(moves.prospect(now, foe) for foe in now.weighed) - now.cost(now.here)
    yield from _ranked(choice for choice in found if choice.score > bar)
    rest = _ranked([*(c for c in found if c.score <= bar), *moves.advancing(now, squares)])
    yield from (choice._replace(score=min(choice.score, bar)) for choice in rest)


def _ranked(choices: Iterable[TurnChoice]) -> list[TurnChoice]:
    return sorted(choices, key=lambda choice: -choice.score)
