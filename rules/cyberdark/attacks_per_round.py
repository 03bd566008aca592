"""C5 and C15: what a character has done in this round, and what that costs its next attack."""

from rules.core import Fact, Options, Plan
from rules.core.attacks import Attack
from rules.core.text import text
from rules.cyberdark.settings import Character, Gunfight, Weapon
from rules.cyberdark.wounds import require_conscious

ATTACKS_A_ROUND = 2


class Round(Fact):
    kind = "round"
    kept_if_hidden = frozenset({"cleared"})

    stamp: str
    attacks: int = 0
    #: The weapons whose jams were cleared.
    cleared: tuple[str, ...] = ()


def so_far(fight: Gunfight, who: Character) -> Round:
    stored, stamp = fight.memory.recall(Round, who), fight.this_round(who)
    if not fight.in_combat(who):  # Nothing is stored then, but one order may hold two attacks.
        made = (attack for attack in fight.attacks if isinstance(attack, Attack))
        return Round(stamp=stamp, attacks=sum(attack.shooter == who.id for attack in made))
    return stored if stored and stored.stamp == stamp else Round(stamp=stamp)


def _update(fight: Gunfight, who: Character, **changes: object) -> None:
    if fight.in_combat(who):  # Otherwise every action is a round of its own.
        fight.memory.remember(so_far(fight, who).but(**changes), who)


def _made(fight: Gunfight, who: Character, weapon: Weapon | None) -> int:
    """Counts the attacks made so far. C15: the next with a weapon just cleared is the second."""
    done = so_far(fight, who)
    return max(done.attacks, int(weapon is not None and weapon.id in done.cleared))


def count_attack(fight: Gunfight, who: Character, weapon: Weapon | None, count: int = 1) -> None:
    _update(fight, who, attacks=_made(fight, who, weapon) + count)


def attacks_left(fight: Gunfight, who: Character, weapon: Weapon | None = None) -> int:
    return max(ATTACKS_A_ROUND + who.extra_attacks - _made(fight, who, weapon), 0)


def count_clearing(fight: Gunfight, who: Character, weapon: Weapon) -> None:
    _update(fight, who, cleared=tuple(sorted({*so_far(fight, who).cleared, weapon.id})))


def require_an_attack(fight: Gunfight, who: Character) -> None:
    require_conscious(fight, who)
    why = "no_attack" if who.extra_attacks else "third_attack"
    fight.require(attacks_left(fight, who) > 0, "C5", text(f"cyberdark.refuse.{why}", who=who.name))


def second_attack_dice(fight: Gunfight, who: Character, weapon: Weapon) -> int:
    """Lists one penalty die for any later attack or a weapon just cleared, and never two."""
    done = so_far(fight, who)
    if done.attacks:
        return fight.modifier("C5", text("cyberdark.dice.second_attack"), -1)
    if weapon.id in done.cleared:
        return fight.modifier("C15", text("cyberdark.dice.just_cleared"), -1)
    return 0


def plan_spend(fight: Gunfight, who: Character, _: Options) -> Plan:
    """Records an attack made outside Sidearm, such as a katana's."""
    fight.title = text("cyberdark.title.spend", who=who.name)
    require_an_attack(fight, who)

    def run() -> None:
        which = "second" if so_far(fight, who).attacks else "first"
        count_attack(fight, who, None)
        with fight.concerning(who):
            fight.result("C5", text(f"cyberdark.result.spent.{which}"))

    return Plan(run)
