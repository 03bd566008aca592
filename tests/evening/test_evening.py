"""A GM and two players do anything in any order, and the table must stay sound."""

from collections import Counter
from contextlib import closing

from tests.evening.checks import Checks
from tests.evening.steps import answer_everything, play_a_step
from tests.evening.table import Evening, WatchedFoundry


def test_a_random_evening(browser, bridge, seed, steps):
    with closing(WatchedFoundry(browser, seed)) as foundry, Evening(foundry, bridge, seed) as table:
        checks = Checks(table)
        try:
            for _ in range(steps):
                play_a_step(table)
                checks.run()
            answer_everything(table)
            checks.run()
        finally:
            print(
                f"{table.ruleset} on {foundry.system}, v{foundry.generation}",
                *table.story,
                sep="\n",
            )
            print(f"Again: pytest tests/evening --seed {seed} --steps {2 * steps} -k seed{seed}")
    kinds = Counter(outcome["kind"] for outcome in checks.landed.values())
    print(f"Landed: {dict(kinds)}")
    assert kinds.total() >= steps / 8, "Too little happened for the checks to mean much"
