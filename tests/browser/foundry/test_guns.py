"""Guns in Foundry's documents: handed over exactly once, and inherited by an actor's tokens."""

from rules import Action, Settings, resolve
from rules.core.slots import apply as applied
from tests.browser.bare.tabletop import apply, change, fact, outcome, refusal, seen, sheet, snapshot

LINK = "(token, id, item, counted) => sheets.link(token.uuid, id, {type: id}, item, counted)"
SUPPLY = "(token, gun, item) => sheets.setSupply(token.uuid, gun, item)"
SET = "async (one, field, value) => { window.edit = await sheets.setValue(one.uuid, field, value) }"
#: Stops after each write in turn and starts again, as a tab does that takes over.
IN_FITS = """async (delivery) => {
    for (let stop = 1; stop <= 12; stop++) {
        for (const write of table.writes(delivery).slice(0, stop)) await write();
    }
}"""
RESUMED_AT_THE_END = """async (delivery) => {
    for (const write of table.writes(delivery).slice(0, -1)) await write();
    for (const write of table.writes(delivery)) await write();
}"""
HALF_EMPTY = '1:{"loaded":3}'


def item(name, quantity):
    return {"type": "weapon", "name": name, "system": {"quantity": quantity}}


def inventory(token):
    return sorted((one["name"], one["system"]["quantity"]) for one in token.actor.data["items"])


def arms(state):
    """What the rules are told of each token's guns."""
    return [
        (
            token.carried(),
            token.facts or {},
            {k: v for k, v in token.sheet.items() if ":" in k and v},
        )
        for token in state.tokens
    ]


def spare(token):
    guns = token.carried().items()
    return {key: token.sheet[f"stock:{gun.supply}"] for key, gun in guns if gun.supply}


def give(gm, scene, gun, by, to):
    """Hands a gun over. Returns what the rules are then told, and what they expect."""
    before = snapshot(gm, scene)
    action = Action(id="give", do="give", by=by.id, options={"weapon": gun, "to": to.id})
    effects = resolve(before, action, Settings(ruleset="faralchar"), dice=None).effects
    gm.js(IN_FITS, outcome(scene, *(effect.model_dump(mode="json") for effect in effects)))
    return arms(snapshot(gm, scene)), arms(applied(before, effects))


def test_guns_change_hands_with_their_items_exactly_once_wherever_the_writing_stops(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    items = [item("Revolver", 1), item("Bullets", 9), item("Grenade", 3), item("Pistol", 2)]
    armed = {"sidearm": {"version": 1, "sheet": {"weapons": ["hunting_rifle"]}}}
    thug = world.actor("Thug", items=items, flags=armed)
    giver, twin = scene.token(thug, (0, 0)), scene.token(thug, (5, 0))
    vera = scene.token(world.actor("Vera", linked=True, flags=armed), (1, 0))
    gm = foundry.join(world.gm)
    revolver, bullets, grenade, pistols = (one["_id"] for one in thug.data["items"])
    gm.js(LINK, giver, "revolver", revolver, False)
    gm.js(LINK, giver, "grenade", grenade, True)
    gm.js(LINK, giver, "pistol", pistols, False)
    gm.js(SUPPLY, giver, "revolver", bullets)
    gm.js(SUPPLY, giver, "hunting_rifle", bullets)
    assert refusal(gm, LINK, giver, "hunting_rifle", revolver, False)["key"].endswith("item_linked")

    rounds = [fact(giver, f"rounds:{gun}", HALF_EMPTY) for gun in ("revolver", "hunting_rifle")]
    spent = [change(giver, -1, "stock:grenade"), change(giver, -2, "stock:revolver")]
    gm.js(IN_FITS, outcome(scene, *rounds, *spent))
    assert inventory(giver) == [("Bullets", 7), ("Grenade", 2), ("Pistol", 2), ("Revolver", 1)]
    assert not [key for key in giver.actor.flags["sheet"].get("values", {}) if ":" in key]

    found, expected = give(gm, scene, "grenade", giver, vera)
    assert found == expected
    give(gm, scene, "revolver", giver, vera)
    assert inventory(giver) == [("Bullets", 4), ("Pistol", 2)]
    assert inventory(vera) == [("Bullets", 3), ("Grenade", 2), ("Revolver", 1)]
    assert seen(gm, scene, vera).facts == {"rounds:revolver": HALF_EMPTY}
    give(gm, scene, "revolver", vera, giver)
    assert inventory(giver) == [("Bullets", 7), ("Pistol", 2), ("Revolver", 1)]
    assert inventory(vera) == [("Grenade", 2)]

    give(gm, scene, "pistol", giver, vera)
    give(gm, scene, "hunting_rifle", giver, vera)
    assert inventory(giver) == [("Bullets", 4), ("Pistol", 1), ("Revolver", 1)]
    assert inventory(vera) == [("Bullets", 3), ("Grenade", 2), ("Pistol", 1)]
    found = seen(gm, scene, vera)
    assert found.weapons == ("hunting_rifle", "hunting_rifle-2", "grenade", "pistol")
    assert found.facts == {"rounds:hunting_rifle-2": HALF_EMPTY}
    assert spare(found) == {"hunting_rifle-2": 3, "grenade": 2}
    assert [gun.type for gun in seen(gm, scene, giver).carried().values()] == ["pistol", "revolver"]
    assert inventory(twin) == [("Bullets", 9), ("Grenade", 3), ("Pistol", 2), ("Revolver", 1)]

    # The game system's own sheet copies an item with its flags.
    copying = """(from, to) => to.actor.createEmbeddedDocuments(
        "Item", [from.actor.items.find(({name}) => name === "Revolver").toObject()])"""
    for _ in range(2):
        gm.js(copying, giver, twin)
    assert list(seen(gm, scene, twin).facts.values()) == [HALF_EMPTY] * 2


def test_each_gun_of_a_stack_is_a_gun_and_looted_bullets_join_their_like(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    thug = world.actor("Thug", linked=True, items=[item("Pistol", 2), item("Bullets", 24)])
    body = scene.token(thug, (0, 0))
    vera = scene.token(world.actor("Vera", linked=True, items=[item("bullets", 5)]), (1, 0))
    gm = foundry.join(world.gm)
    pistols, bullets = (one["_id"] for one in thug.data["items"])
    gm.js(LINK, body, "pistol", pistols, False)
    gm.js(SUPPLY, body, "pistol", bullets)
    apply(gm, outcome(scene, fact(body, "rounds:pistol", HALF_EMPTY)))

    give(gm, scene, "pistol", body, vera)
    left = seen(gm, scene, body)
    (second,) = left.weapons
    assert (spare(left), left.facts) == ({second: 12}, {})
    assert inventory(vera) == [("Pistol", 1), ("bullets", 17)]
    give(gm, scene, second, body, vera)
    assert inventory(body) == []
    assert inventory(vera) == [("Pistol", 1), ("Pistol", 1), ("bullets", 29)]
    assert spare(seen(gm, scene, vera)) == {"pistol": 29, second: 29}

    selling = "({actor}) => actor.items.contents[1].update({'system.quantity': 0}).then(() => {})"
    gm.js(selling, vera)
    assert seen(gm, scene, vera).weapons == (second,)


def test_bullets_that_0_2_0_linked_join_their_like_and_keep_their_key_when_renamed(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()

    def armed(name, gun, count, column):
        flags = {"sidearm": {"version": 1, "link": f"{name}Item", "feeds": [gun]}}
        bullets = item("Bullets", count) | {"flags": flags}
        holding = {"sidearm": {"version": 1, "sheet": {"weapons": [gun]}}}
        actor = world.actor(name, linked=True, flags=holding, items=[bullets])
        return scene.token(actor, (column, 0))

    body, vera = armed("Thug", "pistol", 8, 0), armed("Vera", "revolver", 5, 1)
    gm = foundry.join(world.gm)
    give(gm, scene, "pistol", body, vera)
    assert (inventory(body), inventory(vera)) == ([], [("Bullets", 13)])
    looted = seen(gm, scene, vera)
    assert spare(looted) == {"revolver": 13, "pistol": 13}

    gm.js("async ({actor}) => void (await actor.items.contents[0].update({name: 'Lead'}))", vera)
    assert seen(gm, scene, vera).sheet == looted.sheet


def test_a_box_counts_as_its_charges(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    gm = foundry.join(world.gm)
    left, spent = {"max": 50, "per": "charges", "value": 45}, {"max": 50, "spent": 48}
    for before, count, after in (
        ({"quantity": 1, "uses": left}, 45, {"quantity": 1, "uses": left | {"value": 39}}),
        ({"quantity": 2, "uses": spent}, 52, {"quantity": 1, "uses": spent | {"spent": 4}}),
        ({"quantity": 9, "uses": left | {"per": "day"}}, 9, {"quantity": 3}),
    ):
        box = {"type": "consumable", "name": "Box", "system": before}
        armed = {"sidearm": {"version": 1, "sheet": {"weapons": ["revolver"]}}}
        vera = scene.token(world.actor("Vera", linked=True, flags=armed, items=[box]), (0, 0))
        gm.wait("(token) => !!token.actor", vera)
        gm.js(SUPPLY, vera, "revolver", vera.actor.data["items"][0]["_id"])
        found = seen(gm, scene, vera)
        assert spare(found) == {"revolver": count}
        stock = f"stock:{found.guns['revolver'].supply}"
        for delta, system in ((-6, before | after), (6, before)):
            apply(gm, outcome(scene, change(vera, delta, stock)))
            assert vera.actor.data["items"][0]["system"] == system


def test_a_handover_that_stops_after_its_last_item_is_still_closed(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    thug = world.actor("Thug", items=[item("Revolver", 1)])
    giver, vera = scene.token(thug, (0, 0)), scene.token(world.actor("Vera"), (1, 0))
    gm = foundry.join(world.gm)
    gm.js(LINK, giver, "revolver", thug.data["items"][0]["_id"], False)
    give = Action(id="give", do="give", by=giver.id, options={"weapon": "revolver", "to": vera.id})
    effects = resolve(snapshot(gm, scene), give, Settings(ruleset="faralchar"), dice=None).effects
    delivery = outcome(scene, *(effect.model_dump(mode="json") for effect in effects))
    gm.js(RESUMED_AT_THE_END, delivery)
    assert (inventory(giver), inventory(vera)) == ([], [("Revolver", 1)])
    assert scene.flags["receipts"] == [delivery["outcome"]]


def test_a_reset_or_a_preset_does_what_the_sheet_shows_and_can_be_taken_back(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    thug = world.actor("Thug", flags=sheet(dr=5))
    token = scene.token(thug, (0, 0))
    model = scene.token(
        world.actor("Model", flags=sheet(hp=7, ac=15)), (1, 0), bar1={"attribute": None}
    )
    gm = foundry.join(world.gm)

    def shown(field):
        value = gm.js("(one, field) => sheets.read(one.uuid).values[field]", token, field)
        return value["value"], value["from"]

    gm.js(SET, token, "dr", 10)
    assert shown("dr") == (10, "typed")
    gm.js(SET, token, "dr", None)
    assert shown("dr") == (5, "actor")
    gm.js(SET, thug, "dr", 6)
    assert shown("dr") == (6, "actor")
    thug.update({"flags.sidearm.sheet.values.dr": 8})
    gm.wait("(actor) => actor.flags.sidearm.sheet.values.dr === 8", thug)
    assert refusal(gm, "() => edit.undo()")["key"].endswith("changed_since")
    assert shown("dr") == (8, "actor")

    saving = "(one, weapons) => sheets.save(one.uuid, {weapons})"
    gm.js(saving, model, ["revolver"])
    gm.js(saving, token, ["pistol"])
    gm.js(SET, token, "ac", 11)
    gm.js(SET, token, "hp", 3)
    assert gm.js("(one) => sheets.savePreset('Boss', one.uuid)", model) == []
    left_out = gm.js("(one) => sheets.savePreset('Thug', one.uuid)", token)
    assert [label["key"] for label in left_out] == ["faralchar.sheet.hp"]
    before = seen(gm, scene, token)

    gm.js("async (one) => { window.given = await sheets.givePreset('Boss', [one.uuid]) }", thug)
    assert (seen(gm, scene, token).weapons, shown("ac"), token.hp) == (
        ("revolver",),
        (15, "preset"),
        7,
    )
    gm.js("() => given.undo()")
    assert (seen(gm, scene, token), thug.hp) == (before, 20)

    gm.js("(one) => sheets.givePreset('Boss', [one.uuid])", token)
    gm.js(SET, token, "ac", None)
    assert shown("ac") == (None, "missing")


def test_a_pile_that_holds_a_gun_is_still_scenery(foundry, bare):
    world = bare()
    scene = world.scene()
    armed = {"sidearm": {"version": 1, "sheet": {"weapons": ["pistol"]}}}
    dropped = item("Pistol", 1) | {
        "flags": {"sidearm": {"gun": {"id": "pistol", "type": "pistol"}}}
    }
    no_bar = {"bar1": {"attribute": None}}
    tokens = [
        scene.token(world.actor("Pile", items=[dropped]), (0, 0), **no_bar),
        scene.token(world.actor("Crate", flags=armed), (1, 0), disposition=0, **no_bar),
        scene.token(world.actor("Thug", flags=armed), (2, 0), **no_bar),
    ]
    gm = foundry.join(world.gm)
    found = [seen(gm, scene, token) for token in tokens]
    assert [(one.weapons, one.scenery) for one in found] == [
        (("pistol",), scenery) for scenery in (True, True, False)
    ]
