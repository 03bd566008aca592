"""F6: damage reduction, hit points, and what losing them does."""

from fractions import Fraction

from rules.core import Fact, conditions
from rules.core.common import afflictions, healing, vehicles
from rules.core.text import text
from rules.faralchar.settings import Creature, Fight
from rules.faralchar.srd import sustained
from rules.faralchar.srd.extras import Extras
from rules.faralchar.srd.saves import ALL, resists, saves, share_of_hit

DEAD_AT = -10
MASSIVE_DAMAGE = 50
MASSIVE_DC = 15
#: From the mildest to the worst.
CONDITIONS = ("disabled", "dying", "dead")
DOWN = ("dying", "dead")


class BelowFloor(Fact):
    """The hit points lost beyond the least that the game system stores, such as 0.

    It is stored on the actor, beside its hit points. It has no label, so no sheet shows it.
    """

    kind = "below_floor"
    on_actor = True

    lost: int


def hit_points(fight: Fight, who: Creature) -> int:
    """Gives the true hit points. Those below the floor count only while `who` lies there, down."""
    on_the_floor = who.hp == (who.token.floors or {}).get("hp") and fight.is_down(who)
    below = fight.memory.recall(BelowFloor, who) if on_the_floor else None
    return who.hp - below.lost if below else who.hp


def _set_hit_points(fight: Fight, who: Creature, hp: int) -> None:
    who.hp = max(hp, (who.token.floors or {}).get("hp", hp))
    if hp < who.hp:
        fight.memory.remember(BelowFloor(lost=who.hp - hp), who)
    else:
        fight.memory.forget(BelowFloor, who)


def condition(who: Creature, hp: int) -> str | None:
    if hp > 0:
        return None
    if hp <= DEAD_AT or who.destroyed_at_zero:
        return "dead"
    return "disabled" if hp == 0 else "dying"


def damage_taken(rolled: int, dr: int, share: Fraction = ALL, times: int = 1) -> int:
    """Halves the damage for a save, takes DR off, and doubles the rest for both barrels (F16)."""
    return max(rolled * share.numerator // share.denominator - dr, 0) * times


def fire_taken(victim: Creature, burn: int) -> int:
    """M4: gives what is taken of a weapon's fire dice."""
    return burn and damage_taken(burn, victim.reduction(fire=True), share_of_hit(victim))


def hp_after(fight: Fight, who: Creature, damage: int) -> int:
    """Gives the hit points left after `damage`. Temporary hit points go first."""
    return hit_points(fight, who) - max(damage - max(who.temp_hp, 0), 0)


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
    spell: bool = False,
    pierced: int = 0,
    share: Fraction = ALL,
    times: int = 1,
    burn: int = 0,
) -> None:
    """Deals one attack's damage. `burn` is what a weapon's fire dice add to it."""
    row, dr = fight.victim(victim), victim.reduction(fire, pierced, spell)
    if pierced and not (fire or victim.wall):
        fight.note("X2", text("faralchar.pierces", dr=pierced))
    flames, burnt = damage_taken(burn, 0, share_of_hit(victim)), fire_taken(victim, burn)
    dealt = damage_taken(rolled, 0, share, times) + flames
    after_dr = damage_taken(rolled, dr, share, times) + flames
    proposed = after_dr - flames + burnt
    label = text("faralchar.lever.damage", who=victim.name)
    damage = fight.gm.number("damage", label, proposed, high=1_000_000)
    if damage != proposed:
        row.damage += damage
        fight.result("GM", text("faralchar.damage", who=victim.name, damage=damage))
    else:
        row.damage += dealt
        key = "damage_doubled" if times > 1 else "damage" if share == ALL else "damage_halved"
        fight.result(rule, text(f"faralchar.{key}", who=victim.name, damage=dealt))
        if after_dr < dealt:
            _tell_reduction(fight, victim, fire, dr, after_dr)
        if burnt < flames:
            words = text("faralchar.fire_dice_resisted", off=flames - burnt, damage=damage)
            fight.result("M4", words, secret=victim)
    if damage:
        _lose(fight, victim, damage)


def _tell_reduction(fight: Fight, victim: Creature, fire: bool, off: int, damage: int) -> None:
    if fire and victim.fire_immune:
        rule, words = "M4", text("faralchar.fire_immune")
    elif victim.wall or victim.token.is_machine:
        rule, words = (
            "W4" if victim.wall else "V1",
            text("faralchar.hardness", dr=off, damage=damage),
        )
    elif fire:
        rule, words = "M4", text("faralchar.fire_resistance", resistance=off, damage=damage)
    else:
        rule, words = "F6", text("faralchar.dr", dr=off, damage=damage)
    fight.result(rule, words, secret=victim)


def heal(fight: Fight, who: Creature, rule: str, amount: int) -> None:
    """M3: heals up to the maximum. A dying creature that reaches 0 wakes."""
    before = hit_points(fight, who)
    if (after := healing.heal(fight, who, rule, before, amount)) > before:
        _set_hit_points(fight, who, after)
        _recover(who, before, after)


def afflict(fight: Fight, victim: Creature, extras: Extras) -> None:
    """X2: rolls, after the damage, a save against each status that the hit may set."""
    for each in () if victim.has("dead") else extras.afflictions:
        if vehicles.shrugs_off(fight, victim, each.status):
            continue
        if each.status == "burning" and victim.fire_immune:
            continue
        with fight.scope(f"status/{each.status}"):
            if resists(fight, victim, each):
                status = conditions.label(each.status)
                fight.result("X2", text("faralchar.resists", who=victim.name, status=status))
            else:
                afflictions.afflict(fight, victim, each.status, each.rounds)
                sustained.end_if_unable(fight, victim)


def _lose(fight: Fight, victim: Creature, damage: int) -> None:
    before, after = hit_points(fight, victim), hp_after(fight, victim, damage)
    if cushion := damage - (before - after):
        victim.temp_hp -= cushion
        fight.note("F6", text("faralchar.temp_hp", lost=cushion), secret=victim)
    _set_hit_points(fight, victim, after)
    words = text("faralchar.hp", who=victim.name, before=before, after=after)
    fight.note("F6", words, secret=victim)
    state = "dead" if victim.has("dead") else condition(victim, after)
    tested = state != "dead" and is_massive(fight, victim, damage)
    if tested and not saves(fight, victim, "massive", "F6", MASSIVE_DC):
        state = "dead"
        fight.victim(victim).reason = text("faralchar.why.massive")
    _worsen(fight, victim, state)


def _worsen(fight: Fight, who: Creature, state: str | None) -> None:
    """Leaves `who` with one status: `state`, or a worse one that it has already."""
    if state:
        worst = max([state, *filter(who.has, CONDITIONS)], key=CONDITIONS.index)
        if not who.has(worst):
            key = "destroyed" if who.destroyed_at_zero else worst
            fight.result("F6", text(f"faralchar.now.{key}", who=who.name), "alert")
        _set_condition(who, worst)
    sustained.end_if_unable(fight, who)


def _set_condition(who: Creature, state: str | None) -> None:
    for status in CONDITIONS:
        who.set_status(status, status == state)


def reassess(fight: Fight, who: Creature) -> None:
    _set_condition(who, condition(who, hit_points(fight, who)))
    sustained.end_if_unable(fight, who)


def changed(fight: Fight, who: Creature, hp_before: int | None) -> None:
    """Follows hit points that changed outside Sidearm, as by a sword or a potion.

    A status that was removed by hand stays off until hit points cross 0 or -10.
    """
    if hp_before is not None and who.hp != hp_before:
        fight.memory.forget(BelowFloor, who)
        state, earlier = condition(who, who.hp), condition(who, hp_before)
        marked = any(map(who.has, CONDITIONS))
        if who.hp > hp_before:
            _recover(who, hp_before, who.hp)
        elif state != earlier or (marked and state == "dead"):
            # D35E marks a destroyed undead as merely dying whenever its hit points change.
            _worsen(fight, who, state)
    sustained.end_if_unable(fight, who)


def _recover(who: Creature, before: int, after: int) -> None:
    """Fits the statuses to hit points that have risen."""
    state, earlier = condition(who, after), condition(who, before)
    if state != earlier or any(map(who.has, CONDITIONS)):
        _set_condition(who, state)
    if earlier in DOWN and state not in DOWN:
        _wake(who)


def _wake(who: Creature) -> None:
    """Wakes a creature that is healed to 0 or more. D35E sets these statuses, and lifts none."""
    who.set_status("unconscious", False)
    if conditions.of(who).isdisjoint(("sleeping", "paralyzed", "petrified")):
        who.set_status("helpless", False)
