"""C1, C2, C3 and C8: rolling against a skill, and resisting a shot."""

from typing import Literal, NamedTuple

from pydantic import Field

from rules.core import Options, Plan, Versus, conditions
from rules.core.text import text
from rules.cyberdark.settings import Character, Gunfight, Skill
from rules.cyberdark.wounds import require_conscious

HEAVY_ARMOR_DICE = {"none": 0, "flak": 1, "metalgear": 2}
HAMPERED_SKILLS = ("athletics", "dodge", "stealth")


class Check(NamedTuple):
    """C1: a d12 at or under the skill, or by a house rule under it."""

    who: Character
    skill: int
    die: int
    passed: bool

    @classmethod
    def of(cls, fight: Gunfight, who: Character, skill: Skill, die: int) -> "Check":
        level = who.skill(skill)
        highest = level - 1 if fight.settings.check == "under" else level
        return cls(who, level, die, passed=die <= highest and die != 12)

    @property
    def margin(self) -> int:
        return self.skill - self.die

    def shown(self, skill: Skill | None = None) -> Versus:
        """Gives the check as a card shows it. Name the `skill` of any roll but the attack's own."""
        label = text(f"cyberdark.sheet.{skill}") if skill else None
        return Versus(
            label=label, total=self.die, against=self.skill, against_secret=(self.who.id,)
        )


def dice_for(net: int) -> tuple[int, Literal["lowest", "highest"]]:
    """C2: gives how many d12s to roll and which to keep. `net` is advantage less penalties."""
    return 1 + abs(net), "lowest" if net > 0 else "highest"


def roll_check(fight: Gunfight, name: str, who: Character, skill: Skill, net: int) -> Check:
    count, keep = dice_for(net)
    level, label = who.skill(skill), text(f"cyberdark.sheet.{skill}")
    words = text(f"cyberdark.roll.{keep if net else 'plain'}", skill=label, who=who.name)
    roll = fight.roll(name, "C2" if net else "C1", words, count, 12, keep=keep)
    check = Check.of(fight, who, skill, roll.kept)
    verdict = f"cyberdark.note.{'passed' if check.passed else 'failed'}"
    told = text(verdict, die=check.die, skill=label, level=level, margin=check.margin)
    fight.note("C1", told, secret=who)
    if check.die == level != 12 and not check.passed:
        fight.house_rule(text("cyberdark.house.check"), secret=who)
    return check


def heavy_armor_dice(fight: Gunfight, who: Character, skill: Skill) -> int:
    """C8: lists the penalty of heavy armor. A frame cancels it for armor no heavier than itself."""
    penalty = HEAVY_ARMOR_DICE[who.heavy_armor]
    if skill not in HAMPERED_SKILLS or not penalty:
        return 0
    armor = text(f"cyberdark.sheet.heavy_armor.{who.heavy_armor}")
    if HEAVY_ARMOR_DICE[who.frame] >= penalty:
        fight.note("C8", text("cyberdark.note.frame", armor=armor), secret=who)
        return 0
    return fight.modifier("C8", text("cyberdark.dice.heavy", armor=armor), -penalty, secret=who)


def may_dodge(who: Character) -> bool:
    """C3: whether it has the implant, no condition that forbids it (G9), and is no vehicle."""
    return who.can_dodge and conditions.can_dodge(who) and not who.token.is_vehicle


def _lead(defense: Check, attack: Check, opposed: str) -> int:
    """Gives how far the defense is ahead. An attack that the GM made a hit has a margin of 0."""
    if opposed == "lowest":
        return attack.die - defense.die
    return defense.margin - max(attack.margin, 0)


def beats(fight: Gunfight, defense: Check, attack: Check | None, opposed: str = "") -> bool:
    """C3: whether `defense` beats the shooter's check. A missed throw opposes nothing (C18)."""
    if not defense.passed or attack is None:
        return defense.passed
    lead = _lead(defense, attack, opposed or fight.settings.opposed)
    return lead > 0 if lead else fight.settings.tie == "defender"


def resists(fight: Gunfight, who: Character, skill: Skill, attack: Check | None) -> bool:
    defense = roll_check(fight, skill, who, skill, heavy_armor_dice(fight, who, skill))
    fight.victim(who).roll, wins = defense.shown(skill), beats(fight, defense, attack)
    if attack and defense.passed:
        if not _lead(defense, attack, fight.settings.opposed):
            fight.note("C3", text(f"cyberdark.note.tie.{fight.settings.tie}"), secret=who)
        if wins != beats(fight, defense, attack, "margin"):
            fight.house_rule(text("cyberdark.house.opposed"), secret=(who, attack.who))
    return fight.gm.flag("resists", text(f"cyberdark.lever.{skill}", who=who.name), wins)


def dodges(fight: Gunfight, who: Character, attack: Check | None) -> bool:
    if not may_dodge(who):
        return False
    if dodged := resists(fight, who, "dodge", attack):
        fight.victim(who).result = "dodged"
        fight.result("C3", text("cyberdark.result.dodged", who=who.name), "miss")
    else:
        fight.victim(who).reason = text("cyberdark.reason.not_dodged")
        fight.note("C3", text("cyberdark.note.not_dodged", who=who.name))
    return dodged


class CheckOptions(Options):
    skill: Skill
    extra_dice: int = Field(default=0, ge=-9, le=9)


def plan_check(fight: Gunfight, who: Character, options: CheckOptions) -> Plan:
    """Plans a check on its own, such as sneaking in Metalgear."""
    skill, label = options.skill, text(f"cyberdark.sheet.{options.skill}")
    fight.title = text("cyberdark.title.check", who=who.name, skill=label)
    require_conscious(fight, who)
    if who.conscious and conditions.is_helpless(who):
        fight.require(False, "G9", conditions.cannot_act(who))
    net = heavy_armor_dice(fight, who, skill)
    net += fight.modifier("C2", text("cyberdark.dice.extra"), options.extra_dice)

    def run() -> None:
        with fight.concerning(who):
            check = roll_check(fight, "check", who, skill, net)
            if fight.gm.flag("passes", text("cyberdark.lever.passes", who=who.name), check.passed):
                fight.result("C1", text("cyberdark.result.success"), "hit")
            else:
                fight.result("C1", text("cyberdark.result.failure"), "miss")

    return Plan(run)
