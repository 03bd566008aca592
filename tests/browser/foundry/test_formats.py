"""What an earlier Sidearm stored still opens, and what a later one stored is left alone."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.bare.tabletop import (
    APPLY,
    ESBUILD,
    apply,
    area,
    change,
    outcome,
    refusal,
    seen,
    snapshot,
)
from tests.browser.harness.fixtures import both_versions

FORMAT_1 = json.loads((Path(__file__).parents[1] / "formats" / "format-1.json").read_bytes())
GUNS = json.loads((Path(__file__).parents[1] / "formats" / "format-1-guns.json").read_bytes())
WALLS = json.loads((Path(__file__).parents[1] / "formats" / "format-1-walls.json").read_bytes())
MIGRATIONS = Path(__file__).parents[3] / "foundry-module/src/foundry/storage/migrations.ts"
#: Migrates the given flags to a made-up format 3: `team` became `side`, and then a list.
MIGRATE = """const [, esbuild, entry, given] = process.argv;
const options = {entryPoints: [entry], bundle: true, write: false, globalName: "flags"};
const [{text}] = require(esbuild).buildSync(options).outputFiles;
const {migrated} = new Function(`${text}; return flags`)();
const steps = [
  ({team, ...rest}) => (team ? {side: team, ...rest} : rest),
  ({side, ...rest}) => (side ? {sides: [side], ...rest} : rest),
];
console.log(JSON.stringify(JSON.parse(given).map((stored) => migrated(stored, steps))));"""


def flags(part):
    return {"sidearm": FORMAT_1[part]}


def fill(world):
    for key, value in FORMAT_1["world_settings"].items():
        world.set(key, value)
    scene = world.scene(units="paces", flags=flags("scene"))
    actor = world.actor("Vera", linked=True, system={"plates": 2}, flags=flags("actor"))
    linked = scene.token(actor, (0, 0), flags=flags("token"))
    copy = scene.token(actor, (1, 0), actorLink=False, delta={"flags": flags("unlinked_actor")})
    kind, data = ("MeasuredTemplate", {}) if world.generation == 13 else ("Region", {"name": "Old"})
    world.create(kind, FORMAT_1["area"] | data, scene)
    world.create("ChatMessage", FORMAT_1["message"] | {"author": world.gm.id})
    return scene, linked, copy


def test_walls_of_format_1_open_and_only_one_with_a_material_is_harmed(foundry, bare):
    world = bare()
    scene = world.scene()
    gone = dict.fromkeys(WALLS["broken"]["intact"], 0) | {"flags": {"sidearm": WALLS["broken"]}}
    battered = scene.wall((0, 0), (0, 1), flags={"sidearm": WALLS["battered"]})
    broken = scene.wall((1, 0), (1, 1), ds=2, **gone)
    rebuilt = scene.wall((2, 0), (2, 1), **gone | {"move": 20})
    plain = scene.wall((3, 0), (3, 1))
    scene.wall((4, 0), (4, 1), flags={"sidearm": {"material": 7, "hp": "many", "hardness": [1]}})
    gm, untouched = foundry.join(world.gm), plain.data

    found = snapshot(gm, scene)
    assert found.wear == {battered.id: "battered", broken.id: "broken"}
    assert found.doors == {broken.id: "locked"}
    sandbags, door, by_hand, _, nonsense = found.walls.segments
    assert (sandbags[5].material, sandbags[5].hp, sandbags[5].name) == ("stone", 40, "sandbags")
    assert (door[4], door[5].secret, by_hand[4]) == ("solid", True, "window")
    assert (nonsense[5].material, nonsense[5].hp) == ("7", "many")

    wanted = {broken: "whole", rebuilt: "whole", plain: "broken"}
    effect = {"kind": "wall", "door": None, "before": "broken"}
    apply(gm, outcome(scene, *(effect | {"wall": w.id, "wear": to} for w, to in wanted.items())))
    assert broken.data.items() >= WALLS["broken"]["intact"].items()
    assert (rebuilt.data["sight"], plain.data) == (0, untouched)


@both_versions
def test_a_world_of_format_1_opens(foundry, bare):
    world = bare()
    scene, linked, copy = fill(world)
    gm = foundry.join(world.gm)
    for key, value in FORMAT_1["browser_settings"].items():
        gm.js("(key, json) => localStorage.setItem(key, json)", key, json.dumps(value))

    stored = gm.js("table.world()")
    assert (stored["paused"], stored["policy"]["timeout"]) == (True, 45)
    assert (stored["bridge"], stored["settings"]["ruleset"]) == ("b7f3a1c09e5d4f22", "cyberdark")
    assert gm.js("[table.pairing().token, stage.recall('welcomed'), sheets.presets()]") == [
        "not-a-real-token",
        True,
        ["Guard"],
    ]
    found = snapshot(gm, scene)
    assert (found.grid.unit_means, list(found.facts)) == ("yd", ["area::shot-1"])
    assert gm.js("table.scenesWithFacts()") == [scene.id]
    vera = seen(gm, scene, linked)
    assert vera.sheet == {"hp": 20, "firearms": 3, "dodge": 1, "armor": 3}
    assert (vera.weapons, vera.ammo, vera.modifiers[0].value) == (("pistol",), ("slug",), 1)
    assert (vera.side, vera.flat_footed, vera.facts) == ("neutral", True, {"jam:pistol": "1:{}"})
    assert seen(gm, scene, copy).facts == {"jam:smg": "1:{}"}

    for name in ("shot", "on-the-actor", "on-the-copy", "on-the-scene", "half-written", "new"):
        old = outcome(scene, change(linked, -1), change(copy, -1), outcome=name)
        assert gm.js("(one) => table.begun(one)", old) == (name != "new")
    undone = {"outcome": "shot", "state": "undone", "card": None}
    apply(gm, outcome(scene, area("shot-1", None), revised=[undone]))
    assert scene.areas == []
    assert world.messages[0]["flags"]["sidearm"]["undone"]


def test_a_gun_of_format_1_keeps_its_jam_as_it_is_named_and_gets_a_twin(foundry, bare):
    world = bare()
    scene, linked, copy = fill(world)
    gm = foundry.join(world.gm)
    before = seen(gm, scene, linked)

    guns = {"pistol": {"type": "pistol", "name": "Betsy"}, "pistol-2": {"type": "pistol"}}
    gear = {"weapons": list(guns), "guns": guns}
    gm.js("(token, gear) => sheets.save(token.uuid, gear)", linked, gear)
    after = seen(gm, scene, linked)
    assert [(gun.type, gun.name) for gun in after.carried().values()] == [
        ("pistol", "Betsy"),
        ("pistol", None),
    ]
    assert after.model_copy(update={"weapons": ("pistol",), "guns": None}) == before

    gm.js("(token) => sheets.givePreset('Guard', [token.uuid])", copy)
    assert (seen(gm, scene, copy).weapons, seen(gm, scene, copy).sheet["dodge"]) == (("smg",), 1)


def test_named_guns_and_linked_items_of_format_1_open(foundry, bare):
    world = bare()
    world.set("sidearm.sheets", GUNS["world_settings"]["sidearm.sheets"])
    scene = world.scene()
    actor = world.actor("Vera", items=GUNS["items"], flags={"sidearm": GUNS["actor"]})
    linked = scene.token(actor, (0, 0), actorLink=True)
    copy = scene.token(actor, (1, 0), delta={"flags": {"sidearm": GUNS["unlinked_actor"]}})
    gm = foundry.join(world.gm)

    vera = seen(gm, scene, linked)
    assert vera.weapons == ("pistol", "pistol-2", "smg", "grenade")
    assert (vera.guns["pistol-2"].name, vera.guns["pistol-2"].modifiers[0].value) == ("Betsy", 1)
    assert vera.facts == {"jam:pistol-2": "1:{}", "jam:smg": "1:{}"}
    stocks = {key: vera.sheet.get(f"stock:{gun.supply}") for key, gun in vera.guns.items()}
    assert stocks == {"pistol": 12, "pistol-2": 12, "smg": None, "grenade": 2}
    assert (seen(gm, scene, copy).guns, seen(gm, scene, copy).sheet) == (vera.guns, vera.sheet)
    stored = "[sheets.locked(), sheets.formerName('old_iron'), sheets.preset('Duelist').weapons]"
    assert gm.js(stored) == [True, "Old Iron", ["pistol", "pistol-2"]]


def test_a_card_of_format_1_is_drawn_and_a_later_one_keeps_its_plain_text(foundry, world):
    fill(world)
    later = {"content": "<p>From the future</p>", "flags": {"sidearm": {"version": 2}}}
    world.create("ChatMessage", later | {"author": world.gm.id})

    cards = foundry.join(world.user("Ana")).cards
    expect(cards.first).to_contain_text("CyberDark")
    expect(cards.last).to_contain_text("From the future")


def test_older_flags_go_through_every_step_and_later_ones_through_none():
    older = [{"team": "crew"}, {"version": 1, "team": "crew"}, {"version": 2, "side": "crew"}]
    # Foundry merges updates, so a write of another key stamps today's version on old keys.
    stamped, today = {"version": 3, "team": "crew"}, {"version": 3, "sides": ["crew"]}
    unknown = [{"version": 4, "team": "crew"}, {"version": "new", "team": "crew"}, None]
    given = json.dumps([*older, stamped, today, *unknown])
    printed = subprocess.check_output(["node", "-e", MIGRATE, ESBUILD, MIGRATIONS, given])
    assert json.loads(printed) == [today] * 5 + unknown


def test_flags_of_a_later_format_are_refused_and_not_overwritten(foundry, bare):
    world = bare()
    scene = world.scene()
    token = scene.token(world.actor("Vera", flags={"sidearm": {"version": 2}}), (0, 0))
    gm = foundry.join(world.gm)

    for attempt in [
        ("(scene) => table.snapshot(scene.id)", scene),
        ("(token) => sheets.setValue(token.uuid, 'dodge', 1)", token),
        (APPLY, outcome(scene, change(token, -1))),
    ]:
        assert refusal(gm, *attempt)["key"] == "sidearm.foundry.error.newer"
    assert world.server.writes == []


def test_settings_of_a_later_format_stop_the_module_with_the_reason(foundry, world):
    world.set("sidearm.world", {"version": 2})
    gm = foundry.join(world.gm)

    (toast,) = gm.toasts
    assert "format 2" in toast
    assert "Update the Sidearm module" in toast
    assert (world.server.writes, gm.windows.count()) == ([], 0)
