"""F1 and M1: the attack roll and its modifiers."""

from contextlib import AbstractContextManager
from fractions import Fraction
from typing import NamedTuple

from rules.core import AttackReport, Model, Pool, Style, Versus
from rules.core.text import text
from rules.faralchar.creature import SIZES
from rules.faralchar.settings import SQUARE, Ammo, Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import extras, penalties
from rules.faralchar.srd.extras import Extras

SIZE_MODIFIER = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
NOT_PROFICIENT = -4
SECONDARY = -5
INTO_MELEE = -4
INVISIBLE = 2
#: What an attack looks like, by a gun's mode or another weapon's kind.
_STYLES: dict[str, Style] = {
    "flamethrower": "flame",
    "grenade": "throw",
    "launcher": "throw",
    "rocket": "rocket",
    "melee": "melee",
    "burst": "burst",
    "area": "cone",
}


class D20(Model):
    """An attack roll or a saving throw."""

    natural: int
    total: int

    def meets(self, number: int) -> bool:
        """Whether it makes an AC or a DC. A natural 1 fails and a natural 20 succeeds."""
        return self.natural == 20 or (self.natural != 1 and self.total >= number)

    def plus(self, modifier: int) -> "D20":
        return D20(natural=self.natural, total=self.total + modifier)

    def shown(self, shooter: Creature, ac: int | None = None, *victim: Creature) -> Versus:
        """Gives an attack roll for the card. A victim's AC is its secret; a square's is not."""
        mine, theirs = (shooter.id,), tuple(who.id for who in victim)
        return Versus(total=self.total, against=ac, total_secret=mine, against_secret=theirs)


class PlannedAttack(NamedTuple):
    """What every attack starts from, whoever it is aimed at."""

    fight: Fight
    shooter: Creature
    weapon: Weapon
    ammo: Ammo | None
    options: Shoot
    bullets: int
    bonus: int
    extra_damage: int
    extras: Extras
    #: Such as `opportunity`, if it is made in another creature's turn.
    reaction: str | None = None

    def reported(self) -> AbstractContextManager[AttackReport]:
        """Lists the attack in the outcome. Play it inside."""
        weapon, mode = self.weapon, self.options.mode
        style = _STYLES.get(mode if weapon.gun else weapon.kind, "shot")
        return self.fight.attack(self.shooter, weapon, self.reaction or mode, style, self.bullets)

    def roll(self, rule: str, modifier: int = 0, name: str = "attack") -> D20:
        words, bonus = text(f"faralchar.roll.{name}"), self.bonus + modifier
        roll = self.fight.roll(name, rule, words, 1, 20, bonus=bonus, bonus_secret=self.shooter)
        return D20(natural=roll.kept, total=roll.total)

    def dr_of(self, victim: Creature) -> int:
        return victim.dr_against(self.weapon.burns, self.extras.dr_ignored)

    def off(self, victim: Creature) -> int:
        """Gives what comes off its damage: DR, or fire resistance."""
        return victim.reduction(self.weapon.burns, self.extras.dr_ignored)

    @property
    def misfire_on(self) -> int:
        """The highest natural roll that jams it by a house rule: its own, or else the table's."""
        if not self.weapon.can_jam:
            return 0
        return self.fight.settings.misfire if self.weapon.misfire is None else self.weapon.misfire

    @property
    def misfire_chance(self) -> Fraction:
        return Fraction(self.misfire_on, 20)

    @property
    def harmless(self) -> bool:
        """Whether it is an explosive that only lays smoke or sets a status."""
        no_blast = self.weapon.explosive and self.ammo is not None and self.ammo.harmless
        return self.weapon.damage is None or bool(no_blast)

    @property
    def area_damage(self) -> Pool:
        """The weapon's dice, with the labelled damage modifiers."""
        dice = self.weapon.figures[0]
        return Pool(dice.count, dice.sides, dice.bonus + self.extra_damage)


def _own_bonus(fight: Fight, who: Creature, weapon: Weapon) -> int:
    """Adds up base attack, Dex or Strength, size and the weapon's bonus. A stat line is whole."""
    rule = "M1" if weapon.melee else "F1"
    if weapon.to_hit is not None:
        return fight.modifier(rule, weapon.label, weapon.to_hit, secret=who)
    other = "melee_bonus" if weapon.melee and who.melee_bonus is not None else "attack_bonus"
    bonus = sum(
        fight.modifier(rule, text(f"faralchar.sheet.{key}"), getattr(who, key), secret=who)
        for key in ("bab", "strength" if weapon.melee else "dex", other)
    )
    bonus += fight.modifier(rule, text("faralchar.sheet.size"), SIZE_MODIFIER[who.size])
    bonus += fight.modifier(rule, weapon.label, weapon.attack_bonus)
    if weapon.natural == "secondary":
        bonus += fight.modifier(rule, text("faralchar.secondary"), SECONDARY)
    if weapon.melee:
        return bonus
    if not weapon.thrown and not who.proficient:
        bonus += fight.modifier(rule, text("faralchar.not_proficient"), NOT_PROFICIENT, secret=who)
    return bonus + fight.modifier("M6", text("faralchar.entangled_dex"), penalties.on_dex(who))


def prepare(
    fight: Fight,
    who: Creature,
    weapon: Weapon,
    options: Shoot,
    bullets: int,
    penalty: int = 0,
    reaction: str | None = None,
) -> PlannedAttack:
    """Adds up the attack's own bonus, and what is added to its damage."""
    bonus = penalty + _own_bonus(fight, who, weapon)
    if penalties.uncounted(who, "invisible"):
        bonus += fight.modifier("F1", text("faralchar.invisible"), INVISIBLE)
    bonus += penalties.listed(fight, penalties.on_attacks(who, on_sheet=weapon.to_hit is None))
    ammo = fight.ammunition(who, options.ammo) if options.ammo else None
    if ammo:
        misfit = text("faralchar.refuse.ammo", ammo=ammo.label, weapon=weapon.label)
        fight.require(ammo.fits == weapon.kind, "F15", misfit)
        bonus += fight.modifier("F15", ammo.label, ammo.attack_bonus)
    # A grenade that is thrown back is not the returner's own, even if one of theirs has its id.
    own = None if reaction == "throw_back" else weapon
    bonus += fight.extra_modifiers(who, "attack", options.modifiers, own, options)
    extra_damage = fight.extra_modifiers(who, "damage", options.modifiers, own, options)
    extra_damage += penalties.listed(fight, penalties.on_damage(who), on_damage=True)
    if ammo and ammo.damage_bonus:
        fight.note("X2", text("faralchar.ammo_damage", ammo=ammo.label, bonus=ammo.damage_bonus))
        extra_damage += ammo.damage_bonus
    standing = not options.wall  # W4: a wall has no weak spot for the sheet's sneak attack.
    labelled = fight.own_modifiers(
        who, "damage", options.modifiers, own, options, standing=standing
    )
    added = extras.with_dice(fight, who, extras.of(weapon, ammo), labelled)
    return PlannedAttack(
        fight, who, weapon, ammo, options, bullets, bonus, extra_damage, added, reaction
    )


def into_melee(fight: Fight, shooter: Creature, target: Creature) -> int:
    """Gives -4 when the target is adjacent to the shooter's ally, unless with Precise Shot."""
    engaged = any(
        ally not in (shooter, target)
        and ally.allied_with(shooter)
        and fight.board.within(ally, target, SQUARE)
        and ally.is_visible_and_active
        and not ally.token.is_vehicle
        for ally in fight.board.near(fight.fighters.values(), [target], SQUARE)
    )
    if engaged and not (shooter.precise_shot or target.wall):
        return fight.modifier("F1", text("faralchar.into_melee"), INTO_MELEE)
    return 0
