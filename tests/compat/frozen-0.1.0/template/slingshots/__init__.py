"""Slingshots: the smallest game that uses a sheet, an armory, a setting, a status and odds.

S1  A target must be within the weapon's reach.
S2  A d6 plus Knack hits when it makes the table's `needed`.
S3  A hit takes the weapon's sting in hit points. At 0 the target has gone home.
"""

from fractions import Fraction
from types import MappingProxyType

from pydantic import Field

from rules.core.armory import Gear
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Model
from rules.core.odds import Odds
from rules.core.ruleset import Ruleset, Status
from rules.core.sheet import Number
from rules.core.text import text
from rules.core.verbs import Mode, Plan, ShotOptions, Verb


class Kid(Fighter):
    knack = Number()


class HouseRules(Model):
    needed: int = Field(default=5, ge=1, le=20)


class Sling(Gear):
    reach: float = Field(gt=0, le=1000)
    sting: int = Field(ge=1, le=100)


Scuffle = Fight[Kid, HouseRules, Sling, Gear]


def plan_shot(fight: Scuffle, kid: Kid, options: ShotOptions) -> Plan:
    sling, target = fight.weapon(kid, options.weapon), fight.fighter(options.target or "")
    fight.title = text("slingshots.title", who=kid.name, target=target.name)
    fight.require(not fight.is_down(kid), "S3", text("slingshots.gone_home", who=kid.name))
    fight.require(fight.board.distance(kid, target) <= sling.reach, "S1", text("slingshots.far"))
    bonus = fight.modifier("S2", text("slingshots.sheet.knack"), kid.knack, secret=kid)
    bonus += fight.extra_modifiers(kid, "attack", options.modifiers)

    def hits(face: int) -> bool:
        return face + bonus >= fight.settings.needed

    def run() -> None:
        roll = fight.roll("shot", "S2", sling.label, 1, 6, bonus=bonus, bonus_secret=kid)
        if not fight.gm.flag("hit", text("slingshots.lever.hit"), hits(roll.kept)):
            fight.result("S2", text("slingshots.miss"), "miss")
            return
        target.hp -= min(sling.sting, max(target.hp, 0))
        fight.result("S3", text("slingshots.stung", who=target.name, sting=sling.sting), "hit")
        fight.ruleset.reassess(fight, target)

    def odds() -> Odds:
        hit = Fraction(sum(map(hits, range(1, 7))), 6)
        drop = hit * (0 < target.hp <= sling.sting)
        return Odds.of(hit=hit, damage={0: 1 - hit, sling.sting: hit}, drop=drop, check=hit)

    return Plan(run, odds, targets=[target])


class Slingshots(Ruleset[Kid, HouseRules, Sling, Gear]):
    id = "slingshots"
    square = 1
    fighter, settings, weapon, ammo = Kid, HouseRules, Sling, Gear
    verbs = MappingProxyType({"shoot": Verb(ShotOptions, plan_shot)})
    statuses = (Status(id="gone_home", down=True),)

    def modes(self, fight: Scuffle, who: Kid, weapon: Sling) -> list[Mode]:
        return [Mode(id="single", label=text("slingshots.mode.single"), aims="token")]

    def reassess(self, fight: Scuffle, who: Kid) -> None:
        who.set_status("gone_home", who.hp <= 0)


RULESET = Slingshots()
