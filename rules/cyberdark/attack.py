"""C4, C6, C7 and C13: the check with which every attack begins."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.core import AttackReport, GmOnly, Place, Point, ShotOptions, Style, choices, conditions
from rules.core.common import jams, smoke, vehicles
from rules.core.common.cover import tell_cover
from rules.core.common.overwatch import Overwatch
from rules.core.text import meters, text
from rules.cyberdark import attacks_per_round, grenade_count
from rules.cyberdark.checks import Check, roll_check
from rules.cyberdark.jams import roll_jam
from rules.cyberdark.settings import Ammo, Character, Gunfight, Skill, Weapon

#: C4: where the first three bands end, in meters. Limits are inclusive.
BAND_LIMITS = (10, 25, 50)
COVERS = choices("cyberdark.option.cover", "none", "cover", "total")


class Shoot(ShotOptions):
    mode: Literal["single", "autofire", "suppress"] = "single"
    aim: bool = False
    damage_dice: int = Field(default=0, ge=-50, le=50)
    #: V3: an explosive is aimed into the sealed vehicle on its square.
    opening: Literal["none", "hatch", "visor"] = "none"
    #: CyberDark has one grade of cover, so `improved` is `cover`.
    cover: Annotated[Literal["none", "cover", "improved", "total"] | None, GmOnly] = None


class Fired(NamedTuple):
    hit: bool
    jammed: bool
    check: Check
    #: The GM made a hit of a miss, or a miss of a hit.
    ruled: bool
    report: AttackReport


class PlannedAttack(NamedTuple):
    """An attack that the shooter is allowed to begin."""

    fight: Gunfight
    shooter: Character
    weapon: Weapon
    ammo: Ammo | None
    options: Shoot
    #: X5: the overwatch from which it is fired.
    readied: Overwatch | None = None

    @classmethod
    def declare(
        cls, fight: Gunfight, shooter: Character, options: Shoot, readied: Overwatch | None = None
    ) -> "PlannedAttack":
        if not readied:
            attacks_per_round.require_an_attack(fight, shooter)
        weapon = fight.weapon(shooter, options.weapon)
        if shooter.has("suppressed") and weapon.kind != "melee":
            fight.require(False, "C17", text("cyberdark.refuse.suppressed", who=shooter.name))
        jams.require_clear(fight, shooter, weapon, "C13")
        grenade_count.require_one(fight, shooter, weapon)
        ammo = fight.ammunition(shooter, options.ammo) if options.ammo else None
        return cls(fight, shooter, weapon, ammo, options, readied)

    @property
    def skill(self) -> Skill:
        return "melee" if self.weapon.kind == "melee" else "firearms"

    def targets(self) -> list[Character]:
        if not (targets := self.fight.targets(self.options, self.shooter)):
            self.fight.forbid("", text("cyberdark.refuse.no_target"))
        return targets

    def foes(self) -> list[Character]:
        """Gives the targets of gunfire, which the shooter cannot be among."""
        if self.shooter in (targets := self.targets()):
            self.fight.forbid("", text("cyberdark.refuse.self"))
        return targets

    def foe(self) -> Character:
        target, *others = self.foes()
        if others:
            self.fight.forbid("", text("cyberdark.refuse.one_target"))
        return target

    def require_automatic(self, rule: str) -> None:
        """Refuses C16 and C17 to a weapon that is not automatic, and to an aimed shot."""
        fight, automatic = self.fight, self.weapon.kind == "automatic"
        fight.require(automatic, rule, text("cyberdark.refuse.automatic", weapon=self.weapon.label))
        fight.require(not self.options.aim, rule, text("cyberdark.refuse.aimed"))

    def require_in_range(self, distance: float) -> None:
        if self.weapon.bands[bisect_left(BAND_LIMITS, distance)] is None:
            why = text(
                "cyberdark.refuse.range", weapon=self.weapon.label, distance=meters(distance)
            )
            self.fight.require(False, "C4", why)

    def reach(self, distance: float) -> tuple[int, int]:
        """C4: gives the band and its dice. If the GM waives the range, the nearest band counts."""
        self.require_in_range(distance)
        bands, actual = self.weapon.bands, bisect_left(BAND_LIMITS, distance)
        in_range = [band for band, dice in enumerate(bands) if dice is not None]
        band = min(in_range, key=lambda band: abs(band - actual), default=actual)
        words = text("cyberdark.dice.range", distance=meters(distance))
        if not bands[band]:
            self.fight.note("C4", words)
        return band, self.fight.modifier("C4", words, bands[band] or 0)

    def cover_dice(self, target: Character) -> int:
        """C6: lists a penalty die for cover, which the map proposes and the GM decides."""
        fight, called = self.fight, self.options.cover
        cover: str = fight.ruleset.cover_from(fight.board.sight(self.shooter, target))
        lever = text("cyberdark.lever.cover", who=target.name)
        if called and (called := "cover" if called == "improved" else called) != cover:
            fight.write("ruling", "C6", text("core.ruled", what=lever))
        cover = fight.gm.choice("cover", lever, called or cover, COVERS)
        if cover == "total" and not vehicles.refuses_as_sealed(fight, self.shooter, target):
            fight.require(False, "C6", text("cyberdark.refuse.walled", who=target.name))
        if cover == "cover":
            tell_cover(fight, self.shooter, target)
        return fight.modifier("C6", text("cyberdark.dice.cover"), 0 if cover == "none" else -1)

    def unseen_dice(self, target: Place) -> int:
        """Lists one penalty die for blindness, an invisible target, a curtain or smoke (X3)."""
        fight, shooter = self.fight, self.shooter
        if conditions.has(shooter, "blind"):
            return fight.modifier("G9", conditions.label("blind"), -1)
        if isinstance(target, Character) and conditions.has(target, "invisible"):
            return fight.modifier("G9", text("cyberdark.dice.invisible"), -1)
        if smoke.obscures(fight, shooter, target):
            return fight.modifier("X3", text("core.smoke"), -1)
        veiled = fight.board.sight(shooter, target).veiled >= fight.ruleset.lines_for_cover
        return fight.modifier("G3", text("cyberdark.dice.curtain"), -1 if veiled else 0)

    def shooters_dice(self) -> int:
        """Lists the dice for a second attack (C5) and for aiming (C7), and the table's own."""
        fight, shooter, weapon = self.fight, self.shooter, self.weapon
        if self.readied:
            net = fight.modifier("C5", text("cyberdark.dice.second_attack"), self.readied.modifier)
        else:
            net = attacks_per_round.second_attack_dice(fight, shooter, weapon)
        net += fight.modifier("C7", text("cyberdark.dice.aiming"), -1 if self.options.aim else 0)
        return net + self.own_dice("attack")

    def own_dice(self, applies: Literal["attack", "damage"]) -> int:
        """Lists the labelled modifiers of the sheet, the weapon and this shot."""
        fight, aim = self.fight, self.options
        return fight.extra_modifiers(self.shooter, applies, aim.modifiers, self.weapon, aim)

    @contextmanager
    def firing(self, net: int, mode: str, style: Style, toward: Point) -> Iterator[Fired]:
        """Rolls the check. What follows from it is played inside. C13: a jammed shot misses."""
        fight, shooter, weapon = self.fight, self.shooter, self.weapon
        if not self.readied:  # That one was counted when it was readied.
            attacks_per_round.count_attack(fight, shooter, weapon)
        with fight.attack(shooter, weapon, mode, style) as report:
            check = roll_check(fight, "attack", shooter, self.skill, net)
            jammed = roll_jam(fight, shooter, weapon, check)
            rolled = check.passed and not jammed
            hit = fight.gm.flag("hit", text("cyberdark.lever.hit", who=shooter.name), rolled)
            if jammed:
                jams.jam(fight, shooter, weapon, "C13")
            report.result = "hit" if hit else "jam" if jammed else "miss"
            report.roll, report.landed = check.shown(), (toward[0], toward[1])
            yield Fired(hit, jammed, check, hit != rolled, report)

    def aimed_at(self, fired: Fired, victims: Iterable[Character]) -> None:
        """Gives each victim a row with the attack's roll. The victim's own roll may replace it."""
        for victim in victims:
            row = self.fight.victim(victim)
            row.roll, row.result = fired.report.roll, "hit" if fired.hit else "miss"
            if fired.ruled:
                row.reason = text("cyberdark.reason.ruled")
            elif not fired.hit:
                row.reason = text(f"cyberdark.reason.{'jam' if fired.jammed else 'failed'}")
