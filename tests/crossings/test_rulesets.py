"""What the rulesets share comes out alike in each, apart from its numbers."""

import pytest

from tests.crossings.samples import OWN, SHARED
from tests.crossings.table import Table


def course(sample):
    """What a table would tell of the sample, without any number."""
    table = Table(sample)
    outcome, down = table.play_sample().result, sample.ruleset.down_statuses
    return {
        "attacks": [(attack.shooter, attack.style, attack.smoke) for attack in outcome.attacks],
        "timed": table.timed(),
        "live areas": sum(area.live for area in table.areas().values()),
        "guns": {token.id: token.weapons for token in table.scene.tokens},
        "down": [token.id for token in table.scene.tokens if down.intersection(token.statuses)],
    }


@pytest.mark.parametrize("name", SHARED)
def test_a_shared_sample_takes_the_same_course(name):
    first, *others = (course(SHARED[name].named(ruleset, name)) for ruleset in OWN)
    assert others == [first] * len(others)
