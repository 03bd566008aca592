"""X5: a shot held ready at a token or an area, until the watcher's next turn starts.

A ruleset lists `Overwatch` among its facts, `overwatch` among its statuses and questions, and a
verb that calls `plan`. It calls `trigger` wherever a token moves or is about to fire.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field

from rules.core import conditions
from rules.core.areas import Area
from rules.core.armory import Gear
from rules.core.facts import Timed
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Id, Point
from rules.core.outcome.fields import fields_of
from rules.core.outcome.results import Refused
from rules.core.text import Text, text
from rules.core.verbs import Offer, Plan, WeaponOptions, reject

AnyFight = Fight[Any, Any, Any, Any]
RULE = "X5"


class Overwatch(Timed):
    kind = "overwatch"
    status = "overwatch"
    kept_if_hidden = frozenset({"weapon", "target", "modifier"})

    weapon: str = ""
    #: The token that is watched. Null where `area` is.
    target: str | None = None
    #: A modifier that is fixed when the shot is readied, in the ruleset's points or dice.
    modifier: int = 0

    def label(self) -> Text:
        return text("core.overwatch")


class OverwatchOptions(WeaponOptions):
    target: Id | None = None
    at: Point | None = None
    radius: float = Field(default=3, ge=0.5, le=30, description="Of the area, in meters.")


#: `(watcher, what it readied, whom it fires at)`. It plans one plain shot, or raises a refusal.
PlanShot = Callable[[Any, Overwatch, Any], Plan]


def offers(weapon: Gear) -> Iterator[Offer]:
    watch = Offer(
        label=text("core.overwatch.offer.token"),
        do="overwatch",
        aims="token",
        options={"weapon": weapon.id},
    )
    yield watch
    radius = fields_of(OverwatchOptions, "core.overwatch", "radius")
    label = text("core.overwatch.offer.area")
    yield watch.model_copy(update={"label": label, "aims": "point", "fields": radius})


def plan(
    fight: AnyFight, who: Fighter, weapon: Gear, options: OverwatchOptions, modifier: int = 0
) -> Plan:
    """Plans readying a shot. The ruleset checks that `who` may fire, and charges the action."""
    fight.title = text("core.overwatch.title", who=who.name, weapon=weapon.label)
    due = fight.deadline(who, "start")
    fact = Overwatch(due=due, weapon=weapon.id, modifier=modifier)
    target = fight.fighter(options.target) if options.target else None
    if target is who or (target is None and options.at is None):
        fight.forbid(RULE, text("core.overwatch.refuse.unaimed"))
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
        fight.memory.remember(fact.model_copy(update=watched), who)

    return Plan(run, area=shape, targets=[target] if target and not shape else [])


def watchers(fight: AnyFight, who: Fighter) -> list[tuple[Any, Overwatch]]:
    """The tokens that would fire at `who` on some square, each with what it has readied."""
    return [
        (watcher, fact)
        for watcher, _, fact in fight.memory.every(Overwatch)
        if (fact.target == who.id if fact.target else not watcher.allied_with(who))
        # Nobody is asked about a hidden token, unless hidden too.
        and (watcher.token.hidden or not who.token.hidden)
        and fact.weapon in watcher.holdings.guns
        and conditions.can_react(watcher)
        and not fight.is_down(watcher)
        and conditions.notices(watcher, who)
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
    order = fight.board.nearest_first(able, who)
    questions = [
        fight.question(
            "overwatch", RULE, _question_words(fight, watcher, able[watcher], who), watcher
        )
        for watcher in order
    ]
    for watcher, fires in zip(order, fight.ask(*questions), strict=True):
        if fires and not fight.is_down(who):
            with fight.scope("overwatch", watcher):
                _fire(fight, watcher, able[watcher], who, plan_shot)


def _covers(fight: AnyFight, fact: Overwatch, who: Fighter) -> bool:
    if fact.target:
        return True
    area = fight.memory.recall(Area, None, fact.area or "")
    # The marker is no blast: a wall between its center and `who` shields nobody.
    return area is not None and bool(fight.board.held(area.shape, [who]))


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
