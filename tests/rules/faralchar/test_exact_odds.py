"""Whole distributions: every way that the dice can fall, played through `resolve`."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules import Action, Rulings, resolve
from tests.rules.faralchar.table import LOW_WALL, WEAPONS, game, walls

#: A d100 is only ever compared with 10, 20 or 50, so each stretch is played once, at its top.
D100 = [([10], 10), ([20], 10), ([50], 30), ([100], 50)]


def falls(count, sides):
    """One set of faces for each total, and its chance."""
    if sides == 100:
        return [(faces, Fraction(ways, 100)) for faces, ways in D100]
    return [
        ([total // count + (n < total % count) for n in range(count)], Fraction(ways, sides**count))
        for total, ways in (count @ icepool.d(sides)).items()
    ]


class Branch:
    """Dice that follow `fixed`. At a new roll they take one fall, and queue the others."""

    def __init__(self, fixed, chance, queue):
        self.fixed, self.chance, self.queue = fixed, chance, queue

    def faces(self, label, sides, count):
        if label not in self.fixed:
            (first, chance), *others = falls(count, sides)
            self.queue += [(self.fixed | {label: f}, self.chance * p) for f, p in others]
            self.fixed, self.chance = self.fixed | {label: first}, self.chance * chance
        return self.fixed[label]


def played_out(played, options):
    """The chance of each loss of `b`, and that it drops."""
    action = Action(id="1", do="shoot", by="a", options=options)
    queue, losses, drop = [({}, Fraction(1))], Counter(), Fraction(0)
    while queue:
        dice = Branch(*queue.pop(), queue)
        outcome = resolve(played.snapshot, action, played.settings, dice, Rulings())
        rows = [row for attack in outcome.attacks for row in attack.victims if row.token == "b"]
        losses[sum(sum(row.lost.values()) for row in rows)] += dice.chance
        drop += dice.chance * any(row.dropped for row in rows)
    return losses, drop


def small(weapon, damage="1d2", **changes):
    return {"weapons": WEAPONS | {weapon: WEAPONS[weapon] | {"damage": damage, **changes}}}


#: Only a natural 18 or better hits, which keeps the margin dice few.
HARD = {"ac": 29}
#: No scatter reaches the shooter, whose saves would multiply the cases.
FAR = {"at": [8, 0]}
PIERCING = {"extra_dice": "1d2", "dr_ignored": 1}
CURSE = {"modifiers": [{"label": "Curse", "value": -1, "applies": "damage"}]}


def own(kind, **keys):
    """Makes `gun` a weapon of another kind."""
    return "gun", "single", {"weapons": WEAPONS | {"gun": {"kind": kind, **keys}}}


SITUATIONS = {
    "blow": (
        own("melee", damage="1d3", threat=18, crit=3, reach=6, **PIERCING),
        {"ac": 19, "hp": 4, "dr": 2},
        CURSE | {"concealment": "partial"},
    ),
    "flaming stat line": (
        own("melee", damage="1d3+1", to_hit=2, reach=6, fire=True),
        {"hp": 2, "fire_resistance": 1, "dr": 9},
        {},
    ),
    "fireball": (
        own("power", damage="2d3", range=9, radius=1.5, save_dc=12, fire=True),
        {"hp": 2, "fire_resistance": 1, "statuses": ["shaken"]},
        {"cover": "cover"},
    ),
    "breath": (
        own("power", damage="2d3", cone=9, save_dc=12),
        {"hp": 2, "dr": 9, "evasion": True},
        {},
    ),
    "spell": (own("power", damage="1d2+48", range=9), {"statuses": ["sickened"]}, {}),
    "resisted flame": (
        ("flamer", "single", small("flamer", "1d4")),
        {"ac": 30, "hp": 2, "fire_resistance": 2},
        {},
    ),
    "resisted fiery bullet": (
        ("gun", "single", small("gun", fire=True, crit=1)),
        {"ac": 28, "hp": 2, "fire_resistance": 2},
        {},
    ),
    "DR and temporary hit points": (
        ("gun", "single", small("gun", "1d3", threat=19, crit=3)),
        HARD | {"hp": 2, "temp_hp": 2, "dr": 2},
        CURSE,
    ),
    "concealment and extra dice": (
        ("gun", "single", small("gun", **PIERCING)),
        HARD | {"hp": 3, "dr": 2},
        {"concealment": "partial"},
    ),
    "massive damage": (
        ("gun", "single", small("gun", "1d2+48", crit=1)),
        HARD | {"fortitude": 3},
        {},
    ),
    "burst": (("auto", "burst", small("auto", crit=1)), {"ac": 25, "hp": 9, "dr": 1}, {}),
    "both barrels": (("twin", "both_barrels", small("twin", "1d3")), HARD | {"dr": 1, "hp": 5}, {}),
    "cone": (
        ("auto", "area", small("auto", **PIERCING) | walls(LOW_WALL)),
        {"ac": 21, "hp": 1, "dr": 2, "evasion": True},
        {},
    ),
    "flame": (("flamer", "single", small("flamer")), {"ac": 30, "hp": 4, "dr": 5}, {}),
    "grenade": (
        ("thumper", "single", small("thumper", "1d2+2", increment=30)),
        FAR | {"hp": 1, "dr": 1},
        {},
    ),
    "rocket": (
        ("rocket", "single", small("rocket")),
        HARD | FAR | {"hp": 8, "dr": 3, "improved_evasion": True},
        {},
    ),
}


@pytest.mark.parametrize("name", SITUATIONS)
def test_the_odds_are_what_the_dice_do(name):
    (weapon, mode, top), sheet, options = SITUATIONS[name]
    played = game(top=top, b=sheet)
    modes = played.preview(weapon=weapon, target="b", **options).modes
    planned = next(entry.prospect for entry in modes if entry.mode.id == mode)
    losses, drop = played_out(played, planned.options)
    assert dict(planned.odds.damage) == {amount: float(p) for amount, p in losses.items()}
    assert planned.odds.drop == float(drop) > 0


def test_a_cures_odds_stop_at_the_maximum():
    top = own("power", damage="1d4+1", range=9, heals=True)[2]
    played = game(top=top, b={"hp": 16, "ceilings": {"hp": 20}})
    [cure] = played.preview(weapon="gun", target="b").modes
    assert cure.prospect.odds.healing == ((2, 0.25), (3, 0.25), (4, 0.5))
