"""A big token, hexes, no grid or another level: an attack's odds agree with its rolls."""

import random
from functools import cache

import pytest

from rules import Questions, Refusal, Rulings, preview, resolve
from tests.crossings.samples import SAMPLES, every
from tests.crossings.table import Table

MAPS = {
    "big": {"victim": {"span": 2}, "bystander": {"at": [8, 0]}},
    "hexes": {"grid": {"kind": "hex_rows"}},
    "gridless": {"grid": {"kind": "gridless"}},
    "above": {"doer": {"elevation": 1.5, "level": "roof"}},
}
#: About half of the shots hit, so that a wrong modifier shows.
MIDDLING = {"cyberdark": {"firearms": 7, "melee": 7}, "faralchar": {"attack_bonus": -3}}
TRIALS = 20


@cache
def _order(label, index):
    return random.Random(f"{label}/{index}").sample(range(TRIALS), TRIALS)


class EvenDice:
    """Over all trials, each die shows its faces evenly, so that few trials come near the odds."""

    def __init__(self, trial):
        self._trial = trial

    def faces(self, label, sides, count):
        shares = ((_order(label, index)[self._trial] + 0.5) / TRIALS for index in range(count))
        return [int(share * sides) + 1 for share in shares]


def prospect_of(table, action):
    """The preview of the very mode that the action uses."""
    modes = preview(table.scene, action, table.settings).modes
    fitting = (each for each in modes if each.mode.options.items() <= action.options.items())
    return max(fitting, key=lambda each: len(each.mode.options)).prospect


def unanswered(table, action, dice):
    """Resolves it with the default answers, as the odds assume."""
    rulings = Rulings()
    while isinstance(
        result := resolve(table.scene, action, table.settings, dice, rulings, levers=False),
        Questions,
    ):
        rulings = Rulings(answers=rulings.answers | {q.key: q.default for q in result.questions})
    return result


@every([s for s in SAMPLES if s.step.do == "shoot" and s.changes.keys() <= {"victim"}])
@pytest.mark.parametrize("ground", MAPS)
def test_the_odds_agree_with_the_rolls(sample, ground):
    changes = MAPS[ground] | {"doer": MAPS[ground].get("doer", {}) | MIDDLING[sample.ruleset.id]}
    table = Table(sample, **changes)
    action = table.set_up()
    prospect = prospect_of(table, action)
    results = [unanswered(table, action, EvenDice(trial)) for trial in range(TRIALS)]
    assert isinstance(results[0], Refusal) == bool(prospect.refusal)
    if prospect.refusal or prospect.odds is None or prospect.odds.mean is None:
        return
    rows = [
        victim
        for result in results
        for attack in result.attacks
        for victim in attack.victims
        if victim.token == prospect.targets[0] and attack.shooter == action.by
    ]
    mean = sum(row.damage for row in rows) / TRIALS
    assert mean == pytest.approx(prospect.odds.mean, rel=0.25, abs=0.4)
