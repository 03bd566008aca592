"""The `shoot` verb: what every attack costs, and which family of rules takes it from there."""

from collections.abc import Callable
from functools import partial

from rules.core import Plan, reject
from rules.core.text import Text, text
from rules.faralchar.firearms import (
    area_burst,
    burst,
    flame,
    grenade,
    magazine,
    readied,
    rocket,
    shotgun,
    single_target,
)
from rules.faralchar.firearms.threat import threats
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import blows, melee, opportunity, powers, sustained, turn, wounds
from rules.faralchar.srd.attack import PlannedAttack, prepare

_MODE_RULES = {"burst": "F9", "area": "F10", "both_barrels": "F16", "square": "F23"}


def plan(fight: Fight, who: Creature, options: Shoot) -> Plan:
    wounds.require_able(fight, who)
    weapon = fight.weapon(who, options.weapon)
    fight.title = _title(who, weapon, options)
    bullets, family = _bullets(fight, who, weapon, options), _family(weapon, options)
    spent, penalty = _time(fight, who, weapon, options)
    if weapon.power:
        attack = family(powers.prepare(fight, who, weapon, options))
    else:
        attack = family(prepare(fight, who, weapon, options, bullets, penalty))

    def provoke() -> None:
        """F13: provokes, unless the shooter has the feat. A blow or a power never does."""
        if weapon.ranged and not who.proficient:
            opportunity.provoke(fight, who, threats)

    def run() -> None:
        if opportunity.goes_on(fight, who, lambda: readied.trigger(fight, who), provoke):
            turn.record(fight, who, spent)
            sustained.end_on_attack(fight, who)
            magazine.spend(fight, who, weapon, bullets)
            attack.run()

    return Plan(run, attack.odds, attack.area, attack.targets)


def _time(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> tuple[turn.Turn, int]:
    """Gives the turn with this attack in it, and the penalty for its place there."""
    if options.mode == "area":
        return turn.full_round_without_reactions(fight, who), 0
    if weapon.power:
        return turn.with_action(fight, who, "standard"), 0
    return (blows.with_blow if weapon.melee else turn.with_shot)(fight, who, weapon, options)


def _title(who: Creature, weapon: Weapon, options: Shoot) -> Text:
    plain = "throw" if weapon.thrown else "single" if weapon.ranged else weapon.kind
    way = plain if options.mode in ("single", "square") else options.mode
    return text(f"faralchar.title.{way}", who=who.name, weapon=weapon.label)


def _bullets(fight: Fight, who: Creature, weapon: Weapon, options: Shoot) -> int:
    mode = options.mode
    if mode != "single" and not (weapon.explosive if mode == "square" else weapon.gun):
        way = text(f"faralchar.mode.{mode}")
        why = text("faralchar.refuse.mode", weapon=weapon.label, mode=way)
        fight.forbid(_MODE_RULES[mode], why)
    if mode == "burst":
        return burst.bullets_fired(fight, who, weapon)
    if mode == "area":
        return area_burst.bullets_fired(fight, who, weapon, options)
    if mode == "both_barrels":
        return shotgun.shells_fired(fight, who, weapon)
    magazine.require(fight, who, weapon, 1, "F11")
    return 0 if weapon.melee else 1


def _family(weapon: Weapon, options: Shoot) -> Callable[[PlannedAttack], Plan]:
    """Picks the rules that plan this attack. An option that they would ignore is an error."""
    if options.mode == "area":
        reject(options, "shots", "rapid_shot", "opening", "no_sight")
        return area_burst.plan
    reject(options, "rounds", "length")
    if weapon.melee:
        reject(options, "ammo", "rapid_shot", "height", "opening", "no_sight")
        return partial(melee.plan, threats)
    if weapon.power:
        reject(options, "ammo", "shots", "rapid_shot", "opening", "no_sight", "concealment")
        reject(options, *(() if weapon.radius or weapon.cone else ["height"]))
        return powers.plan
    if weapon.gun:
        reject(options, "height", "opening", "no_sight")
        return single_target.plan
    if weapon.kind == "flamethrower":
        reject(options, "opening", "no_sight")
        return flame.plan
    if (
        weapon.kind == "rocket"
        and options.mode == "single"
        and (options.target or options.targets or options.wall)
    ):
        reject(options, "height")
        return rocket.plan
    reject(options, "concealment")
    return grenade.plan
