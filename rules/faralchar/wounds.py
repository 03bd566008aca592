"""F6: damage reduction, hit points, and what losing them does."""

from fractions import Fraction

from rules.core.facts import Timed
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.saves import ALL, portion, saves
from rules.faralchar.settings import Fight

DEAD_AT = -10
MASSIVE_DAMAGE = 50
MASSIVE_DC = 15
#: From the mildest to the worst.
CONDITIONS = ("disabled", "dying", "dead")


class Sustained(Timed):
    """Something that its holder keeps up, and that ends if the holder drops."""


def condition(who: Creature, hp: int) -> str | None:
    if hp > 0:
        return None
    if hp <= DEAD_AT or who.destroyed_at_zero:
        return "dead"
    return "disabled" if hp == 0 else "dying"


def reduction(who: Creature, fire: bool) -> int:
    """Fire ignores DR."""
    return 0 if fire else who.dr


def damage_taken(rolled: int, dr: int, share: Fraction = ALL, times: int = 1) -> int:
    """Halved by a save first, then less DR, then doubled for both barrels (F16)."""
    return max(portion(rolled, share) - dr, 0) * times


def is_massive(fight: Fight, who: Creature, damage: int) -> bool:
    return fight.settings.massive_damage and damage >= MASSIVE_DAMAGE and not who.destroyed_at_zero


def require_able(fight: Fight, who: Creature) -> None:
    fight.require(not fight.is_down(who), "F6", text("faralchar.refuse.down", who=who.name))


def hurt(
    fight: Fight,
    victim: Creature,
    rule: str,
    rolled: int,
    *,
    fire: bool,
    share: Fraction = ALL,
    times: int = 1,
) -> None:
    """Deals one attack's damage."""
    row, dr = fight.victim(victim), reduction(victim, fire)
    dealt, proposed = damage_taken(rolled, 0, share, times), damage_taken(rolled, dr, share, times)
    label = text("faralchar.lever.damage", who=victim.name)
    damage = fight.gm.number("damage", label, proposed, high=1_000_000)
    if damage != proposed:
        fight.result("GM", text("faralchar.damage", who=victim.name, damage=damage), secret=victim)
        # The GM's figure is after DR, so for a foe it is as secret as the hit points lost.
        row.damage += damage if victim.token.player else 0
    else:
        row.damage += dealt
        key = "damage_doubled" if times > 1 else "damage" if share == ALL else "damage_halved"
        fight.result(rule, text(f"faralchar.{key}", who=victim.name, damage=dealt))
        if proposed < dealt:
            words = text("faralchar.dr", dr=dr, damage=damage)
            fight.result("F6", words, secret=victim)
    if damage:
        _lose(fight, victim, damage)


def _lose(fight: Fight, victim: Creature, damage: int) -> None:
    """Temporary hit points go first."""
    if cushion := min(max(victim.temp_hp, 0), damage):
        victim.temp_hp -= cushion
        fight.note("F6", text("faralchar.temp_hp", lost=cushion), secret=victim)
    before = victim.hp
    victim.hp -= damage - cushion
    words = text("faralchar.hp", who=victim.name, before=before, after=victim.hp)
    fight.note("F6", words, secret=victim)
    if victim.has("dead"):
        return
    state = condition(victim, victim.hp)
    tested = state != "dead" and is_massive(fight, victim, damage)
    if tested and not saves(fight, victim, "massive", "F6", MASSIVE_DC):
        state = "dead"
        fight.victim(victim).reason = text("faralchar.why.massive")
    _worsen(fight, victim, state)


def _worsen(fight: Fight, who: Creature, state: str | None) -> None:
    if state and not any(map(who.has, CONDITIONS[CONDITIONS.index(state) :])):
        _set_condition(who, state)
        key = "destroyed" if who.destroyed_at_zero else state
        fight.result("F6", text(f"faralchar.now.{key}", who=who.name), "alert")
    end_sustained(fight, who)


def _set_condition(who: Creature, state: str | None) -> None:
    for status in CONDITIONS:
        who.set_status(status, status == state)


def end_sustained(fight: Fight, who: Creature) -> None:
    """Whoever has dropped keeps up no cone (F10) and no aim (F12)."""
    for kind in fight.ruleset.facts if who.helpless else ():
        if issubclass(kind, Sustained) and (fact := fight.memory.recall(kind, who)):
            fight.memory.forget(kind, who)
            fight.note("F6", text("faralchar.ended", who=who.name, what=fact.label()))


def reassess(fight: Fight, who: Creature) -> None:
    _set_condition(who, condition(who, who.hp))
    end_sustained(fight, who)


def changed(fight: Fight, who: Creature, hp_before: int | None) -> None:
    """Follows a sword or a potion. A status removed by hand stays so until a line is crossed."""
    if hp_before is not None and who.hp != hp_before:
        state = condition(who, who.hp)
        crossed = state != condition(who, hp_before)
        if who.hp > hp_before and (crossed or any(map(who.has, CONDITIONS))):
            _set_condition(who, state)
        elif crossed:
            _worsen(fight, who, state)
    end_sustained(fight, who)
