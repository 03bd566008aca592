"""C4, C6, C7 and C13: the Firearms check with which every attack begins."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.core.fields import GmOnly, choices
from rules.core.text import meters, text
from rules.core.verbs import ShotOptions
from rules.cyberdark import attacks_per_round, jams
from rules.cyberdark.character import Character
from rules.cyberdark.checks import roll_check
from rules.cyberdark.gear import Ammo, Weapon
from rules.cyberdark.settings import Gunfight

#: C4: where the first three bands end, in meters. Limits are inclusive.
BAND_LIMITS = (10, 25, 50)
COVERS = choices("cyberdark.option.cover", "none", "cover", "total")


class Shoot(ShotOptions):
    mode: Literal["single", "autofire", "suppress"] = "single"
    aim: bool = False
    damage_dice: int = Field(default=0, ge=-50, le=50)
    #: CyberDark has one grade of cover, so `improved` is `cover`.
    cover: Annotated[Literal["none", "cover", "improved", "total"] | None, GmOnly] = None


@dataclass(frozen=True)
class Fired:
    hit: bool
    jammed: bool
    margin: int
    #: The GM made a hit of a miss.
    forced: bool


@dataclass(frozen=True)
class Attack:
    """An attack that the shooter is allowed to begin."""

    fight: Gunfight
    shooter: Character
    weapon: Weapon
    ammo: Ammo | None
    options: Shoot

    @classmethod
    def declare(cls, fight: Gunfight, shooter: Character, options: Shoot) -> "Attack":
        attacks_per_round.require_an_attack(fight, shooter)
        weapon = fight.weapon(shooter, options.weapon)
        working = not jams.is_jammed(fight, shooter, weapon.id)
        fight.require(working, "C13", text("cyberdark.refuse.jammed", weapon=weapon.label))
        ammo = fight.ammunition(shooter, options.ammo) if options.ammo else None
        return cls(fight, shooter, weapon, ammo, options)

    def targets(self) -> list[Character]:
        """Those named, the main one first, or else the one that fills the chosen square."""
        fight, options = self.fight, self.options
        named = dict.fromkeys(filter(None, (options.target, *options.targets)))
        if not named and options.at is not None:
            square = fight.board.grid.snap(options.at)
            for who in fight.others(self.shooter):
                if square in who.cells and not who.token.hidden:
                    return [who]
        if not named:
            fight.forbid("", text("cyberdark.refuse.no_target"))
        return [fight.fighter(token) for token in named]

    def foes(self) -> list[Character]:
        """The targets of gunfire, which the shooter cannot be among."""
        if self.shooter in (targets := self.targets()):
            self.fight.forbid("", text("cyberdark.refuse.self"))
        return targets

    def foe(self) -> Character:
        target, *others = self.foes()
        if others:
            self.fight.forbid("", text("cyberdark.refuse.one_target"))
        return target

    def require_automatic(self, rule: str) -> None:
        """C16 and C17 are for automatic weapons, and never aimed."""
        fight, automatic = self.fight, self.weapon.kind == "automatic"
        fight.require(automatic, rule, text("cyberdark.refuse.automatic", weapon=self.weapon.label))
        fight.require(not self.options.aim, rule, text("cyberdark.refuse.aimed"))

    def require_in_range(self, distance: float) -> None:
        dice, label = self.weapon.bands[bisect_left(BAND_LIMITS, distance)], self.weapon.label
        why = text("cyberdark.refuse.range", weapon=label, distance=meters(distance))
        self.fight.require(dice is not None, "C4", why)

    def reach(self, distance: float) -> tuple[int, int]:
        """C4: the band and its dice. Where the GM waives the range, the nearest band stands in."""
        self.require_in_range(distance)
        bands, actual = self.weapon.bands, bisect_left(BAND_LIMITS, distance)
        in_range = [band for band, dice in enumerate(bands) if dice is not None]
        band = min(in_range, key=lambda band: abs(band - actual), default=actual)
        words = text("cyberdark.dice.range", distance=meters(distance))
        if not bands[band]:
            self.fight.note("C4", words)
        return band, self.fight.modifier("C4", words, bands[band] or 0)

    def cover_dice(self, target: Character) -> int:
        """C6: the bridge proposes, and the GM decides."""
        fight, called = self.fight, self.options.cover
        sight = fight.board.sight(self.shooter, target)
        cover = "total" if sight.blocked == 4 else "cover" if sight.covered >= 2 else "none"
        lever = text("cyberdark.lever.cover", who=target.name)
        if called and (called := "cover" if called == "improved" else called) != cover:
            fight.write("ruling", "C6", text("core.ruled", what=lever))
        cover = fight.gm.choice("cover", lever, called or cover, COVERS)
        fight.require(cover != "total", "C6", text("cyberdark.refuse.walled", who=target.name))
        return fight.modifier("C6", text("cyberdark.dice.cover"), 0 if cover == "none" else -1)

    def shooters_dice(self) -> int:
        """Those of any attack: a second attack (C5), aiming (C7), and what the table adds."""
        fight = self.fight
        net = attacks_per_round.second_attack_dice(fight, self.shooter, self.weapon)
        net += fight.modifier("C7", text("cyberdark.dice.aiming"), -1 if self.options.aim else 0)
        return net + fight.extra_modifiers(self.shooter, "attack", self.options.modifiers)

    def fire(self, net: int) -> Fired:
        """Rolls Firearms. C13: a jammed shot misses."""
        fight, shooter, weapon = self.fight, self.shooter, self.weapon
        attacks_per_round.count_attack(fight, shooter)
        check = roll_check(fight, "attack", shooter, "firearms", net)
        jammed = weapon.can_jam and fight.gm.flag(
            "jam", text("cyberdark.lever.jam", who=shooter.name), jams.jams(weapon, check)
        )
        rolled = check.passed and not jammed
        hit = fight.gm.flag("hit", text("cyberdark.lever.hit", who=shooter.name), rolled)
        if jammed:
            jams.jam(fight, shooter, weapon, "C13")
        return Fired(hit, jammed, margin=max(check.margin, 0), forced=hit and not rolled)
