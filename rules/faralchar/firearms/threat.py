"""F13: a modern firearm threatens 3 m. A blade threatens its reach (M2)."""

from collections.abc import Iterator
from functools import partial

from rules.core import Plan
from rules.faralchar.firearms import magazine, single_target
from rules.faralchar.settings import Creature, Fight, Shoot, Weapon
from rules.faralchar.srd import melee, ranges
from rules.faralchar.srd.attack import prepare
from rules.faralchar.srd.opportunity import Threat

#: In meters.
THREAT = 3


def threats(fight: Fight, who: Creature) -> Iterator[Threat]:
    """Lists each melee weapon, and each firearm or shotgun that can fire, of `who`."""
    for weapon in fight.carried(who):
        if weapon.melee:
            yield melee.threat(fight, who, weapon, threats)
        elif weapon.gun and magazine.is_ready(fight, who, weapon):
            shot = partial(plain_shot, fight, who, weapon, "opportunity")
            yield Threat(weapon, min(THREAT, ranges.longest(weapon)), shot)


def plain_shot(fight: Fight, who: Creature, gun: Weapon, reaction: str, target: Creature) -> Plan:
    """Plans one bullet at the full bonus, fired in another creature's turn."""
    options = Shoot(weapon=gun.id, target=target.id)
    shot = single_target.plan(prepare(fight, who, gun, options, 1, reaction=reaction))
    return shot.after(lambda: magazine.spend(fight, who, gun, 1))
