"""Weighs what hurts nobody: mending a gun, healing the fallen and laying smoke."""

from collections.abc import Iterator
from itertools import islice, product, takewhile

from rules.core.common import smoke
from rules.engine.tactics.choice import Deed, TurnChoice
from rules.engine.tactics.forecasts import aimed
from rules.engine.tactics.situation import Situation
from rules.engine.tactics.squares import Squares
from rules.engine.tactics.trial import tried

#: Mending a gun is worth this much of a turn's harm with it.
_MENDED = 0.6
#: Getting a friend up is worth as much as taking all of a foe's hit points.
_REVIVED = 1.0
#: A cure that leaves a dying friend down is still worth this much.
_TENDED = 0.25
#: The share of the harm, both ways, that smoke is taken to prevent.
_SMOKE_PREVENTS = 0.5


def mending(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
    """Weighs reloading or clearing a jam: whatever the ruleset offers as one click."""
    unready = {weapon.id: weapon for weapon in now.carried if weapon not in now.ready}
    offers = now.fight.ruleset.offers(now.fight, now.who) if unready and now.foes else ()
    for offer in takewhile(lambda _: unready, offers):
        if offer.quick and (weapon := unready.pop(str(offer.options.get("weapon")), None)):
            arms = now.rested([weapon])
            best = max(arms.at_best(foe.target)[0] for foe in now.weighed)
            place = next(squares.out_of_reach(), now.here)
            # With another weapon at hand, it does not stoop over this one under a foe's nose.
            # That would provoke twice, counting the shot.
            risk = now.cost(place) + (2 * now.provoked([place.at]) if now.ready else 0)
            yield TurnChoice(
                _MENDED * best - risk, "mend", Deed(offer.do, offer.options), place.path
            )


def healing(now: Situation, squares: Squares) -> Iterator[TurnChoice]:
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
        beside = squares.among(squares.ring(now.foe(friend), 1)) if squares.walks else iter(())
        places = [now.here, *islice((square for square in beside if square.attacks != 0), 3)]
        for (weapon, mode), square in product(cures, places):
            deed = Deed(mode.do, aimed(mode, weapon.id, friend.id))
            with tried(fight, who, deed, square.at) as plan:
                regained = plan.odds().healing if plan and plan.odds else None
            if regained:
                up = sum(chance for hp, chance in regained if friend.hp + hp > 0)
                score = max(_REVIVED * up, _TENDED) - now.cost(square)
                yield TurnChoice(score, "heal", deed, square.path, about=friend)


def laying_smoke(now: Situation) -> Iterator[TurnChoice]:
    """Weighs smoke on its own square, which pays if it takes more harm than it deals."""
    fight, who = now.fight, now.who
    cans = [w for w in now.ready if fight.ruleset.lays_smoke(w) and now.attacks_with(w)]
    if not (cans and now.wary):
        return
    in_view = (foe for foe in now.weighed if not now.line_to(foe, now.here.at).blocked)
    if all(smoke.obscures(fight, foe.who, who) for foe in in_view):
        return
    worth = _SMOKE_PREVENTS * (now.threat(now.here.at) - now.harm_from(now.here))
    for weapon in cans if worth > 0 else ():
        modes = now.forecasts.modes(now.kind, weapon.id).values()
        if mode := next((mode for mode in modes if mode.aims == "point"), None):
            deed = Deed(mode.do, {**mode.options, "weapon": weapon.id, "at": who.cells[0]})
            yield TurnChoice(worth - now.cost(now.here), "smoke", deed)
