"""F13: a modern firearm threatens 3 m."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.core.verbs import Plan
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import magazine, single_target
from rules.faralchar.gear import Weapon
from rules.faralchar.options import Shoot
from rules.faralchar.settings import Fight
from rules.faralchar.srd.attack import longest_range, prepare
from rules.faralchar.srd.opportunity import Threat

#: In meters.
THREAT = 3


def threats(fight: Fight, who: Creature) -> Iterator[Threat]:
    """Each loaded firearm or shotgun of `who`."""
    for gun in fight.carried(who):
        if gun.gun and magazine.loaded(fight, who, gun):
            shot = partial(plain_shot, fight, who, gun, "opportunity")
            yield Threat(gun, min(THREAT, longest_range(gun)), shot)


def plain_shot(fight: Fight, who: Creature, gun: Weapon, reaction: str, target: Creature) -> Plan:
    """Plans one bullet at the full bonus, fired in another creature's turn."""
    options = Shoot(weapon=gun.id, target=target.id)
    shot = single_target.plan(prepare(fight, who, gun, options, 1, reaction=reaction))

    def run() -> None:
        magazine.spend(fight, who, gun, 1)
        shot.run()

    return replace(shot, run=run)
