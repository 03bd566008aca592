"""X5: a shot held ready at a token or an area, until the watcher's next turn starts.

A ruleset lists `Overwatch` among its facts, `overwatch` among its statuses and questions, and a
verb that calls `plan`. It calls `trigger` wherever a token moves or is about to fire.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field

from rules.core import conditions
from rules.core.armory import Gear
from rules.core.board.shelter import one_carries, sealing
from rules.core.common.vehicles import require_unsealed
from rules.core.facts import Timed
from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.model import Id, Point
from rules.core.outcome.fields import fields_of
from rules.core.outcome.results import Refused
from rules.core.text import Text, text
from rules.core.verbs import Offer, Plan, WeaponOptions, reject

RULE = "X5"


class Overwatch(Timed):
    kind = "overwatch"
    status = "overwatch"
    wording = text("core.overwatch")
    kept_if_hidden = frozenset({"weapon", "target", "modifier"})

    weapon: str = ""
    #: The token that is watched. Null where `area` is.
    target: str | None = None
    #: A modifier that is fixed when the shot is readied, in the ruleset's points or dice.
    modifier: int = 0


class OverwatchOptions(WeaponOptions):
    target: Id | None = None
    at: Point | None = None
    radius: float = Field(default=3, ge=0.5, le=30, description="Of the area, in meters.")


#: `(watcher, what it readied, whom it fires at)`. It plans one plain shot, or raises a refusal.
PlanShot = Callable[[Any, Overwatch, Any], Plan]


def offers(weapon: Gear) -> Iterator[Offer]:
    label, this = text("core.overwatch.offer.token"), {"weapon": weapon.id}
    yield (watch := Offer(label=label, do="overwatch", aims="token", options=this))
    radius = fields_of(OverwatchOptions, "core.overwatch", "radius")
    yield watch.but(label=text("core.overwatch.offer.area"), aims="point", fields=radius)


def plan(
    fight: AnyFight, who: Fighter, weapon: Gear, options: OverwatchOptions, modifier: int = 0
) -> Plan:
    """Plans readying a shot. The ruleset checks that `who` may fire, and charges the action."""
    fight.title = text("core.overwatch.title", who=who.name, weapon=weapon.label)
    fact = Overwatch(due=fight.deadline(who, "start"), weapon=weapon.id, modifier=modifier)
    target = fight.fighter(options.target) if options.target else None
    if target is who or (target is None and options.at is None):
        fight.forbid(RULE, text("core.overwatch.refuse.unaimed"))
    require_unsealed(fight, who, target)
    reject(options, "target" if options.at else "radius")
    square = options.at and fight.board.grid.snap(options.at)
    shape = fight.board.circle(square, options.radius) if square else None

    def run() -> None:
        fight.memory.forget(Overwatch, who)
        with fight.concerning(who):
            if shape:
                watched = {"area": fight.memory.place_area(shape, who)}
                fight.result(RULE, text("core.overwatch.area", who=who.name))
            elif target:
                watched = {"target": target.id}
                fight.result(RULE, text("core.overwatch.token", who=who.name, target=target.name))
        fight.memory.remember(fact.but(**watched), who)

    return Plan(run, area=shape, targets=[target] if target and not shape else [])


def watchers(fight: AnyFight, who: Fighter) -> list[tuple[Any, Overwatch]]:
    """Lists the tokens that would fire at `who` on some square, each with what it has readied."""
    return [
        (watcher, fact)
        for watcher, _, fact in fight.memory.every(Overwatch)
        if (fact.target == who.id if fact.target else not watcher.allied_with(who))
        # Nobody is asked about a hidden token, unless hidden too.
        and (watcher.token.hidden or not who.token.hidden)
        and fact.weapon in watcher.holdings.guns
        and fight.is_able(watcher)
        and conditions.notices(watcher, who)
        and not (sealing(watcher, who) or one_carries(watcher, who))
    ]


def trigger(fight: AnyFight, who: Fighter, plan_shot: PlanShot) -> None:
    """Offers a shot to each token that watches `who`, which is moving or about to fire.

    A watcher who declines keeps watching, and is not asked again about this action.
    """
    able = {
        watcher: fact
        for watcher, fact in watchers(fight, who)
        if not fight.answered(f"overwatch:{watcher.id}")
        and _covers(fight, fact, who)
        and _has_a_shot(fight, watcher, fact, who, plan_shot)
    }
    if not able:
        return
    asked = {
        watcher: _question_words(fight, watcher, able[watcher], who)
        for watcher in fight.board.nearest_first(able, who)
    }
    for watcher in fight.willing("overwatch", RULE, asked):
        if not fight.is_down(who):
            with fight.scope("overwatch", watcher):
                _fire(fight, watcher, able[watcher], who, plan_shot)


def _covers(fight: AnyFight, fact: Overwatch, who: Fighter) -> bool:
    area = fight.memory.area(fact.area)
    # The marker is no blast: a wall between its center and `who` shields nobody.
    return bool(fact.target or (area and fight.board.held(area.shape, [who])))


def _has_a_shot(
    fight: AnyFight, watcher: Fighter, fact: Overwatch, who: Fighter, plan_shot: PlanShot
) -> bool:
    if fight.board.sight(watcher, who).unseen == 4:
        return False
    try:
        # Under a label of its own, so that a ruling on the real shot does not cancel the question.
        with fight.untraced(), fight.scope("watching", watcher):
            plan_shot(watcher, fact, who)
    except Refused:
        return False
    return True


def _question_words(fight: AnyFight, watcher: Fighter, fact: Overwatch, who: Fighter) -> Text:
    weapon = fight.weapon(watcher, fact.weapon).label
    return text("core.overwatch.ask", who=watcher.name, target=who.name, weapon=weapon)


def _fire(
    fight: AnyFight, watcher: Fighter, fact: Overwatch, who: Fighter, plan_shot: PlanShot
) -> None:
    title = fight.title
    fight.result(RULE, text("core.overwatch.fires", who=watcher.name, target=who.name), "alert")
    try:
        shot = plan_shot(watcher, fact, who)
    except Refused as refused:  # The GM has ruled total cover. What set it off still goes on.
        fight.result(refused.refusal.rule, refused.refusal.text, "miss")
        return
    finally:
        fight.title = title
    fight.memory.forget(Overwatch, watcher)
    shot.run()
