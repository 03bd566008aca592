"""F12: aiming for a round."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Id, Plan, Point, WeaponOptions
from rules.core.ruleset import Aim
from rules.core.text import meters, text
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import cover, sustained, turn, wounds
from rules.faralchar.srd.attack import PlannedAttack
from rules.faralchar.srd.sustained import Sustained

DC = 15
#: Tactics reckon with no larger a bonus than a modifier can have.
MOST_FORESEEN = 50


class AimOptions(WeaponOptions):
    target: Id


def difficulty(moved: float) -> int:
    """Gives DC 15, +5 for every 9 m that the target moved."""
    return DC + 5 * int(moved // 9)


def bonus_for(total: int, dc: int) -> int:
    """Gives +1, and +1 for every 2 points over the DC."""
    return 0 if total < dc else 1 + (total - dc) // 2


class AimBenefit(NamedTuple):
    """What a successful aim does for a shot. The default is no aim."""

    bonus: int = 0
    sniper: bool = False

    def lessen(self, protection: int, total: bool) -> int:
        """Halves cover or concealment that is not total. A sniper rifle ignores it."""
        if total or not self.bonus:
            return protection
        return 0 if self.sniper else protection // 2

    def against(self, fight: Fight, cover_level: str, concealment: str) -> tuple[int, int]:
        """Gives what is left of the cover's bonus to AC, and of the miss chance."""
        whole = cover.AC_BONUS[cover_level], cover.MISS_CHANCE[concealment]
        left = (
            self.lessen(whole[0], cover_level == "total"),
            self.lessen(whole[1], concealment == "total"),
        )
        if left != whole:
            fight.note("F12", text(f"faralchar.aim_{'ignores' if self.sniper else 'halves'}"))
        return left


NO_AIM = AimBenefit()


class Aimed(Sustained):
    """An aim whose check was made. It is good for one attack, until this turn ends."""

    kind = "aimed"
    status = "aiming"
    wording = text("faralchar.fact.aimed")
    ends_on_attack = True
    kept_if_foe, kept_if_hidden = frozenset({"bonus"}), frozenset({"target", "weapon", "bonus"})

    target: str = ""
    weapon: str = ""
    bonus: int = 0


class Aiming(Sustained):
    """The round of watching. The check is rolled as the shooter's next turn starts."""

    kind = "aiming"
    status = "aiming"
    wording = text("faralchar.fact.aiming")
    absorbs = ends_on_attack = True
    kept_if_hidden = frozenset({"target", "weapon", "moved", "lost_sight"})

    target: str = ""
    weapon: str = ""
    moved: float = 0
    lost_sight: bool = False

    def expire(self, fight: Fight, holder: Creature, name: str) -> None:
        turn_ends = self.due.but(edge="end")
        if turn_ends.passed(fight.clock):
            return  # The whole of that turn went by unreported.
        target = fight.fighters.get(self.target)
        if target is None or self.lost_sight or not _sees(fight, holder, target):
            fight.result("F12", text("faralchar.aim_lost_sight", who=holder.name), "miss")
            return
        with fight.scope("check", holder):
            bonus = _check(fight, holder, self.moved)
        if bonus:
            aimed = Aimed(due=turn_ends, target=self.target, weapon=self.weapon, bonus=bonus)
            fight.memory.remember(aimed, holder)


def _sees(fight: Fight, who: Creature, target: Creature) -> bool:
    vanished = target.token.hidden and who.token.player
    return not vanished and cover.in_sight(fight, who, target)


def _check(fight: Fight, who: Creature, moved: float) -> int:
    dc = difficulty(moved)
    if dc > DC:
        fight.note("F12", text("faralchar.aim_moved", distance=meters(moved), dc=dc))
    words = text("faralchar.roll.concentration", who=who.name, dc=dc)
    roll = fight.roll("aim", "F12", words, 1, 20, bonus=who.concentration, bonus_secret=who)
    label = text("faralchar.lever.aim", who=who.name)
    if bonus := fight.gm.number("bonus", label, bonus_for(roll.total, dc), high=1000):
        fight.result("F12", text("faralchar.aim_made", who=who.name), "hit")
        fight.note("F12", text("faralchar.aim_bonus", bonus=bonus), secret=who)
    else:
        fight.result("F12", text("faralchar.aim_failed", who=who.name), "miss")
    return bonus


def plan(fight: Fight, who: Creature, options: AimOptions) -> Plan:
    wounds.require_able(fight, who)
    weapon, target = fight.weapon(who, options.weapon), fight.fighter(options.target)
    fight.title = text("faralchar.title.aim", who=who.name, weapon=weapon.label)
    if not weapon.ranged:
        fight.forbid("F12", text("faralchar.refuse.no_aim", weapon=weapon.label))
    if target is who:
        fight.forbid("F12", text("faralchar.refuse.no_target"))
    unseen = text("faralchar.refuse.unseen", who=target.name)
    fight.require(cover.in_sight(fight, who, target), "F12", unseen)
    spent = turn.full_round_without_reactions(fight, who)

    def run() -> None:
        turn.record(fight, who, spent)
        sustained.end_on_attack(fight, who)
        due = fight.deadline(who, "start")
        fight.memory.remember(Aiming(due=due, target=target.id, weapon=weapon.id), who)
        fight.result("F12", text("faralchar.aims", who=who.name, target=target.name))

    return Plan(run, targets=[target])


def benefit(attack: PlannedAttack, aimed: Aimed | None, target: Creature) -> AimBenefit:
    """Lists the aim's bonus. A sniper rifle doubles it, if it is the weapon that was aimed."""
    fight, who, weapon = attack.fight, attack.shooter, attack.weapon
    if aimed is None or aimed.target != target.id:
        return NO_AIM
    sniper = weapon.sniper and weapon.id == aimed.weapon
    words = text("faralchar.aim_sniper" if sniper else "faralchar.aim")
    bonus = fight.modifier("F12", words, aimed.bonus * (2 if sniper else 1), secret=who)
    return AimBenefit(bonus, sniper)


def outlook(fight: Fight, who: Creature, weapon: Weapon) -> Aim | None:
    """Gives the bonus of the aim that `who` holds, or else the mean bonus of a new one."""
    if not weapon.gun or "concentration" not in who.token.sheet:
        return None
    times = 2 if weapon.sniper else 1
    if who.has("aiming") and (aimed := fight.memory.recall(Aimed, who)):
        return Aim("aim", min(aimed.bonus * times, MOST_FORESEEN), aimed.target)
    mean = sum(bonus_for(face + who.concentration, DC) for face in range(1, 21)) / 20
    return Aim("aim", min(round(mean * times), MOST_FORESEEN))


def aims_at(fight: Fight, mover: Creature) -> dict[Creature, Aiming]:
    """Finds the aims at `mover` that have not lost sight of it, by aimer."""
    aims = fight.memory.every(Aiming)
    return {who: aim for who, _, aim in aims if aim.target == mover.id and not aim.lost_sight}


def follow(fight: Fight, mover: Creature, path: Sequence[Point]) -> None:
    """Adds a move to the aims at `mover`. An aimer who walks loses its own aim."""
    if fight.memory.recall(Aiming, mover):
        fight.memory.forget(Aiming, mover)
        fight.result("F12", text("faralchar.aim_walked", who=mover.name), "miss")
    for who, aiming in aims_at(fight, mover).items():
        moved = round(aiming.moved + fight.board.path_length(path), 6)
        fight.memory.remember(aiming.but(moved=moved), who)


def keep_sight(fight: Fight, mover: Creature) -> None:
    """Spoils the aim of each aimer who cannot see `mover` on this square."""
    for who, aiming in aims_at(fight, mover).items():
        if not cover.in_sight(fight, who, mover):
            fight.memory.remember(aiming.but(lost_sight=True), who)
