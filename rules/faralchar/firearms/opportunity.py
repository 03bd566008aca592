"""F13: attacks of opportunity."""

from collections.abc import Iterable

from rules.core import conditions
from rules.core.outcome.results import Refused
from rules.core.text import text
from rules.faralchar.creature import Creature
from rules.faralchar.firearms import magazine, reactions, single_target
from rules.faralchar.gear import Weapon
from rules.faralchar.options import Shoot
from rules.faralchar.settings import Fight
from rules.faralchar.srd import cover
from rules.faralchar.srd.attack import longest_range, prepare

#: In meters.
THREAT = 3


def ready_gun(fight: Fight, who: Creature) -> Weapon | None:
    """The first loaded firearm or shotgun on its sheet."""
    guns = (weapon for weapon in fight.carried(who) if weapon.gun)
    return next((gun for gun in guns if magazine.loaded(fight, who, gun)), None)


def armed_enemies(fight: Fight, who: Creature) -> list[Creature]:
    """Only a hidden enemy may react to a hidden creature: asking would reveal it."""
    return [
        other
        for other in fight.fighters.values()
        if other.token.weapons
        and not other.left_out
        and not other.allied_with(who)
        and (other.token.hidden or not who.token.hidden)
    ]


def threatens(fight: Fight, enemy: Creature, who: Creature) -> bool:
    """A modern firearm threatens 3 m, but not someone behind a wall's cover or out of sight."""
    if not fight.board.within(enemy, who, THREAT) or not reactions.can_react(fight, enemy):
        return False
    gun = ready_gun(fight, enemy)
    if gun is None or fight.board.distance(enemy, who) > longest_range(gun):
        return False
    return not fight.board.sight(enemy, who).covered and cover.in_sight(fight, enemy, who)


def provoke(fight: Fight, who: Creature, enemies: Iterable[Creature]) -> list[Creature]:
    """Asks the owners of `enemies`, which all threaten `who`. Returns those that fired."""
    armed = [
        (e, gun) for e in fight.board.nearest_first(enemies, who) if (gun := ready_gun(fight, e))
    ]
    questions = [
        fight.question(
            "opportunity",
            "F13",
            text("faralchar.ask.opportunity", who=enemy.name, target=who.name, weapon=gun.label),
            enemy,
        )
        for enemy, gun in armed
    ]
    fired = []
    for (enemy, gun), takes_it in zip(armed, fight.ask(*questions), strict=True):
        # Copies of one linked actor share a magazine, which the first may have emptied.
        if takes_it and not fight.is_down(who) and magazine.loaded(fight, enemy, gun):
            with fight.scope("opportunity", enemy):
                _fire(fight, enemy, gun, who)
            fired.append(enemy)
    return fired


def _fire(fight: Fight, enemy: Creature, gun: Weapon, who: Creature) -> None:
    """One plain shot, at the full bonus."""
    words = text("faralchar.opportunity", who=enemy.name, target=who.name, weapon=gun.label)
    fight.result("F13", words, "alert")
    options = Shoot(weapon=gun.id, target=who.id)
    try:
        plan = single_target.plan(prepare(fight, enemy, gun, options, 1, reaction="opportunity"))
    except Refused as refused:  # The GM has ruled total cover. What provoked it still goes on.
        fight.result(refused.refusal.rule, refused.refusal.text, "miss")
        return
    reactions.spend(fight, enemy)
    magazine.spend(fight, enemy, gun, 1)
    plan.run()


def provoke_all(fight: Fight, who: Creature) -> None:
    """For firing without the feat, or reloading."""
    provoke(fight, who, [e for e in armed_enemies(fight, who) if threatens(fight, e, who)])


def goes_on(fight: Fight, who: Creature, hindered_by: str | None) -> bool:
    """Whether an action survives the shots that came before it.

    `hindered_by` is the condition that `who` had as it began, which the GM will have waived.
    """
    if conditions.hindrance(who) == hindered_by:
        return True
    key = "cut_short" if fight.is_down(who) else "stopped_short"
    fight.result("F13", text(f"faralchar.{key}", who=who.name), "miss")
    return False
