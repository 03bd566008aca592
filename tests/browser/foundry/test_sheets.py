"""Where a gun sheet's numbers come from: host maps, the GM's paths, typing and presets."""

from tests.browser.bare.tabletop import apply, change, outcome, refusal, seen, sheet, status
from tests.browser.harness.fixtures import v13_in_soak

MAP = "(field, path) => sheets.mapField(field, path)"
SET = "(token, field, value) => sheets.setValue(token.uuid, field, value)"


def shown(seat, holder, field):
    value = seat.js("(one, field) => sheets.read(one.uuid).values[field]", holder, field)
    return value["value"], value["from"]


def d20(world, name, *, ac, touch, natural, items=(), system=None, **attributes):
    """An actor in the shape that D35E gives it."""
    totals = {"normal": ac, "touch": touch, "flatFooted": ac - 1}
    attributes = {
        "hp": {"temp": None},
        "ac": {key: {"total": total} for key, total in totals.items()},
        "naturalACTotal": natural,
        "bab": {"total": 3},
        "attack": {"general": 0, "ranged": 0},
        "energyDrain": None,
        "savingThrows": {"ref": {"total": 1}, "fort": {"total": 6}},
        "speed": {"land": {"total": 30}},
        "fortification": {"total": 0},
        "creatureType": "giant",
        "conditions": {"dying": False, "prone": False},
        **attributes,
    }
    rest = {"abilities": {"dex": {"mod": -1}}, "traits": {"size": "lg"}, "combinedDR": []}
    return world.actor(
        name, system={"attributes": attributes, **rest, **(system or {})}, items=items
    )


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


@v13_in_soak
def test_d35e_actors_are_read_without_any_typing(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene = world.scene()
    shield = {"equipmentType": "shield", "armor": {"value": 2, "enh": 1}}
    actors = [
        d20(world, "Brute", ac=16, touch=8, natural=5, attack={"general": 1, "ranged": 2}),
        d20(
            world,
            "Bones",
            ac=16,
            touch=11,
            natural=2,
            fortification={"total": 100},
            creatureType="undead",
            energyDrain=1,
            items=[
                item("class", "Undead", damageReduction=[["5", "bludgeoning"]]),
                item("buff", "Stoneskin", active=False, damageReduction=[["10", "adamantine"]]),
                item("equipment", "Shield", equipped=True, **shield),
                item("feat", "Improved Evasion (Ex)"),
            ],
        ),
        d20(
            world,
            "Statue",
            ac=16,
            touch=12,
            natural=4,
            system={"combinedDR": {"any": 2, "types": [{"uid": "magic", "value": 10}]}},
            items=[item("equipment", "Spare shield", equipped=False, **shield)],
        ),
    ]
    tokens = [scene.token(actor, (x, 0)) for x, actor in enumerate(actors)]
    gm = foundry.join(world.gm)
    sheets = [seen(gm, scene, token).sheet for token in tokens]

    def column(field):
        return [one[field] for one in sheets]

    assert [one["ac"] - one["armor_bonus"] - one["shield_bonus"] for one in sheets] == [13, 13, 16]
    assert column("shield_bonus") == [0, 3, 0]
    assert column("dr") == [0, 5, 10]
    assert column("attack_bonus") == [3, -1, 0]
    for field in ("crit_immune", "destroyed_at_zero", "evasion", "improved_evasion"):
        assert column(field) == [False, True, False]
    brute = sheets[0]
    assert [brute[key] for key in ("size", "speed", "dex", "temp_hp")] == ["large", 9, -1, 0]
    assert "concentration" not in brute
    assert shown(gm, tokens[0], "concentration") == (None, "missing")


@v13_in_soak
def test_d35e_keeps_temporary_hit_points_and_conditions_its_own_way(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene = world.scene()
    conditions = {"dying": False, "prone": True}
    token = scene.token(
        d20(world, "Brute", ac=9, touch=9, natural=0, conditions=conditions), (0, 0)
    )
    gm = foundry.join(world.gm)

    gm.js(SET, token, "temp_hp", 5)
    hurt = [change(token, -5, "temp_hp"), change(token, -22)]
    apply(gm, outcome(scene, *hurt, status(token, "dying"), status(token, "burning")))
    attributes = token.actor.data["system"]["attributes"]
    assert (attributes["hp"]["temp"], token.hp, attributes["conditions"]["dying"]) == (0, -2, True)
    assert seen(gm, scene, token).statuses == (
        "burning",
        "dying",
        "helpless",
        "prone",
        "unconscious",
    )

    sweep = """({actor}) => actor.deleteEmbeddedDocuments(
        "ActiveEffect", actor.effects.map(({id}) => id), {stopUpdates: true})"""
    gm.js(sweep, token)
    assert token.statuses == {"sidearm-burning"}


def test_simple_worldbuilding_attributes_are_found_by_name(foundry, bare):
    world = bare(system="worldbuilding")
    scene = world.scene()
    attributes = {
        "firearms": {"value": "3"},
        "skills": {"dodge": {"value": 0}},
        "stealth": {"value": ""},
        "chances": {"value": 2},
        "can_dodge": {"value": True},
    }
    token = scene.token(world.actor("Vera", system={"attributes": attributes}), (0, 0))
    gm = foundry.join(world.gm)

    fields = ["hp", "firearms", "dodge", "stealth", "can_dodge", "frame"]
    assert [shown(gm, token, field) for field in fields] == [
        (20, "bar"),
        (3, "path"),
        (0, "path"),
        (None, "missing"),
        (True, "path"),
        ("none", "default"),
    ]
    apply(gm, outcome(scene, change(token, -1, "chances")))
    assert token.actor.data["system"]["attributes"]["chances"]["value"] == 1


@v13_in_soak
def test_the_gm_maps_a_field_to_a_path_and_typing_overrides_it(foundry, bare):
    world = bare()
    scene = world.scene()
    token = scene.token(world.actor("Vera", system={"stats": {"aim-skill": 4, "luck": 1}}), (0, 0))
    gm = foundry.join(world.gm)

    gm.js(MAP, "firearms", "@stats.aim-skill + system.stats.luck - 2")
    assert shown(gm, token, "firearms") == (3, "path")
    gm.js(SET, token, "firearms", 0)
    assert shown(gm, token, "firearms") == (0, "typed")
    gm.js(SET, token, "firearms", None)
    assert shown(gm, token, "firearms") == (3, "path")
    assert refusal(gm, MAP, "firearms", "a +")["key"] == "sidearm.foundry.error.path"
    assert refusal(gm, SET, token, "firearms", "lots")["key"] == "sidearm.foundry.error.value"
    gm.js(MAP, "firearms", "stats.luck + stats.nothing")
    assert shown(gm, token, "firearms") == (None, "missing")
    gm.js(MAP, "firearms", None)
    assert world.setting("sidearm.sheets")["paths"] == {}


@v13_in_soak
def test_wounds_that_count_upward_and_a_token_with_no_bar(foundry, bare):
    world = bare()
    scene = world.scene()
    actor = world.actor("Vera", system={"wounds": {"value": 2, "max": 10}})
    token = scene.token(actor, (0, 0), bar1={"attribute": "wounds"})
    barless = scene.token(actor, (1, 0), bar1={"attribute": None})
    gm = foundry.join(world.gm)
    gm.js(MAP, "hp", "bar1.max - bar1")

    apply(gm, outcome(scene, change(token, -3)))
    assert (token.actor.data["system"]["wounds"]["value"], seen(gm, scene, token).sheet["hp"]) == (
        5,
        5,
    )

    assert "hp" not in seen(gm, scene, barless).sheet
    question = {"kind": "sheet", "token": barless.id, "field": "hp"}
    gm.js("(scene, question) => table.saveAnswer(scene.id, question, 12)", scene, question)
    apply(gm, outcome(scene, change(barless, -3)))
    assert shown(gm, barless, "hp") == (9, "typed")


def test_a_system_that_stores_no_negative_hit_points_says_so(foundry, bare):
    world = bare()
    scene = world.scene()
    token = scene.token(world.actor("Vera"), (0, 0))
    gm = foundry.join(world.gm)
    assert seen(gm, scene, token).floors is None

    with_model = """({actor}) => {
        const schema = {getField: (path) => (path === "hp.value" ? {min: 0} : undefined)};
        Object.defineProperty(actor, "system", {value: {...actor.system, schema}});
    }"""
    gm.js(with_model, token)
    assert seen(gm, scene, token).floors == {"hp": 0}


@v13_in_soak
def test_a_preset_goes_to_many_and_new_copies_inherit_it(foundry, bare):
    world = bare()
    scene = world.scene()
    model = world.actor("Model", hp=7, flags=sheet(firearms=2, dodge=1))
    guard, thug = world.actor("Guard", flags=sheet(dodge=5, stealth=3)), world.actor("Thug")
    one, other = scene.token(thug, (0, 0)), scene.token(thug, (1, 0))
    gm = foundry.join(world.gm)

    gm.js("(actor) => sheets.save(actor.uuid, {weapons: ['smg']})", model)
    gm.js("(actor) => sheets.savePreset(' Mk. II ', actor.uuid)", model)
    gm.select(one)
    names = gm.js("sheets.candidates().map(({kind, name}) => `${kind} ${name}`)")
    assert names == ["token Thug #1", "actor Guard", "actor Model", "actor Thug"]
    gm.js("(...to) => sheets.givePreset('Mk. II', to.map(({uuid}) => uuid))", guard, one)
    gm.js("sheets.deletePreset('Mk. II')")

    copy = scene.token(guard, (2, 0))
    gm.wait("(token) => !!token", copy)
    assert [seen(gm, scene, token).weapons for token in (one, other, copy)] == [
        ("smg",),
        (),
        ("smg",),
    ]
    assert [shown(gm, copy, field) for field in ("dodge", "stealth", "hp")] == [
        (1, "preset"),
        (3, "actor"),
        (20, "bar"),
    ]
    assert gm.js("sheets.presets()") == []


def test_a_player_reads_and_changes_only_their_own_sheets(foundry, bare):
    world = bare()
    scene, ana = world.scene(), world.user("Ana")
    vera = scene.token(world.actor("Vera", owner=ana), (0, 0))
    boss = scene.token(world.actor("Kingpin"), (1, 0), displayName=0)
    scene.token(world.actor("Sniper"), (2, 0), hidden=True)
    player = foundry.join(ana)

    player.js(SET, vera, "dodge", 2)
    assert shown(player, vera, "dodge") == (2, "typed")
    assert player.js("(token) => sheets.read(token.uuid)", boss) is None
    assert refusal(player, SET, boss, "dodge", 0)["key"] == "sidearm.foundry.error.not_owner"
    assert refusal(player, MAP, "hp", "bar2")["key"] == "sidearm.foundry.error.gm_only"
    assert player.js("stage.tokens(stage.scene()).map(({name}) => name)") == ["Vera", "Someone"]
