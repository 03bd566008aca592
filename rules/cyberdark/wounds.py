"""C11: going down at 0 hit points, and spending a Chance not to."""

from collections.abc import Iterable

from rules.core import conditions
from rules.core.common import healing
from rules.core.common.overwatch import Overwatch
from rules.core.text import text
from rules.cyberdark.settings import Character, Gunfight


def require_conscious(fight: Gunfight, who: Character) -> None:
    fight.require(who.conscious, "C11", text("cyberdark.refuse.unconscious", who=who.name))
    if who.has("dead"):
        fight.require(False, "G9", conditions.cannot_act(who))


def lose_hit_points(fight: Gunfight, who: Character, damage: int) -> None:
    """Takes `damage` off the hit points, which stop at 0."""
    before = who.hp
    who.hp = before - min(damage, max(before, 0))
    told = text("cyberdark.note.hit_points", who=who.name, before=before, after=who.hp)
    fight.note("C11", told, secret=who)


def can_fall(who: Character) -> bool:
    """Whether `who` can still be knocked out. G9: the dead get no new status."""
    return who.conscious and not who.has("dead")


def down_status(who: Character) -> str:
    """Names the status of `who` at 0. V1: a machine is destroyed."""
    return "dead" if who.token.is_machine else "unconscious"


def fall(fight: Gunfight, hurt: Iterable[Character]) -> None:
    """Knocks out each of `hurt` that is at 0, unless it spends a Chance."""
    by_actor = {who.holdings: who for who in hurt}  # Two tokens of one character fall once.
    falling = [who for who in by_actor.values() if who.hp <= 0 and can_fall(who)]
    lucky = (who for who in falling if who.chances > 0 and not who.token.is_machine)
    asked = {who: text("cyberdark.ask.chance", who=who.name, left=who.chances) for who in lucky}
    spending = fight.willing("chance", "C11", asked)
    for who in falling:
        with fight.scope("down", about=who):
            if who in spending:
                fight.victim(who).reason = text("cyberdark.reason.chance")
                who.chances -= 1
                who.hp = fight.settings.chance_hp
                fight.result("C11", text("cyberdark.result.chance", who=who.name), "alert")
            else:
                who.set_status(down_status(who))
                fight.memory.forget(Overwatch, who)
                if who.token.is_machine:
                    fight.result("V1", text("core.vehicle.destroyed", who=who.name), "alert")
                else:
                    fight.result("C11", text("cyberdark.result.down", who=who.name), "alert")


def heal(fight: Gunfight, who: Character, amount: int) -> None:
    """X1: heals up to the maximum, and wakes whoever was out at 0."""
    before = who.hp
    who.hp = healing.heal(fight, who, "X1", before, amount)
    changed_by_hand(fight, who, before)


def changed_by_hand(fight: Gunfight, who: Character, hp_before: int) -> None:
    """Follows a hand edit: healing wakes, and a sword offers a Chance as a bullet does."""
    if who.hp < hp_before:
        fall(fight, [who])
    elif hp_before <= 0 < who.hp and who.has(down_status(who)):
        who.set_status(down_status(who), False)
        rule, key = ("V1", "repaired") if who.token.is_machine else ("C11", "awake")
        fight.result(rule, text(f"cyberdark.result.{key}", who=who.name))
