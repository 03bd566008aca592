"""Snowballs: a game that uses what Slingshots does not, by the names that the manual promises.

N1  A d6 of 4 or more hits, for the weapon's dice. A run-up adds to the roll.
N2  A throw empties the hand, until another snowball is packed.
N3  Whoever is hit is chilled until its next turn ends, and throws at -1.
N4  A throw may be held ready, and the GM may deal other harm.
"""

from functools import partial
from types import MappingProxyType

from pydantic import Field

from rules.core.armory import Gear
from rules.core.common import other_harm, overwatch
from rules.core.common.interruptions import squares_of, survives, walk
from rules.core.dice import Notation, Pool
from rules.core.facts import Fact, Timed
from rules.core.fighter import Fighter
from rules.core.model import Model
from rules.core.outcome.fields import fields_of
from rules.core.ruleset import Ruleset, Status
from rules.core.text import text
from rules.core.verbs import Mode, Offer, Plan, ShotOptions, Verb, WeaponOptions


class Snowball(Gear):
    damage: Notation


class Throw(ShotOptions):
    run_up: int = Field(default=0, ge=0, le=2)


class Harm(other_harm.HarmOptions):
    amount: int = Field(default=1, ge=1, le=100)


class Empty(Fact):
    kind = "empty"
    on_actor = True


class Chilled(Timed):
    kind = "chilled"
    status = "chilled"
    wording = text("snowballs.status.chilled")


def hurt(fight, victim, amount):
    fight.victim(victim).damage = amount
    victim.hp -= amount
    fight.ruleset.reassess(fight, victim)


def plain_throw(fight, who, options):
    ball, target = fight.weapon(who, options.weapon), fight.fighter(options.target or "")
    fight.title = text("snowballs.title", who=who.name)
    fight.require(not fight.memory.recall(Empty, who, ball.id), "N2", text("snowballs.empty"))
    bonus = fight.modifier("N1", text("snowballs.option.run_up"), options.run_up)
    bonus += fight.modifier("N3", Chilled.wording, -1 if fight.memory.recall(Chilled, who) else 0)
    bonus += fight.extra_modifiers(who, "attack", options.modifiers, ball, options)

    def run():
        fight.memory.remember(Empty(), who, ball.id)
        with fight.attack(who, ball, "single", "shot") as report:
            if fight.roll("throw", "N1", ball.label, 1, 6, bonus=bonus).total < 4:
                report.result = fight.victim(target).result = "miss"
                return
            dice = Pool.parse(ball.damage)
            roll = fight.roll("damage", "N1", dice.text, dice.count, dice.sides, bonus=dice.bonus)
            hurt(fight, target, roll.total)
            fight.memory.remember(Chilled(due=fight.deadline(target, "end")), target)

    return Plan(run, targets=[target])


def offer_readied_throws(fight, who):
    def readied(watcher, fact, target):
        return plain_throw(fight, watcher, Throw(weapon=fact.weapon, target=target.id))

    overwatch.trigger(fight, who, readied)


def plan_throw(fight, who, options):
    throw = plain_throw(fight, who, options)

    def run():
        if survives(who, partial(offer_readied_throws, fight, who)):
            throw.run()

    return Plan(run, targets=throw.targets)


def plan_pack(fight, who, options):
    return Plan(lambda: fight.memory.forget(Empty, who, options.weapon))


def plan_overwatch(fight, who, options):
    return overwatch.plan(fight, who, fight.weapon(who, options.weapon), options)


def plan_harm(fight, who, options):
    def deal(victims):
        for victim in victims:
            hurt(fight, victim, -options.amount if options.heal else options.amount)

    return other_harm.plan(fight, who, options, deal)


class Snowballs(Ruleset):
    id = "snowballs"
    square = 1
    fighter, settings, weapon, ammo = Fighter, Model, Snowball, Gear
    verbs = MappingProxyType(
        {
            "shoot": Verb(Throw, plan_throw),
            "pack": Verb(WeaponOptions, plan_pack),
            "overwatch": Verb(overwatch.OverwatchOptions, plan_overwatch),
            "harm": Verb(Harm, plan_harm, gm_only=True, any_time=True),
        }
    )
    statuses = (Status(id="unconscious", down=True), Status(id="chilled"), Status(id="overwatch"))
    facts = (Empty, Chilled, overwatch.Overwatch)
    questions = always_taken = ("overwatch",)

    def modes(self, fight, who, weapon):
        fields = fields_of(Throw, "snowballs.option", "run_up")
        return [Mode(id="single", label=text("snowballs.throw"), aims="token", fields=fields)]

    def offers(self, fight, who):
        for ball in fight.carried(who):
            if self.weapon_ready(fight, who, ball):
                yield from overwatch.offers(ball)
            else:
                this = {"weapon": ball.id}
                yield Offer(label=text("snowballs.pack"), do="pack", options=this, quick=True)
        amount = fields_of(Harm, "snowballs.option", "amount")
        yield Offer(label=text("snowballs.harm"), do="harm", fields=amount, gm_only=True)

    def weapon_ready(self, fight, who, weapon):
        return not fight.memory.recall(Empty, who, weapon.id)

    def moved(self, fight, who, path):
        squares = squares_of(fight, path, len(overwatch.watchers(fight, who)))
        walk(who, squares, lambda _: offer_readied_throws(fight, who))

    def reassess(self, fight, who):
        who.set_status("unconscious", who.hp <= 0)


RULESET = Snowballs()
