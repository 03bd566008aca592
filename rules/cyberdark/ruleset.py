"""Ties CyberDark's rules to the core."""

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from rules.core import Options, Plan, Ruleset, Scalar, Status, Verb, WeaponOptions, reject
from rules.core.common import jams
from rules.core.common.afflictions import Afflicted
from rules.core.common.overwatch import Overwatch, OverwatchOptions
from rules.core.common.smoke import Smoke
from rules.core.materials import Durability, Material
from rules.core.ruleset import Danger
from rules.core.text import Text, text
from rules.cyberdark import attacks_per_round, checks, grenade_count, menu, overwatch, wounds
from rules.cyberdark.attack import PlannedAttack, Shoot
from rules.cyberdark.autofire import plan_autofire
from rules.cyberdark.blast import SIDE, plan_blast
from rules.cyberdark.corrections import Correction, plan_correct
from rules.cyberdark.harm import Harm, plan_harm
from rules.cyberdark.jams import plan_clear, plan_hack
from rules.cyberdark.odds import impairment
from rules.cyberdark.settings import SQUARE, Ammo, Character, Gunfight, TableSettings, Weapon
from rules.cyberdark.shot import plan_shot
from rules.cyberdark.suppression import Suppressed, plan_suppression


def plan_attack(fight: Gunfight, who: Character, options: Shoot) -> Plan:
    attack = PlannedAttack.declare(fight, who, options)
    return overwatch.after_watchers(fight, who, _plan_by_mode(attack))


def _plan_by_mode(attack: PlannedAttack) -> Plan:
    options = attack.options
    if options.mode == "suppress":
        reject(options, "wall", "height", "opening", "cover", "ammo", "damage_dice")
        return plan_suppression(attack)
    if options.mode == "single" and attack.weapon.explodes:
        reject(options, "cover")
        return plan_blast(attack)
    reject(options, "height", "opening")
    return plan_autofire(attack) if options.mode == "autofire" else plan_shot(attack)


class CyberDark(Ruleset[Character, TableSettings, Weapon, Ammo]):
    id = "cyberdark"
    square = SQUARE
    version = 3
    fighter, settings, weapon, ammo = Character, TableSettings, Weapon, Ammo
    verbs: ClassVar[Mapping[str, Verb]] = {
        "shoot": Verb(Shoot, plan_attack),
        "clear_jam": Verb(WeaponOptions, plan_clear),
        "spend": Verb(Options, attacks_per_round.plan_spend),
        "check": Verb(checks.CheckOptions, checks.plan_check, any_time=True),
        "hack_jam": Verb(WeaponOptions, plan_hack, gm_only=True, any_time=True),
        "correct": Verb(Correction, plan_correct, gm_only=True, any_time=True),
        "harm": Verb(Harm, plan_harm, gm_only=True, any_time=True),
        "overwatch": Verb(OverwatchOptions, overwatch.plan_overwatch),
    }
    statuses = (
        Status(id="unconscious", down=True),
        Status(id="dead", down=True),
        Status(id="suppressed"),
        Status(id="jammed"),
        Status(id="overwatch"),
    )
    facts = (
        jams.Jam,
        attacks_per_round.Round,
        Suppressed,
        grenade_count.Count,
        Overwatch,
        Afflicted,
        Smoke,
    )
    questions = always_taken = ("chance", "overwatch")
    materials: ClassVar[Mapping[str, Material]] = {
        "glass": Material(door=Durability(0, 1), wall=Durability(0, 1)),
        "wood": Material(door=Durability(2, 3), wall=Durability(2, 6)),
        "stone": Material(door=Durability(6, 8), wall=Durability(6, 12)),
        "steel": Material(door=Durability(5, 8), wall=Durability(7, 12)),
    }
    typical = ({"hp": 10, "firearms": 8}, {"hp": 6, "armor": 1})

    modes = staticmethod(menu.modes)
    offers = staticmethod(menu.offers)
    weapon_notes = staticmethod(menu.notes)
    weapon_badge = staticmethod(menu.badge)
    attacks_left = staticmethod(attacks_per_round.attacks_left)
    impairs = staticmethod(impairment)
    moved = staticmethod(overwatch.moved)
    rest = staticmethod(jams.unjam_all)

    def weapon_state(self, fight: Gunfight, who: Character, weapon: Weapon) -> Mapping[str, Scalar]:
        left = grenade_count.left(fight, who, weapon)
        counted = {} if left is None else {"spare": left}
        return {"jammed": jams.is_jammed(fight, who, weapon.id), **counted}

    def weapon_ready(self, fight: Gunfight, who: Character, weapon: Weapon) -> bool:
        jammed = jams.is_jammed(fight, who, weapon.id)
        return not jammed and grenade_count.left(fight, who, weapon) != 0

    def wall_sheet(self, hardness: int) -> Mapping[str, Scalar]:
        return {"armor": hardness}

    def is_explosive(self, weapon: Weapon) -> bool:
        return weapon.explodes

    def danger(self, fight: Gunfight, who: Character, weapon: Weapon) -> Danger | None:
        if self.lays_smoke(weapon) or grenade_count.left(fight, who, weapon) == 0:
            return None
        side = (weapon.blast or SIDE) if weapon.explodes else 0
        return Danger(weapon.kind == "melee", side / math.sqrt(2))

    def lays_smoke(self, weapon: Weapon) -> bool:
        return bool(weapon.smoke) and not (weapon.damage or weapon.status)

    def opens_doors(self, who: Character) -> bool:
        return super().opens_doors(who) and not who.no_doors

    def stock_of(self, weapon: Weapon) -> Literal["self", "ammo"] | None:
        return "self" if weapon.kind == "grenade" else "ammo" if weapon.explodes else None

    def turn_left(self, fight: Gunfight, who: Character) -> Sequence[Text]:
        left = attacks_per_round.attacks_left(fight, who)
        return [text("cyberdark.attacks_left", count=left)] if fight.in_combat(who) else []

    def attacked(self, fight: Gunfight, who: Character, count: int) -> None:
        attacks_per_round.count_attack(fight, who, None, count)

    def reassess(self, fight: Gunfight, who: Character) -> None:
        if who.hp > 0 or wounds.can_fall(who):
            who.set_status(wounds.down_status(who), who.hp <= 0)

    def changed(self, fight: Gunfight, who: Character, hp_before: int | None) -> None:
        jams.follow_status(fight, who, "C13")
        if hp_before is not None:
            wounds.changed_by_hand(fight, who, hp_before)
