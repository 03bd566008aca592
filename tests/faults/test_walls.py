"""Strikes at the very write that breaks a door, or that puts it back."""

import random

import pytest

from tests.faults.faults import WRITE, every_fault
from tests.faults.stories import Move, Story, fire, on_card
from tests.faults.test_faults import performance, play_through


def guardroom(party):
    party.fighter("Vera", (2, 2), "grenade", owner=party.ana)
    party.fighter("Sentry", (8, 3), hp=30)
    wood = {"sidearm": {"version": 1, "material": "wood"}}
    party.door = party.scene.wall((9, 2), (9, 3), "door", ds=2, flags=wood)


BLAST = {"d12": 3, "d6": 6}
BREACH = Story(
    "cyberdark",
    guardroom,
    (
        Move("a breach", fire("Vera", weapon="grenade", at=(8, 2)), "player", BLAST),
        Move("its undo", on_card("undo"), "gm"),
        Move("another breach", fire("Vera", weapon="grenade", at=(8, 2)), "player", BLAST),
    ),
)
#: For each move, how the usual run breaks its wall's write, and whether that write lands.
USUAL = (("reload", True), ("fail", False), ("kill", False))


@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_a_door_breaks_once_and_comes_back_whatever_strikes_its_write(browser, bridge, every):
    luck = random.Random(1)
    with performance(browser, bridge, BREACH, 14, luck) as table:
        party, calm, faults, wear = table.party, [], [], []
        for move in BREACH.moves:
            before = len(party.world.server.writes)
            calm.append(table.play(move))
            made = [w["type"] for w in party.world.server.writes[before:] if party.is_sidearms(w)]
            at_the_wall = (WRITE, made.index("Wall") + 1)
            faults.append(
                [f for f in every_fault(calm[-1].steps) if (f.step, f.nth) == at_the_wall]
            )
            wear.append(party.door.flags["wear"])
        assert wear == ["broken", None, "broken"]
        usual = [
            next(fault for fault in possible if (fault.how, fault.lands) == wanted)
            for possible, wanted in zip(faults, USUAL, strict=True)
        ]
        for run in zip(*faults, strict=True) if every else [usual]:
            table.rewind()
            assert {*play_through(table, BREACH.moves, calm, run, luck)} >= {*run}
