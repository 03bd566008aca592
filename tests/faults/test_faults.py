"""Breaks something at a step of every action of a fight. The world must end as if nothing had."""

import random
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from tests.browser.harness.fixtures import BUILT_MODULE
from tests.browser.harness.foundry import Foundry
from tests.faults.comparing import differences
from tests.faults.faults import PROMPT, WRITE, every_fault, second_fault
from tests.faults.looting import LOOTING
from tests.faults.party import Party
from tests.faults.playing import Performance
from tests.faults.stories import STORIES

FIGHTS = STORIES | {"looting": LOOTING}
SECOND_FAULTS = 0.15
#: Foundry's version, and whether a second paired GM stands by.
TABLES = {"v14": (14, False), "v13": (13, False), "two GMs": (14, True)}
#: Each fight's one table. With `--soak`, its runs are shared among all the tables.
USUAL_TABLES = {"faralchar": "v13", "cyberdark": "two GMs", "looting": "v14", "played": "v14"}
CASES = [
    pytest.param(
        name, where, marks=() if USUAL_TABLES.get(name, "v14") == where else pytest.mark.soak
    )
    for name in FIGHTS
    for where in TABLES
]


@contextmanager
def performance(browser, bridge, story, generation, luck, **options):
    with (
        closing(Foundry(browser, generation, BUILT_MODULE)) as foundry,
        Party(foundry, bridge, story.ruleset) as party,
    ):
        yield Performance(party, story, luck, **options)


def deck(played, luck):
    """Every fault that a move can meet, shuffled so that the kinds take turns."""
    faults = list(every_fault(played.steps))
    luck.shuffle(faults)
    dealt = Counter()

    def turn(fault):
        kind = (fault.step if fault.step in (WRITE, PROMPT) else "wire", fault.how)
        dealt[kind] += 1
        return dealt[kind]

    return sorted(faults, key=turn)


def count_faults(runs):
    return sum(fault is not None for run in runs for fault in run)


def plan(calm, wanted, luck):
    """Runs of one fault a move. No fault comes twice before every one has come once."""
    runs, decks = [], []
    while wanted > 0:
        if not any(decks):
            decks = [deck(played, luck) for played in calm]
        run = [faults.pop(0) if faults else None for faults in decks]
        while run[-1] is None:
            run.pop()
        runs.append(run)
        wanted -= count_faults([run])
    return runs


def play_through(table, moves, calm, run, luck):
    for move, expected, fault in zip(moves, calm, run, strict=False):
        faults = [fault] if fault else []
        if fault and luck.random() < SECOND_FAULTS:
            faults.append(second_fault(luck))
        where = f"{move.name}: {', then '.join(map(str, faults))}"
        print(where)
        played = table.play(move, faults)
        assert played.struck[:1] == faults[:1], f"{where}: that step never came"
        assert not [*differences(expected.world, played.world)], where
        assert played.prompts == expected.prompts, where
        yield from played.struck


@pytest.mark.parametrize(("name", "where"), CASES)
def test_a_fight_ends_the_same_whatever_breaks(
    name, where, browser, bridge, pytestconfig, record_property
):
    story, struck = FIGHTS[name], Counter()
    generation, two_gms = TABLES[where]
    share = len(story.moves) / sum(len(fight.moves) for fight in FIGHTS.values())
    wanted = pytestconfig.getoption("faults", 15) * share
    seed = f"{pytestconfig.getoption('fault_seed', 1)}/{name}"
    luck = random.Random(f"{seed}/{where}")
    with performance(browser, bridge, story, generation, luck, two_gms=two_gms) as table:
        calm = [table.play(move) for move in story.moves]
        assert all(played.steps[WRITE] > 1 for played in calm)
        assert any(played.prompts for played in calm)
        made = {f"{w['action']} {w['type']}" for w in table.party.world.server.writes}
        assert made.issuperset(story.writes)
        # Every table of a fight draws the same plan.
        runs = plan(calm, wanted, random.Random(seed))
        assert count_faults(runs) >= wanted
        if pytestconfig.getoption("soak"):
            runs = runs[[*TABLES].index(where) :: len(TABLES)]
        for run in runs:
            table.rewind()
            struck.update(play_through(table, story.moves, calm, run, luck))
    assert struck.total() >= count_faults(runs)
    possible = sum(len([*every_fault(played.steps)]) for played in calm)
    kinds = dict(Counter(fault.how for fault in struck.elements()))
    summary = f"{struck.total()} faults struck, of {possible} different ones: {kinds}"
    record_property("struck", f"{name}, {where}: {summary}")
