"""What an attack looks like as data, for cards and effects. No rule is decided here."""

from contextlib import AbstractContextManager

from rules.core.attacks import Style, Versus
from rules.core.resolution.attack_report import AttackReport
from rules.faralchar.creature import Creature
from rules.faralchar.gear import Weapon
from rules.faralchar.settings import Fight
from rules.faralchar.srd.attack import D20, PlannedAttack

_STYLES: dict[str, Style] = {
    "flamethrower": "flame",
    "grenade": "throw",
    "launcher": "throw",
    "rocket": "rocket",
    "burst": "burst",
    "area": "cone",
}


def of(attack: PlannedAttack) -> AbstractContextManager[AttackReport]:
    """Lists `attack` in the outcome. Play it inside."""
    weapon, mode = attack.weapon, attack.options.mode
    style = _STYLES.get(mode if weapon.gun else weapon.kind, "shot")
    named = attack.reaction or mode
    return attack.fight.attack(attack.shooter, weapon, named, style, attack.bullets)


def versus(
    roll: D20, shooter: Creature, ac: int | None = None, victim: Creature | None = None
) -> Versus:
    """An attack roll. The AC of a creature is its secret; that of a square is not."""
    return Versus(
        total=roll.total,
        against=ac,
        total_secret=(shooter.id,),
        against_secret=(victim.id,) if victim else (),
    )


def sum_up(report: AttackReport) -> None:
    """Marks a cone or line as a hit if it hit anyone in view. A hidden victim must not show."""
    seen = (row for who, row in report.victims.items() if not who.token.hidden)
    report.result = "hit" if any(row.result not in ("miss", "shielded") for row in seen) else "miss"


def still_carried(fight: Fight, who: Creature, gun: str) -> Weapon | None:
    """The gun behind a cone or a fuse, unless it has changed hands since."""
    return next((weapon for weapon in fight.carried(who) if weapon.id == gun), None)
