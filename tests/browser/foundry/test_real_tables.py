"""What real worlds hold: floors, odd walls, spells, props, and a GM who edits the tracker."""

from itertools import pairwise

import pytest

from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.seat import until
from tests.browser.harness.table import press

UPSTAIRS = {"level": "upperFloor000000", "elevation": 4}


def shoot(table, shooter, target):
    """How a shot ends. It goes through the table's queue, behind every earlier event."""
    table.gm.wait("(...tokens) => tokens.every(Boolean)", shooter, target)
    script = "(token, at) => game.modules.get('sidearm').api.fire({token, targets: [at]})"
    return table.gm.js(script, shooter, target)["state"]


def test_a_blast_keeps_to_its_floor_passes_over_props_and_wounds_the_blessed(play):
    table = play("cyberdark", review="never")
    table.dice(d12=3, d6=4)
    thrower = table.fighter("Thrower", (0, 2), "grenade")
    priest = table.fighter("Priest", (7, 2), linked=True)
    priest.actor.effect("system.hp.value", "add", 5)
    crate = table.world.create("Actor", {"name": "Crate", "type": "npc", "system": {}})
    table.world.create("Token", {"actorId": crate.id, "x": 800, "y": 200}, table.scene)
    tenant = table.fighter("Tenant", (7, 3), token=UPSTAIRS)

    assert shoot(table, thrower, priest) == "applied"
    assert (priest.hp, table.gm.hp(priest), tenant.hp) == (12, 17, 20)
    assert table.gm.windows.count() == 0, "nobody is asked for the crate's hit points"

    # Most tokens are downstairs and no combat is running, yet this wall counts.
    table.scene.wall((4, 0), (4, 12), levels=[UPSTAIRS["level"]])
    burglar = table.fighter("Burglar", (1, 3), "pistol", token=UPSTAIRS)
    assert (shoot(table, burglar, tenant), tenant.hp) == ("refused", 20)


@v13_in_soak
def test_a_wall_overhead_a_boulder_and_a_ledge(play):
    table = play("cyberdark")
    table.dice(d12=3, d6=4)

    def pair(row):
        return [table.fighter("Gunner", (column, row), "pistol") for column in (1, 6)]

    table.scene.wall((3, 0), (3, 3), flags={"wall-height": {"bottom": 6, "top": 9}})
    assert shoot(table, *pair(1)) == "applied"

    outline = [(3, 4), (5, 4), (5, 7), (3, 7), (3, 4)]
    for ends in pairwise(outline):
        table.scene.wall(*ends, sight=10)
    assert shoot(table, *pair(5)) == "refused"

    table.scene.wall((3, 8), (3, 11), dir=2)
    west, east = pair(9)
    assert {shoot(table, west, east), shoot(table, east, west)} == {"applied", "refused"}


def test_fire_burns_when_its_victims_turn_really_begins(play):
    table = play("faralchar")
    table.dice({"attack": 18}, d20=2, d6=2)
    torch = table.fighter("Torch", (1, 2), "flamethrower")
    victim, guard = table.fighter("Victim", (4, 2), hp=60), table.fighter("Guard", (9, 9))
    post = table.fighter("Post", (3, 8), hp=200)
    assert shoot(table, torch, victim) == "applied"
    combat = table.scene.combat(torch, guard, victim)
    _, guards, victims = (one["_id"] for one in combat.data["combatants"])
    start = victim.hp

    def burns_so_far():
        assert shoot(table, table.fighter("Witness", (0, 8), "pistol"), post) == "applied"
        return (start - victim.hp) / 2

    def set_initiative(value):
        entry = {"_id": victims, "initiative": value}
        table.world.write("update", "Combatant", combat.uuid, entry)

    set_initiative(40)
    assert burns_so_far() == 0, "it is still Torch's turn"
    set_initiative(1)
    combat.update({"turn": 1})
    table.world.write("delete", "Combatant", combat.uuid, {"_id": guards})
    until(lambda: victim.hp == start - 2)

    set_initiative(40)
    combat.update({"round": 2, "turn": None})
    assert burns_so_far() == 1, "first in the list, but nobody is acting"
    combat.update({"turn": 0})
    assert burns_so_far() == 2


def test_in_d35e_a_foe_who_never_dropped_was_never_helpless(play, foundry):
    table = play("faralchar", world=foundry.world(system="D35E"), review="never")
    vera, orc = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Orc", (4, 2), hp=1)
    table.dice(d20=11, d6=1)
    first = table.api.fire(table.gm, vera, orc)
    table.dice(d20=7, d6=1)
    table.api.fire(table.gm, vera, orc)
    assert orc.hp == -4

    press(first(table.gm), "undo")
    table.answer(table.gm, "accept")
    conditions = orc.actor.data["system"]["attributes"]["conditions"]
    assert (orc.hp, orc.statuses, any(conditions.values())) == (1, set(), False)


@pytest.mark.parametrize("undone", ["shot", "gas"])
def test_in_d35e_a_foe_who_was_both_gassed_and_dropped_stays_out_for_either(play, foundry, undone):
    table = play("faralchar", world=foundry.world(system="D35E"), review="never")
    gas = {"kind": "launcher", "increment": 9, "radius": 1, "status": "unconscious", "save_dc": 25}
    stored = table.world.setting("sidearm.world")
    stored["settings"]["armory"] = {"weapons": {"gas": gas | {"capacity": 1}}}
    table.world.set("sidearm.world", stored)
    vera, rook = table.fighter("Vera", (1, 2), "pistol"), table.fighter("Rook", (1, 4), "gas")
    orc = table.fighter("Orc", (5, 2), hp=1)
    table.dice(d20=11, d6=1)
    shooters = (vera, rook) if undone == "shot" else (rook, vera)
    first, _ = (table.api.fire(table.gm, shooter, orc) for shooter in shooters)

    press(first(table.gm), "undo")
    table.answer(table.gm, "accept")
    conditions = orc.actor.data["system"]["attributes"]["conditions"]
    assert (conditions["dying"], conditions["unconscious"]) == (undone == "gas", True)


def test_in_d35e_a_sword_uses_the_turn_and_undo_wakes_a_defeated_foe(play, foundry):
    table = play("faralchar", world=foundry.world(system="D35E"))
    table.dice({"attack": 18}, d20=10, d6=3, d8=3)
    vera, ben = (table.fighter(name, (1, y), "pistol") for name, y in [("Vera", 2), ("Ben", 5)])
    orc = table.fighter("Orc", (5, 2), hp=2)
    combat = table.scene.combat(vera, ben, orc)

    def orc_now():
        conditions = orc.actor.data["system"]["attributes"].get("conditions", {})
        held = {name for name, on in conditions.items() if on} | orc.statuses
        return held, combat.data["combatants"][2].get("defeated", False)

    swing = {
        "speaker": {"scene": table.scene.id, "token": vera.id},
        "flags": {"D35E": {"chatTemplateData": {"attacks": [{"hasAttack": True}]}}},
    }
    table.gm.wait("game.combats.size")
    table.lands(lambda: table.gm.js("(message) => ChatMessage.create(message)", swing))
    assert shoot(table, vera, orc) == "refused"

    table.gm.tracker("Next turn")
    card = table.api.fire(table.gm, ben, orc)
    assert orc_now() == ({"dying", "unconscious", "helpless"}, True)
    table.undo(card)
    assert (orc.hp, orc_now()) == (2, (set(), False))

    table.gm.js("({actor}) => actor.update({'system.attributes.hp.value': -1})", orc)
    until(lambda: orc_now() == ({"dying", "unconscious", "helpless"}, True))
