"""What Faralchar offers the engine: its verbs, statuses, facts and hooks."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar, Literal

from rules.core import Ruleset, Scalar, Status, Verb, WeaponOptions
from rules.core.common import jams
from rules.core.common.afflictions import Afflicted
from rules.core.common.overwatch import Overwatch, OverwatchOptions
from rules.core.common.smoke import Smoke
from rules.core.materials import Durability, Material
from rules.core.ruleset import Danger
from rules.faralchar import shoot
from rules.faralchar.firearms import (
    aim,
    area_burst,
    flame,
    grenade,
    magazine,
    misfire,
    movement,
    readied,
    reload,
    threat,
)
from rules.faralchar.menus import action_bar, modes, offers, weapon_notes
from rules.faralchar.monsters import weapons
from rules.faralchar.options import MOST_SHOTS
from rules.faralchar.settings import SQUARE, Ammo, Creature, Fight, Shoot, TableSettings, Weapon
from rules.faralchar.srd import attack, harm, odds, reach, reactions, spend, turn, walking, wounds
from rules.faralchar.srd.provocation import Walked


class Faralchar(Ruleset[Creature, TableSettings, Weapon, Ammo]):
    id = "faralchar"
    square = SQUARE
    version = 3
    lines_for_cover = 1
    creatures_give_cover = True
    verbs: ClassVar[Mapping[str, Verb]] = {
        "shoot": Verb(Shoot, shoot.plan),
        "reload": Verb(reload.Reload, reload.plan),
        "clear_jam": Verb(WeaponOptions, misfire.plan_clear),
        "aim": Verb(aim.AimOptions, aim.plan),
        "overwatch": Verb(OverwatchOptions, readied.plan),
        "harm": Verb(harm.Harm, harm.plan, gm_only=True, any_time=True),
        "spend": Verb(spend.Spend, spend.plan, any_time=True),
        "correct": Verb(reload.Correct, reload.correct, gm_only=True, any_time=True),
    }
    statuses = (
        Status(id="disabled"),
        Status(id="dying", down=True),
        Status(id="dead", down=True),
        Status(id="burning"),
        Status(id="aiming"),
        Status(id="overwatch"),
        Status(id="jammed"),
    )
    #: Facts that come due together expire in this order, so whoever a fire drops rolls no aim.
    facts = (
        Afflicted,
        Smoke,
        Overwatch,
        area_burst.Cone,
        area_burst.Tested,
        grenade.Fuse,
        flame.Burning,
        aim.Aiming,
        aim.Aimed,
        turn.Turn,
        reactions.Reactions,
        Walked,
        magazine.Reloading,
        magazine.HiddenReloading,
        magazine.Rounds,
        jams.Jam,
        wounds.BelowFloor,
    )
    always_taken = ("opportunity", "overwatch", "throw_back")
    materials: ClassVar[Mapping[str, Material]] = {
        "glass": Material(door=Durability(1, 1), wall=Durability(1, 1)),
        "wood": Material(door=Durability(5, 15), wall=Durability(5, 60)),
        "stone": Material(door=Durability(8, 60), wall=Durability(8, 90)),
        "steel": Material(door=Durability(10, 60), wall=Durability(10, 90)),
    }
    modifier_dice = True
    below_zero = ("hp",)
    typical = ({"hp": 30, "bab": 4, "dex": 2}, {"hp": 20, "ac": 13, "reflex": 2, "fortitude": 3})
    token_flags = ("flat_footed",)
    questions = ("opportunity", "throw_back", "dive", "overwatch")

    fighter, settings, weapon, ammo = Creature, TableSettings, Weapon, Ammo

    modes = staticmethod(modes.modes)
    offers = staticmethod(offers.offers)
    own_weapons = staticmethod(weapons.of)
    stat_line = staticmethod(weapons.written)
    weapon_notes = staticmethod(weapon_notes.notes)
    weapon_ready = staticmethod(magazine.is_ready)
    weapon_badge = staticmethod(action_bar.badge)
    attacks_left = staticmethod(action_bar.attacks_left)
    routine = staticmethod(action_bar.routine)
    turn_left = staticmethod(action_bar.turn_left)
    aiming = staticmethod(aim.outlook)
    impairs = staticmethod(odds.impairment)
    walks = staticmethod(walking.walks)
    moved = staticmethod(movement.moved)
    attacked = staticmethod(spend.attacked)
    reassess = staticmethod(wounds.reassess)

    def weapon_state(self, fight: Fight, who: Creature, weapon: Weapon) -> Mapping[str, Scalar]:
        inside = None if weapon.thrown else magazine.shots_left(fight, who, weapon)
        counts = {"rounds": inside, "spare": magazine.spare(fight, who, weapon)}
        jammed = {"jammed": jams.is_jammed(fight, who, weapon.id)}
        return {key: count for key, count in counts.items() if count is not None} | jammed

    def is_explosive(self, weapon: Weapon) -> bool:
        return not (weapon.gun or weapon.melee)  # A flamethrower or a breath burns bystanders too.

    def danger(self, fight: Fight, who: Creature, weapon: Weapon) -> Danger | None:
        if weapon.heals or self.lays_smoke(weapon) or magazine.is_used_up(fight, who, weapon):
            return None
        return Danger(weapon.melee, weapon.radius or 0, reach.of(who, weapon))

    def lays_smoke(self, weapon: Weapon) -> bool:
        return bool(weapon.smoke) and not (weapon.damage or weapon.status)

    def into_melee(self, fight: Fight, who: Creature, weapon: Weapon, target: Creature) -> int:
        with fight.untraced():
            return attack.into_melee(fight, who, target) if weapon.gun else 0

    def threatens(self, fight: Fight, who: Creature) -> float:
        able = threat.threats(fight, who) if reactions.can_react(fight, who) else ()
        return max((one.reach for one in able), default=0)

    def opens_doors(self, who: Creature) -> bool:
        return super().opens_doors(who) and not who.no_doors

    def is_innate(self, weapon: Weapon) -> bool:
        return weapon.power or weapon.natural is not None

    def stock_of(self, weapon: Weapon) -> Literal["self", "ammo"] | None:
        return "self" if weapon.thrown else "ammo" if weapon.ranged else None

    def declared(self, fight: Fight, who: Creature, shots: int) -> Mapping[str, Scalar]:
        """Declares `shots`, which counts the whole turn's attacks, also those already made."""
        return {"shots": min(turn.current(fight, who).attacks + shots, MOST_SHOTS)}

    def wall_sheet(self, hardness: int) -> Mapping[str, Scalar]:
        return {"ac": 3, "dr": hardness, "crit_immune": True}

    def time_for_door(self, fight: Fight, who: Creature) -> Callable[[], None]:
        return partial(turn.record, fight, who, turn.with_action(fight, who, "move"))

    def pace(self, who: Creature) -> float:
        return who.speed

    def changed(self, fight: Fight, who: Creature, hp_before: int | None) -> None:
        jams.follow_status(fight, who, misfire.RULE)
        wounds.changed(fight, who, hp_before)

    def rest(self, fight: Fight, who: Creature) -> None:
        jams.unjam_all(fight, who)
        for weapon in fight.carried(who):
            magazine.fill(fight, who, weapon)
