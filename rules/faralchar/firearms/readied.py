"""X5: overwatch, played as 3.5's readied action. The core asks the watchers."""

from functools import partial

from rules.core import Plan
from rules.core.common import overwatch
from rules.core.common.overwatch import RULE, Overwatch, OverwatchOptions
from rules.core.text import text
from rules.faralchar.firearms import magazine, threat
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import cover, turn, wounds


def plan(fight: Fight, who: Creature, options: OverwatchOptions) -> Plan:
    """Plans readying, which is a standard action and takes a loaded firearm or shotgun."""
    wounds.require_able(fight, who)
    weapon = fight.weapon(who, options.weapon)
    if not weapon.gun:
        fight.forbid(RULE, text("faralchar.refuse.overwatch", weapon=weapon.label))
    magazine.require(fight, who, weapon, 1, "F11")
    spent = turn.with_action(fight, who, "standard")
    watch = overwatch.plan(fight, who, weapon, options)
    fight.note(RULE, text("faralchar.takes", time=text("faralchar.time.standard")))
    return watch.after(lambda: turn.record(fight, who, spent))


def trigger(fight: Fight, who: Creature) -> None:
    """Offers a shot to the watchers of `who`, which is moving or about to fire."""
    overwatch.trigger(fight, who, partial(_plan_shot, fight))


def _plan_shot(fight: Fight, watcher: Creature, readied: Overwatch, who: Creature) -> Plan:
    """Plans one plain shot at the full bonus, at someone in sight on the watcher's own level."""
    gun = fight.still_carried(watcher, readied.weapon)
    in_view = watcher.token.level == who.token.level and cover.in_sight(fight, watcher, who)
    if gun is None or not gun.gun or not in_view:
        fight.forbid(RULE, text("faralchar.refuse.unseen", who=who.name))
    magazine.require(fight, watcher, gun, 1, "F11")
    return threat.plain_shot(fight, watcher, gun, "overwatch", who)
