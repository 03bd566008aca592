"""What the bridge remembers of a world is not taken for the world itself."""

from contextlib import closing
from uuid import uuid4

from tests.link.tab import Tab
from tests.link.world import GM, World


def test_a_restored_world_does_not_get_old_outcomes_again(duel):
    backup = duel.snapshot
    duel.shoot()
    duel.snapshot, duel.writes = backup, []
    duel.gm, duel.player = duel.gm.reloaded(), duel.player.reloaded()
    duel.gm.await_lease()
    assert duel.tally == (20, 0)
    duel.shoot()
    assert duel.tally == (16, 1)


def test_two_hosts_worlds_with_one_id_are_two_tables(node, bridge):
    id = uuid4().hex
    with closing(World(node, bridge, id)) as one, closing(World(node, bridge, id)) as other:
        for world in (one, other):
            assert Tab(world, GM).call("pair", bridge.url, bridge.new_code()) is None
        (first,), (second,) = (world.network.seen("hello reply") for world in (one, other))
    assert first["table"] != second["table"]
    assert first["lease"] and second["lease"]
