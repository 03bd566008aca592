"""A toy ruleset that touches every part of the core, and builders for its snapshots."""

from typing import Annotated

from rules import Action, Armory, Rulings, Settings, Snapshot
from rules.core.armory import Gear
from rules.core.facts import Fact, Timed
from rules.core.fight import Fight
from rules.core.fighter import Fighter
from rules.core.model import Model
from rules.core.outcome.fields import GmOnly
from rules.core.ruleset import Ruleset, Status
from rules.core.sheet import Number
from rules.core.text import literal
from rules.core.verbs import Mode, Options, Plan, ShotOptions, Verb


class Archer(Fighter):
    guard = Number()


class Fired(Fact):
    kind, on_actor = "fired", True
    arrows: int


class Poison(Timed):
    kind, status, repeats = "poison", "poisoned", True

    def label(self):
        return literal("poison")

    def expire(self, fight, holder, name):
        wound(fight, holder, fight.roll("poison", "P1", literal("poison"), 1, 6).total)
        fight.memory.remember(Poison(due=fight.deadline(holder, "start")), holder)


class Smoke(Timed):
    kind = "smoke"

    def label(self):
        return literal("smoke")


class Shot(ShotOptions):
    poisoned: bool = False
    sure: Annotated[bool, GmOnly] = False


def wound(fight, who, amount):
    who.hp -= amount
    fight.ruleset.reassess(fight, who)


def shoot(fight, who, shot):
    fight.weapon(who, shot.weapon)
    target = fight.fighter(shot.target)
    fight.require(not fight.is_down(who), "P2", literal("down"))
    fight.require(fight.board.distance(who, target) <= 20, "P3", literal("too far"))
    bonus = fight.extra_modifiers(who, "attack", shot.modifiers)

    def run():
        fired = fight.memory.recall(Fired, who)
        fight.memory.remember(Fired(arrows=fired.arrows + 1 if fired else 1), who)
        attack = fight.roll("attack", "P4", literal("attack"), 1, 20, bonus=bonus)
        if fight.gm.flag("hit", literal("hit"), shot.sure or attack.total >= target.guard):
            with fight.scope("victim", target):
                wound(fight, target, fight.roll("damage", "P5", literal("damage"), 1, 100).total)
            if shot.poisoned:
                fight.memory.remember(Poison(due=fight.deadline(target, "start")), target)

    return Plan(run, targets=[target])


def smoke(fight, who, options):
    def run():
        area = fight.memory.place_area(fight.board.circle(who.center, 3))
        fight.memory.remember(Smoke(due=fight.deadline(who, "start"), area=area), who)

    return Plan(run)


def dare(fight, who, options):
    def run():
        (dared,) = fight.ask(fight.question("dare", "P6", literal("dare?"), who))
        if dared:
            who.move_to((9, 9))

    return Plan(run)


class Toy(Ruleset):
    id, square = "toy", 1
    fighter, settings, weapon, ammo = Archer, Model, Gear, Gear
    armory, words = Armory(weapons={"bow": {}}), {"en": {}}
    statuses = (Status(id="out", down=True), Status(id="poisoned"))
    facts = (Fired, Poison, Smoke)
    verbs = {  # noqa: RUF012
        "shoot": Verb(Shot, shoot),
        "smoke": Verb(Options, smoke),
        "dare": Verb(Options, dare),
    }

    def modes(self, fight, who, weapon):
        return [Mode(id="plain", label=literal("plain"), aims="token")]

    def reassess(self, fight, who):
        who.set_status("out", who.hp <= 0)


TOY, SETTINGS = Toy(), Settings(ruleset="toy")


class Loaded:
    """Every die of one size shows the same face."""

    def __init__(self, d20=15, d100=10, d6=3):
        self.by_sides = {20: d20, 100: d100, 6: d6}

    def faces(self, label, sides, count):
        return [self.by_sides[sides]] * count


def token(name, x=0, y=0, **keys):
    sheet = {"hp": 30, "guard": 10}
    return {"id": name, "x": x, "y": y, "sheet": sheet, "weapons": ["bow"]} | keys


def scene(*tokens, walls=(), grid=None, **keys):
    segments = [wall if len(wall) >= 5 else (*wall, "solid") for wall in walls]
    return Snapshot(
        grid={"distance": 1} | (grid or {}),
        tokens=tokens or (token("a"), token("b", 5)),
        walls={"segments": segments},
        **keys,
    )


def fight_on(snapshot, **calls):
    action = Action(id="x", do="turn")
    return Fight(TOY, snapshot, action, SETTINGS, Loaded(), Rulings(calls=calls))


def shot(id="shot", by="a", from_player=False, **options):
    options = {"weapon": "bow", "target": "b"} | options
    return Action(id=id, do="shoot", by=by, options=options, from_player=from_player)


def find(snapshot, name):
    return next(token for token in snapshot.tokens if token.id == name)


def edited(snapshot, name, **changes):
    if "hp" in changes:
        changes["sheet"] = find(snapshot, name).sheet | {"hp": changes.pop("hp")}
    tokens = [t.model_copy(update=changes) if t.id == name else t for t in snapshot.tokens]
    return snapshot.model_copy(update={"tokens": tuple(tokens)})
