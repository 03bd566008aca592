"""Plays an action in every way that its dice can fall, to hold exact odds against."""

from collections import Counter
from fractions import Fraction

from rules import Action, resolve


class Branch:
    """Dice that follow `fixed`. At a new roll they take one fall, and queue the others."""

    def __init__(self, falls, fixed, chance, queue):
        self.falls, self.fixed, self.chance, self.queue = falls, fixed, chance, queue

    def faces(self, label, sides, count):
        if label not in self.fixed:
            (first, chance), *others = self.falls(count, sides)
            self.queue += [(self.fixed | {label: f}, self.chance * p) for f, p in others]
            self.fixed, self.chance = self.fixed | {label: first}, self.chance * chance
        return self.fixed[label]


def assert_exact_odds(played, mode, falls, **options):
    """Compares the odds of `a` against `b` with the rolls. `falls` lists the ways to roll."""
    modes = played.preview(target="b", **options).modes
    planned = next(entry.prospect for entry in modes if entry.mode.id == mode)
    action = Action(id="1", do="shoot", by="a", options=planned.options)
    queue, losses, drop, jam = [({}, Fraction(1))], Counter(), Fraction(0), Fraction(0)
    while queue:
        dice = Branch(falls, *queue.pop(), queue)
        outcome = resolve(played.snapshot, action, played.settings, dice, levers=False)
        rows = [row for attack in outcome.attacks for row in attack.victims if row.token == "b"]
        losses[sum(sum(row.lost.values()) for row in rows)] += dice.chance
        drop += dice.chance * any(row.dropped for row in rows)
        jam += dice.chance * any(attack.result == "jam" for attack in outcome.attacks)
    assert dict(planned.odds.damage) == {amount: float(p) for amount, p in losses.items()}
    assert (planned.odds.drop, planned.odds.jam) == (float(drop), float(jam))
    return planned.odds
