"""Weighs what hurts nobody: mending a gun, healing the fallen and laying smoke."""

from collections.abc import Iterator

from rules.core.common import smoke
from rules.core.fighter import Fighter
from rules.engine.tactics.choice import Choice, Deed
from rules.engine.tactics.forecasts import aimed
from rules.engine.tactics.situation import Situation, Square
from rules.engine.tactics.terrain import path_to
from rules.engine.tactics.trial import tried

#: Mending a gun is worth this much of a turn's harm with it.
_MENDED = 0.6
#: Getting a friend up is worth as much as taking all of a foe's hit points.
_REVIVED = 1.0
#: The share of the harm, both ways, that smoke is taken to prevent.
_SMOKE_PREVENTS = 0.5


def mending(now: Situation) -> Iterator[Choice]:
    """Weighs reloading or clearing a jam: whatever the ruleset offers as one click."""
    unready = {weapon.id: weapon for weapon in now.carried if weapon not in now.ready}
    for offer in now.fight.ruleset.offers(now.fight, now.who) if unready else ():
        if offer.quick and (weapon := unready.get(str(offer.options.get("weapon")))):
            arms = now.rested([weapon])
            best = max((arms.at_best(foe.target)[0] for foe in now.weighed), default=0)
            yield Choice(_MENDED * best - now.cost(now.here), "mend", Deed(offer.do, offer.options))


def healing(now: Situation) -> Iterator[Choice]:
    """Weighs each cure on each fallen friend, by the chance that it gets the friend up."""
    fight, who = now.fight, now.who
    cures = [
        (weapon, mode)
        for weapon in now.ready
        for mode in now.forecasts.modes(now.kind, weapon.id).values()
        if mode.friends and now.attacks_with(weapon)
    ]
    friends = (one for one in fight.others(who) if one.allied_with(who)) if cures else ()
    for friend in (one for one in friends if fight.is_down(one) and not one.has("dead")):
        for weapon, mode in cures:
            deed = Deed(mode.do, aimed(mode, weapon.id, friend.id))
            for square in _at_hand(now, friend):
                with tried(fight, who, deed, square.at) as plan:
                    regained = plan.odds().healing if plan and plan.odds else None
                if up := sum(chance for hp, chance in regained or () if friend.hp + hp > 0):
                    score = _REVIVED * up - now.cost(square)
                    yield Choice(score, "heal", deed, square.path, about=friend)
                    break


def _at_hand(now: Situation, friend: Fighter) -> Iterator[Square]:
    """Yields its own square, and then those beside the friend that leave it time to act."""
    yield now.here
    if limit := max((squares for squares, attacks in now.walks if attacks != 0), default=0):
        start = now.frame, now.here.at, limit
        reached = now.ground.reach(*start)
        for at in now.ground.ring(*start, now.terrain.frame(friend), friend.position, 1):
            path = path_to(reached, at)
            clear = len(path) > 1 and all(map(now.can_pass, path))
            if clear and (square := now.square(path, reached[at][0])):
                yield square


def laying_smoke(now: Situation) -> Iterator[Choice]:
    """Weighs smoke on its own square, which pays if it takes more harm than it deals."""
    fight, who = now.fight, now.who
    cans = [w for w in now.ready if fight.ruleset.lays_smoke(w) and now.attacks_with(w)]
    if not (cans and now.careful):
        return
    in_view = (foe for foe in now.weighed if not now.line_to(foe, now.here.at).blocked)
    if all(smoke.obscures(fight, foe.who, who) for foe in in_view):
        return
    worth = _SMOKE_PREVENTS * (now.threat(now.here.at) - now.harm_from(now.here))
    for weapon in cans if worth > 0 else ():
        modes = now.forecasts.modes(now.kind, weapon.id).values()
        if mode := next((mode for mode in modes if mode.aims == "point"), None):
            deed = Deed(mode.do, {**mode.options, "weapon": weapon.id, "at": who.cells[0]})
            yield Choice(worth - now.cost(now.here), "smoke", deed)
