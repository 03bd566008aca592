"""Game systems that derive hit points, react to them, or refuse a status."""

import json

from tests.browser.bare.tabletop import (
    APPLY,
    apply,
    change,
    fact,
    outcome,
    refusal,
    seen,
    sheet,
    status,
)
from tests.browser.foundry.test_events import reports
from tests.browser.harness.fixtures import both_versions

HP = "system.attributes.hp.value"
D35E_CONDITIONS = ["dead", "dying", "disabled", "unconscious", "helpless", "stunned", "prone"]


def hit_points(**hp):
    return {"attributes": {"hp": hp}}


def d35e_actor(world, *conditions, **fields):
    attributes = {
        "conditions": {name: name in conditions for name in D35E_CONDITIONS},
        "ac": {"normal": {"total": 14}},
    }
    return world.actor("Orc", system={"attributes": attributes}, **fields)


@both_versions
def test_damage_lowers_the_hit_points_that_the_table_sees(foundry, bare):
    world = bare(system="dnd5e")
    scene = world.scene()
    blessed, doubled, fixed = (world.actor("Vera", hp=10, system=hit_points(max=40)) for _ in "abc")
    blessed.effect(HP, "add", 5)
    doubled.effect(HP, "multiply", 2)
    fixed.effect(HP, "override", 30)
    drained = world.actor("Vera", hp=20, system=hit_points(tempmax=-8))
    tokens = [scene.token(one, (x, 0)) for x, one in enumerate([blessed, doubled, fixed, drained])]
    gm = foundry.join(world.gm)

    def shown():
        return [seen(gm, scene, token).sheet["hp"] for token in tokens]

    assert shown() == [15, 20, 30, 12]
    limits = [seen(gm, scene, token) for token in (tokens[0], tokens[3])]
    assert [(one.floors["hp"], one.ceilings["hp"]) for one in limits] == [(5, 40), (0, 12)]
    apply(gm, outcome(scene, *(change(token, -4) for token in tokens)))
    assert shown() == [11, 16, 30, 8]
    assert [token.hp for token in tokens] == [6, 8, 6, 8]
    apply(gm, outcome(scene, *(change(token, 4) for token in tokens)))
    assert shown() == [15, 20, 30, 12]


def test_pf1_is_read_without_typing_and_its_hit_points_are_an_offset(foundry, bare):
    world = bare("faralchar", system="pf1")
    scene = world.scene()
    system = {
        "attributes": {
            # An older pf1 stored the value too, and it is no longer kept up to date.
            "hp": {"value": 3, "max": 12, "offset": -2, "temp": None},
            "ac": {"normal": {"total": 18}, "flatFooted": {"total": 16}},
            "attack": {"general": 1, "ranged": 0},
            "bab": {"total": 2},
            "savingThrows": {"ref": {"total": 2}, "fort": {"total": 0}},
            "speed": {"land": {"total": 30}},
        },
        "ac": {"normal": {"total": 4}, "shield": {"total": 1}},
        "abilities": {"dex": {"mod": 2}},
        "traits": {"size": "sm", "dr": {"value": [{"amount": 5, "types": ["bludgeoning"]}]}},
    }
    undead = {"type": "class", "name": "Undead", "system": {"tag": "undead"}}
    token = scene.token(world.actor("Bones", system=system, items=[undead]), (0, 0))
    gm = foundry.join(world.gm)

    expected = {
        "hp": 10, "temp_hp": 0, "ac": 18, "flat_footed_ac": 16, "armor_bonus": 4,
        "shield_bonus": 1, "bab": 2, "dex": 2, "attack_bonus": 1, "reflex": 2, "fortitude": 0,
        "size": "small", "speed": 9, "dr": 5, "destroyed_at_zero": True, "crit_immune": False,
    }  # fmt: skip
    assert expected.items() <= seen(gm, scene, token).sheet.items()
    apply(gm, outcome(scene, change(token, -4), status(token, "stunned")))
    after = seen(gm, scene, token)
    assert (after.sheet["hp"], after.ceilings, after.counted) == (6, {"hp": 12}, ("stunned",))
    assert token.actor.data["system"]["attributes"]["hp"]["offset"] == -6


def test_what_d35e_sets_by_itself_is_taken_back(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene = world.scene()
    orc, undead = (scene.token(d35e_actor(world), (x, 0)) for x in range(2))
    sleeper = scene.token(d35e_actor(world, "unconscious", "helpless"), (2, 0))
    typed = scene.token(d35e_actor(world, "stunned", flags=sheet(ac=12)), (3, 0))
    stunned = scene.token(d35e_actor(world, "stunned", "prone"), (4, 0))
    gm = foundry.join(world.gm)

    def statuses(token, *effects):
        apply(gm, outcome(scene, *effects))
        return set(seen(gm, scene, token).statuses)

    assert [seen(gm, scene, one).counted for one in (typed, stunned)] == [(), ("stunned",)]

    out_cold = {"unconscious", "helpless"}
    for token, left in [(orc, set()), (sleeper, out_cold)]:
        assert statuses(token, change(token, -23), status(token, "dying")) == {"dying", *out_cold}
        assert statuses(token, change(token, -2)) == {"dying", *out_cold}
        assert statuses(token, change(token, 25), status(token, "dying", False)) == left

    # A sword and a potion, both the system's own. The rules then end the dying.
    for hp in (-4, 6):
        gm.js("({actor}, path, hp) => actor.update({[path]: hp})", orc, HP, hp)
    assert statuses(orc, status(orc, "dying", False)) == set()

    assert statuses(undead, change(undead, -23), status(undead, "dead")) == {"dead"}
    # The second hit is cut off after its hit points, and finished after a reload.
    second = outcome(scene, change(undead, -2))
    world.server.fail_write(2, only=lambda write: "sidearm" in write["options"])
    assert refusal(gm, APPLY, second) == "The database write failed"
    apply(gm.reload(), second)
    assert (undead.hp, seen(gm, scene, undead).statuses) == (-5, ("dead",))


def test_in_d35e_the_dead_stay_dead_whatever_is_written_to_them(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene = world.scene()
    pistol = {"type": "weapon", "name": "Pistol", "system": {"quantity": 1}}
    orc = scene.token(d35e_actor(world, items=[pistol]), (0, 0))
    gm = foundry.join(world.gm)

    def statuses():
        gm.js("standin.ask('ping', {})")
        return set(seen(gm, scene, orc).statuses), orc.statuses

    apply(gm, outcome(scene, change(orc, -23), status(orc, "dying"), status(orc, "burning")))
    ended = [status(orc, name, False) for name in ("dying", "burning")]
    apply(gm, outcome(scene, change(orc, -14), status(orc, "dead"), *ended))
    assert (orc.hp, statuses()) == (-17, ({"dead"}, {"dead"}))

    since = len(world.server.writes)
    for effect in (fact(orc, "aim", "1:{}"), status(orc, "prone"), status(orc, "prone", False)):
        apply(gm, outcome(scene, effect))
    gm.js("(token) => sheets.setValue(token.uuid, 'ac', 9).then((edit) => edit.undo())", orc)
    assert statuses() == ({"dead"}, {"dead"})
    assert '"dead": false' not in json.dumps(world.server.writes[since:]), "not for a moment"

    # The system answers a write to an item with an update of its own, which cannot say `dead`.
    link = "(t) => sheets.link(t.uuid, 'pistol', {type: 'pistol'}, t.actor.items.contents[0].id)"
    gm.js(link, orc)
    assert statuses() == ({"dead"}, {"dead"})
    apply(gm, outcome(scene, fact(orc, "weapon:pistol", "1:{}")))
    assert statuses() == ({"dead"}, {"dead"})

    apply(gm, outcome(scene, change(orc, 37), status(orc, "dead", False)))
    assert (orc.hp, statuses()) == (20, (set(), set()))


def test_a_status_holds_where_the_system_refuses_or_ignores_it(foundry, bare):
    world = bare(system="pf2e")
    scene = world.scene()
    token = scene.token(world.actor("Vera"), (0, 0))
    gm = foundry.join(world.gm)

    apply(gm, outcome(scene, status(token, "jammed"), status(token, "unconscious")))
    assert (token.statuses, seen(gm, scene, token).statuses) == (set(), ("jammed", "unconscious"))
    apply(gm, outcome(scene, status(token, "unconscious", False)))
    assert (seen(gm, scene, token).statuses, reports(gm)) == (("jammed",), [])

    world = bare(system="dnd5e")
    scene = world.scene()
    immune = {"traits": {"ci": {"value": ["unconscious"]}}}
    golem = scene.token(world.actor("Golem", system=immune), (0, 0))
    gm = foundry.join(world.gm)

    apply(gm, outcome(scene, status(golem, "unconscious")))
    assert seen(gm, scene, golem).statuses == ("prone", "unconscious")
    apply(gm, outcome(scene, status(golem, "unconscious", False)))
    assert (golem.statuses, seen(gm, scene, golem).statuses) == (set(), ())

    gm.js("({actor}) => actor.toggleStatusEffect('prone', {active: true})", golem)
    for active in (True, False, True):
        apply(gm, outcome(scene, status(golem, "unconscious", active)))
        assert "prone" in golem.statuses, "it was lying down already"
    gm.js("({actor}) => actor.toggleStatusEffect('unconscious', {active: false})", golem)
    assert seen(gm, scene, golem).statuses == ("prone",)


def test_a_rulesets_own_map_goes_over_the_modules(foundry, bare):
    world = bare(system="dnd5e")
    stored = world.setting("sidearm.world")
    stored["catalog"]["hosts"] = {"dnd5e": {"fields": {"dodge": "system.abilities.dex.mod + 3"}}}
    world.set("sidearm.world", stored)
    scene = world.scene()
    token = scene.token(world.actor("Vera", system={"abilities": {"dex": {"mod": 2}}}), (0, 0))

    found = seen(foundry.join(world.gm), scene, token)
    assert (found.sheet["dodge"], found.sheet["hp"], found.floors) == (5, 20, {"hp": 0})
