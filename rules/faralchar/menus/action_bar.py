"""What the action bar shows: each weapon at a glance, and what is left of the turn."""

from collections.abc import Iterator

from rules.core import conditions
from rules.core.common.jams import is_jammed
from rules.core.text import Text, meters, text
from rules.faralchar.firearms import magazine
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import blows, turn, walking


def badge(fight: Fight, who: Creature, weapon: Weapon) -> Text | None:
    if is_jammed(fight, who, weapon.id):
        return text("faralchar.status.jammed")
    left = magazine.shots_left(fight, who, weapon)
    if left is None:
        return None
    if weapon.thrown:
        return text("faralchar.badge.grenades", left=left)
    return text("faralchar.badge.loaded", left=left, capacity=weapon.capacity or 0)


def attacks_left(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Counts as many as the turn and the bullets both allow."""
    if not conditions.can_act(who):
        return 0
    if weapon.power:
        allowed = int(turn.has_time(who, turn.current(fight, who), "standard"))
    else:
        allowed = (blows.left if weapon.melee else turn.shots_left)(fight, who, weapon)
    bullets = magazine.shots_left(fight, who, weapon)
    return allowed if bullets is None else min(allowed, bullets)


def routine(fight: Fight, who: Creature, weapon: Weapon) -> list[Weapon]:
    """Lists the attacks of a full attack that begins with this weapon."""
    if weapon.melee and conditions.can_act(who):
        return blows.routine(fight, who, weapon)
    return [weapon] * attacks_left(fight, who, weapon)


def _most_attacks(fight: Fight, who: Creature) -> int:
    """Counts the turn's attacks. A monster's follow from its weapons, not its base attack."""
    carried = fight.carried(who)
    if any(weapon.natural or weapon.strikes or weapon.to_hit is not None for weapon in carried):
        return max(len(routine(fight, who, weapon)) for weapon in carried)
    return turn.attacks_left(fight, who)


def turn_left(fight: Fight, who: Creature) -> Iterator[Text]:
    """Words what is left of its own turn in a combat."""
    if not fight.clock or fight.clock.active != who.id:
        return
    spent, able = turn.current(fight, who), conditions.can_act(who)
    attacks = _most_attacks(fight, who) if able else 0
    may_move = able and turn.has_time(who, spent, "move")
    untouched = not spent.attacks and turn.has_time(who, spent, "full_round")
    further = walking.walks(fight, who) if spent.walk_to(who.position).is_move else []
    if attacks > 1 and untouched:
        yield text("faralchar.left.full_attack", count=attacks)
    elif attacks and may_move and not untouched:
        yield text("faralchar.left.attacks_or_move", count=attacks)
    elif attacks or may_move or further:
        if attacks:
            yield text("faralchar.left.attacks", count=attacks)
        if may_move:
            yield text("faralchar.left.move")
    else:
        yield text("faralchar.left.nothing")
    if further:
        yield text("faralchar.left.walk", length=meters(further[0].meters))
