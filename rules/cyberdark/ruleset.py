"""Ties CyberDark's rules to the core."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from rules.core.model import Scalar
from rules.core.ruleset import Ruleset, Status
from rules.core.text import Text
from rules.core.verbs import Mode, Offer, Options, Plan, Verb, WeaponOptions
from rules.cyberdark import attacks_per_round, checks, jams, menu, wounds
from rules.cyberdark.attack import Attack, Shoot
from rules.cyberdark.autofire import plan_autofire
from rules.cyberdark.blast import plan_blast
from rules.cyberdark.character import Character
from rules.cyberdark.gear import Ammo, Weapon
from rules.cyberdark.settings import SQUARE, Gunfight, TableSettings
from rules.cyberdark.shot import plan_shot
from rules.cyberdark.suppression import Suppressed, plan_suppression


def plan_attack(fight: Gunfight, who: Character, options: Shoot) -> Plan:
    attack = Attack.declare(fight, who, options)
    if options.mode == "autofire":
        return plan_autofire(attack)
    if options.mode == "suppress":
        return plan_suppression(attack)
    return plan_blast(attack) if attack.weapon.explodes else plan_shot(attack)


class CyberDark(Ruleset[Character, TableSettings, Weapon, Ammo]):
    id = "cyberdark"
    square = SQUARE
    fighter, settings, weapon, ammo = Character, TableSettings, Weapon, Ammo
    verbs = MappingProxyType(
        {
            "shoot": Verb(Shoot, plan_attack),
            "clear_jam": Verb(WeaponOptions, jams.plan_clear),
            "spend": Verb(Options, attacks_per_round.plan_spend),
            "check": Verb(checks.CheckOptions, checks.plan_check, any_time=True),
            "hack_jam": Verb(WeaponOptions, jams.plan_hack, gm_only=True, any_time=True),
            "correct": Verb(jams.Correction, jams.plan_correct, gm_only=True, any_time=True),
        }
    )
    statuses = (Status(id="unconscious", down=True), Status(id="suppressed"), Status(id="jammed"))
    facts = (jams.Jam, attacks_per_round.Round, Suppressed)
    questions = ("chance",)

    def modes(self, fight: Gunfight, who: Character, weapon: Weapon) -> Sequence[Mode]:
        return menu.modes(fight, who, weapon)

    def offers(self, fight: Gunfight, who: Character) -> Sequence[Offer]:
        return list(menu.offers(fight, who))

    def weapon_notes(self, fight: Gunfight, who: Character, weapon: Weapon) -> Sequence[Text]:
        return list(menu.notes(fight, who, weapon))

    def weapon_state(self, fight: Gunfight, who: Character, weapon: Weapon) -> Mapping[str, Scalar]:
        return {"jammed": jams.is_jammed(fight, who, weapon.id)}

    def reassess(self, fight: Gunfight, who: Character) -> None:
        who.set_status("unconscious", who.hp <= 0)

    def changed(self, fight: Gunfight, who: Character, hp_before: int | None) -> None:
        jams.follow_status(fight, who)
        if hp_before is not None:
            wounds.changed_by_hand(fight, who, hp_before)

    def rest(self, fight: Gunfight, who: Character) -> None:
        jams.unjam_all(fight, who)
