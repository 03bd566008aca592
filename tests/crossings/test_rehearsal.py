"""A rehearsal begins where a sample ends: every step that it takes is legal at a table."""

from tests.crossings.samples import every
from tests.crossings.table import Table
from tests.rules.engine.rehearsal.test_as_at_a_table import check


@every()
def test_a_rehearsal_is_legal_at_a_table(sample):
    table = Table(sample)
    table.play_sample()
    check(table.scene, table.settings, 1, rounds=1, tactics="stand")
