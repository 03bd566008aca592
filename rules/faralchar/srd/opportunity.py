"""F13: attacks of opportunity, with any weapon. The caller says what each creature threatens."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules.core import Plan
from rules.core.board.shelter import one_carries
from rules.core.common import interruptions
from rules.core.outcome.results import Refused
from rules.core.text import Text, text
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import cover, reactions


class Threat(NamedTuple):
    """A weapon with which a creature could take an opportunity now."""

    weapon: Weapon
    #: In meters.
    reach: float
    #: Plans one plain attack on a creature, at the full bonus.
    plan: Callable[[Creature], Plan]

    def reaches(self, fight: Fight, holder: Creature, who: Creature) -> bool:
        """Whether `who` is in its reach. Glass stops a blade, though not a bullet."""
        within = fight.board.within(holder, who, self.reach)
        return within and not (self.weapon.melee and fight.board.glass_between(holder, who))


#: Gives a creature's threats, in the order of its sheet.
Threats = Callable[[Fight, Creature], Iterable[Threat]]


def enemies_of(fight: Fight, who: Creature) -> list[Creature]:
    """Lists the armed enemies of `who`. If it is hidden, asking any in view would reveal it."""
    return [
        other
        for other in fight.fighters.values()
        if (other.token.weapons or fight.ruleset.own_weapons(other))
        and not other.left_out
        and not other.allied_with(who)
        and not one_carries(other, who)
        and (other.token.hidden or not who.token.hidden)
    ]


def threat_to(fight: Fight, who: Creature, enemy: Creature, threats: Threats) -> Threat | None:
    """Finds the enemy's first weapon that reaches `who`, unless `who` has cover or is unseen."""
    threat = next((one for one in threats(fight, enemy) if one.reaches(fight, enemy, who)), None)
    if threat is None or not reactions.can_react(fight, enemy):
        return None
    exposed = fight.ruleset.cover_from(fight.board.sight(enemy, who)) == "none"
    return threat if exposed and cover.in_sight(fight, enemy, who) else None


def provoke(
    fight: Fight, who: Creature, threats: Threats, enemies: Sequence[Creature] | None = None
) -> list[Creature]:
    """Offers an attack to each of `enemies` that threatens `who`. Returns those that made one."""
    enemies = enemies_of(fight, who) if enemies is None else enemies
    armed = {enemy: found for enemy in enemies if (found := threat_to(fight, who, enemy, threats))}
    order, attackers = fight.board.nearest_first(armed, who), []
    asked = {enemy: _told("faralchar.ask.opportunity", enemy, armed[enemy], who) for enemy in order}
    for enemy in fight.willing("opportunity", "F13", asked):
        # Copies of one linked actor share a magazine, which the first may have emptied.
        if not fight.is_down(who) and (threat := threat_to(fight, who, enemy, threats)):
            with fight.scope("opportunity", enemy):
                _attack(fight, enemy, threat, who)
            attackers.append(enemy)
    return attackers


def _told(key: str, enemy: Creature, threat: Threat, who: Creature) -> Text:
    return text(key, who=enemy.name, target=who.name, weapon=threat.weapon.label)


def _attack(fight: Fight, enemy: Creature, threat: Threat, who: Creature) -> None:
    fight.result("F13", _told("faralchar.opportunity", enemy, threat, who), "alert")
    try:
        plan = threat.plan(who)
    except Refused as refused:  # The GM has ruled total cover. What provoked it still goes on.
        fight.result(refused.refusal.rule, refused.refusal.text, "miss")
        return
    reactions.spend(fight, enemy)
    plan.run()


def goes_on(fight: Fight, who: Creature, *interrupting: Callable[[], object]) -> bool:
    """Plays the reactions that come before an action. If they stop `who`, the card says so."""
    if interruptions.survives(who, *interrupting):
        return True
    key = "cut_short" if fight.is_down(who) else "stopped_short"
    fight.result("F13", text(f"faralchar.{key}", who=who.name), "miss")
    return False
