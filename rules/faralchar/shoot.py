"""The `shoot` verb: what every attack costs, and which family of rules takes it from there."""

from collections.abc import Callable

from rules.core import conditions
from rules.core.text import Text, text
from rules.core.verbs import Plan
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import (
    aim,
    area_burst,
    burst,
    flame,
    grenade,
    magazine,
    opportunity,
    readied,
    rocket,
    shotgun,
    single_target,
)
from rules.faralchar.gear import Weapon
from rules.faralchar.options import Shoot
from rules.faralchar.settings import Fight
from rules.faralchar.srd import turn, wounds
from rules.faralchar.srd.attack import PlannedAttack, prepare

_MODE_RULES = {"burst": "F9", "area": "F10", "both_barrels": "F16", "square": "F23"}


def plan(fight: Fight, who: Creature, options: Shoot) -> Plan:
    wounds.require_able(fight, who)
    weapon = fight.weapon(who, options.weapon)
    if fight.explained:
        fight.title = _title(who, weapon, options)
    bullets = _bullets(fight, who, weapon, options)
    if options.mode == "area":
        firing = turn.Firing(turn.full_round_without_reactions(fight, who))
    else:
        firing = turn.with_shot(fight, who, weapon, options)
    attack = _family(weapon, options)(prepare(fight, who, weapon, options, bullets, firing.penalty))

    def run() -> None:
        hindrance = conditions.hindrance(who)
        readied.trigger(fight, who)
        # F13: firing provokes nothing if the shooter has the feat.
        if not who.proficient and conditions.hindrance(who) == hindrance:
            opportunity.provoke_all(fight, who)
        if opportunity.goes_on(fight, who, hindrance):
            turn.record(fight, who, firing.turn)
            aim.lose(fight, who)
            magazine.spend(fight, who, weapon, bullets)
            attack.run()

    return Plan(run, attack.odds, attack.area, attack.targets)


def _title(who: Creature, weapon: Weapon, options: Shoot) -> Text:
    plain = "throw" if weapon.thrown else "single"
    way = plain if options.mode in ("single", "square") else options.mode
    return text(f"faralchar.title.{way}", who=who.name, weapon=weapon.label)


def _bullets(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> int:
    mode = options.mode
    if mode != "single" and not (weapon.explosive if mode == "square" else weapon.gun):
        way = text(f"faralchar.mode.{mode}")
        fight.forbid(
            _MODE_RULES[mode], text("faralchar.refuse.mode", weapon=weapon.label, mode=way)
        )
    if mode == "burst":
        return burst.bullets_fired(fight, who, weapon)
    if mode == "area":
        return area_burst.bullets_fired(fight, who, weapon, options)
    if mode == "both_barrels":
        return shotgun.shells_fired(fight, who, weapon)
    magazine.require(fight, who, weapon, 1, "F11")
    return 1


def _family(weapon: Weapon, options: Shoot) -> Callable[[PlannedAttack], Plan]:
    if weapon.gun:
        return area_burst.plan if options.mode == "area" else single_target.plan
    if weapon.kind == "flamethrower":
        return flame.plan
    has_main_target = options.mode == "single" and (options.target or options.targets)
    return rocket.plan if weapon.kind == "rocket" and has_main_target else grenade.plan
