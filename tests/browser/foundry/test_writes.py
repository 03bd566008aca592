"""How an outcome is written into a world: exactly once, and where it belongs."""

import json
from itertools import combinations

import pytest

from tests.browser.bare.tabletop import (
    APPLY,
    apply,
    area,
    card,
    change,
    fact,
    outcome,
    refusal,
    seen,
    sheet,
    snapshot,
    status,
)
from tests.browser.harness.fixtures import both_versions, v13_in_soak
from tests.browser.harness.seat import until

ROLL = {
    "sides": 6,
    "faces": [2, 5],
    "counted": [False, True],
    "tally": "sum",
    "bonus": -1,
    "total": 4,
}
JAMMED = {"key": "cyberdark.jammed", "values": {}}


def move(token, to):
    return {"kind": "move", "token": token.id, "to": to, "before": token.at}


def without_times(world):
    documents = world.backup()
    for message in documents["ChatMessage"]:
        del message["timestamp"]
    for token in documents["Scene"][0]["tokens"]:
        for effect in token.get("delta", {}).get("effects", []):
            del effect["_id"]
    return documents


def stages_of(gm, delivery):
    """Applies an outcome, and gives the kinds of document that each of its stages wrote."""
    writes, stages = gm.world.server.writes, []
    for place in range(gm.js("(one) => (globalThis.stages = table.writes(one)).length", delivery)):
        before = len(writes)
        gm.js("(place) => stages[place]()", place)
        stages.append(sorted(write["type"] for write in writes[before:]))
    return stages


@both_versions
def test_an_outcome_is_finished_and_never_doubled_whatever_part_of_a_stage_landed(
    foundry, bare, generation
):
    world = bare()
    scene = world.scene()
    vera = scene.token(world.actor("Vera", linked=True), (1, 1))
    bandit = scene.token(world.actor("Bandit"), (5, 1))
    scene.combat(vera, bandit)
    effects = [
        fact(vera, "jam:pistol", "1:{}", JAMMED),
        change(bandit, -25),
        status(bandit, "unconscious"),
        fact(None, "area::a.1", "1:{}"),
        area("a.1"),
        move(vera, (2, 1)),
    ]
    delivery = outcome(scene, *effects, card=card(ROLL))
    start = world.backup()
    gm = foundry.join(world.gm)
    assert not gm.js("(one) => table.begun(one)", delivery)
    stages = stages_of(gm, delivery)
    assert stages == [
        ["ChatMessage"],
        ["Actor", "Actor"],
        ["ActiveEffect", "Token"],
        ["Combatant", "Region" if generation == 14 else "MeasuredTemplate"],
        ["Scene"],
    ]
    whole = without_times(world)
    assert (bandit.hp, bandit.statuses, vera.at) == (-5, {"unconscious"}, (2, 1))
    assert gm.js("(one) => table.writes(one).length", delivery) == 0

    first = 1
    for stage in stages:
        numbers = range(first, first := first + len(stage))
        lost = [some for count in range(len(stage)) for some in combinations(numbers, count + 1)]
        for failing, lands in [*((some, False) for some in lost), (numbers, True)]:
            world.restore(start)
            gm.reload()
            for nth in failing:
                world.server.fail_write(nth, lands=lands)
            assert refusal(gm, APPLY, delivery) == "The database write failed"
            assert gm.js("(one) => table.begun(one)", delivery) == (1 not in failing or lands)
            apply(gm, delivery)
            assert without_times(world) == whole, (failing, lands)


def test_a_stage_holds_every_victim_but_only_one_write_to_each(foundry, bare):
    world = bare()
    scene = world.scene()
    bandits = [scene.token(world.actor("Bandit"), (x, 0)) for x in range(3)]
    first = bandits[0]
    combat = scene.combat(*bandits)
    drops = [effect for one in bandits for effect in (change(one, -25), status(one, "unconscious"))]
    delivery = outcome(scene, *drops, status(first, "jammed"), move(first, (0, 1)))

    assert stages_of(foundry.join(world.gm), delivery) == [
        ["Actor"] * 3,
        ["ActiveEffect"] * 3,
        ["ActiveEffect"],
        ["Token"],
        ["Combatant"],
        ["Scene"],
    ]
    assert [one["defeated"] for one in combat.data["combatants"]] == [True] * 3


def test_a_failed_stage_is_not_tried_again_while_one_of_its_writes_is_under_way(foundry, bare):
    world = bare()
    scene = world.scene()
    bandits = [scene.token(world.actor("Bandit"), (x, 0)) for x in range(2)]
    gm = foundry.join(world.gm)
    world.server.fail_write(1)
    slow = world.server.hang_write(2)

    delivery = outcome(scene, *(change(one, -3) for one in bandits))
    gm.js(f"(one) => void ({APPLY})(one).catch(() => (globalThis.failed = true))", delivery)
    until(slow.struck.is_set)
    gm.js("standin.ask('ping')")
    assert not gm.js("'failed' in globalThis")
    slow.release()
    gm.wait("globalThis.failed")
    assert gm.js("(one) => table.begun(one)", delivery)
    apply(gm, delivery)
    assert [one.hp for one in bandits] == [17, 17]


def test_a_copy_that_inherits_its_actors_hit_points_takes_only_its_own_wound(foundry, bare):
    world = bare()
    scene, base = world.scene(), world.actor("Bandit")
    linked, copy = scene.token(base, (0, 0), actorLink=True), scene.token(base, (1, 0))
    gm = foundry.join(world.gm)
    delivery = outcome(scene, change(linked, -5), change(copy, -3))

    world.server.fail_write(only=lambda write: write["parent"])
    assert refusal(gm, APPLY, delivery) == "The database write failed"
    apply(gm, delivery)
    assert (linked.hp, copy.hp) == (15, 17)


@v13_in_soak
def test_a_finished_outcome_leaves_later_edits_alone_if_it_is_offered_again(foundry, bare):
    world = bare()
    scene = world.scene()
    bandit = scene.token(world.actor("Bandit"), (5, 1))
    gm = foundry.join(world.gm)
    delivery = apply(gm, outcome(scene, status(bandit, "jammed"), area("a"), card=card()))
    assert bandit.statuses == {"sidearm-jammed"}
    assert seen(gm, scene, bandit).statuses == ("jammed",)

    gm.js("(token) => token.actor.toggleStatusEffect('sidearm-jammed', {active: false})", bandit)
    gm.js("game.messages.contents[0].delete()")
    apply(gm, delivery)
    assert (bandit.statuses, world.messages) == (set(), [])


def test_housekeeping_with_no_card_carries_its_id_in_its_first_write(foundry, bare):
    world = bare()
    scene = world.scene()
    bandit = scene.token(world.actor("Bandit"), (5, 1))
    gm = foundry.join(world.gm)
    delivery = outcome(scene, status(bandit, "unconscious"))
    gm.js("(one) => table.writes(one)[0]()", delivery)
    assert gm.js("(one) => table.begun(one)", delivery)
    apply(gm, delivery)
    assert bandit.actor.data["effects"][0]["flags"] == {"core": {"overlay": True}}


@v13_in_soak
def test_unlinked_copies_share_neither_facts_nor_receipts_with_their_base_actor(foundry, bare):
    world = bare()
    scene, elsewhere = world.scene(), world.scene("Yard")
    base = world.actor("Bandit", flags=sheet(dodge=2))
    linked, away = (one.token(base, (0, 0), actorLink=True) for one in (scene, elsewhere))
    first, second = scene.token(base, (1, 0)), scene.token(base, (2, 0))
    gm = foundry.join(world.gm)

    jam = [fact(token, "jam:9.mm", "1:{}", JAMMED) for token in (linked, first)]
    apply(gm, outcome(scene, *jam, change(linked, -1, "chances"), change(first, -3)))
    assert first.hp == 17, "the base actor's receipt was taken for the copy's own"
    assert seen(gm, elsewhere, away).facts == seen(gm, scene, first).facts == {"jam:9.mm": "1:{}"}
    assert (second.hp, seen(gm, scene, second).facts) == (20, {})
    assert gm.js("(token) => sheets.read(token.uuid).facts", first) == [JAMMED]

    apply(gm, outcome(scene, fact(first, "jam:9.mm", None)))
    assert seen(gm, scene, first).facts == {}
    assert seen(gm, scene, first).sheet["dodge"] == 2

    apply(gm, outcome(scene, fact(first, "jam:smg", "1:{}")))
    made_from_token = world.actor("Bandit II", flags=first.actor.data["flags"])
    copy = scene.token(made_from_token, (3, 0))
    gm.wait("(token) => !!token", copy)
    assert seen(gm, scene, copy).facts == {}


def test_an_actors_changes_are_one_update_and_its_receipts_stay_bounded(foundry, bare):
    world = bare()
    scene = world.scene()
    vera = world.actor("Vera", linked=True, hp=100, flags=sheet(chances=3))
    one, twin = scene.token(vera, (0, 0)), scene.token(vera, (1, 0))
    gm = foundry.join(world.gm)

    apply(gm, outcome(scene, change(one, -4), change(twin, -1, "chances"), fact(twin, "a", "1:{}")))
    assert [write["type"] for write in world.server.writes] == ["Actor", "Scene"]
    assert (vera.hp, seen(gm, scene, one).sheet["chances"]) == (96, 2)
    for _ in range(52):
        apply(gm, outcome(scene, change(one, -1), fact(None, "b", "1:{}")))
    assert vera.hp == 44
    assert len(vera.flags["state"]["receipts"]) == len(scene.flags["receipts"]) == 50


def test_what_was_deleted_meanwhile_is_passed_over_and_a_veto_is_not(foundry, bare):
    world = bare()
    scene = world.scene()
    gone, left = (scene.token(world.actor("Bandit"), (x, 0)) for x in range(2))
    delivery = outcome(scene, change(gone, -1), status(gone, "jammed"), change(left, -2))
    gone.delete()
    gm = foundry.join(world.gm)

    gm.js("Hooks.once('preUpdateActor', () => false)")
    assert refusal(gm, APPLY, delivery)["key"] == "sidearm.foundry.error.blocked"
    apply(gm, delivery)
    assert left.hp == 18


@pytest.mark.parametrize(
    ("generation", "expected"),
    [
        (
            13,
            [
                {"t": "circle", "x": 650, "y": 550, "distance": 10},
                {"t": "cone", "distance": 10, "direction": 270, "angle": 60},
                {"t": "ray", "distance": 10, "direction": 270, "width": 5},
                {"t": "ray", "x": 550, "y": 550, "distance": 10, "width": 10, "direction": 0},
            ],
        ),
        (
            14,
            [
                {"type": "circle", "x": 650, "y": 550, "radius": 200},
                {"type": "cone", "radius": 200, "rotation": 270, "angle": 60},
                {"type": "line", "length": 200, "rotation": 270, "width": 100},
                {"type": "rectangle", "x": 650, "y": 550, "width": 200, "anchorX": 0.5},
            ],
        ),
    ],
)
def test_areas_are_templates_on_v13_and_regions_on_v14(foundry, bare, generation, expected):
    world = bare()
    world.scene("Viewed")
    scene = world.scene(squares=(8, 8), distance=5, units="ft", padding=0.25)
    gm = foundry.join(world.gm)
    kinds = ["circle", "cone", "line", "square"]

    def drawn():
        return [one["shapes"][0] if generation == 14 else one for one in scene.areas]

    apply(
        gm, outcome(scene, *(area(kind, kind, direction=-90, width=1, angle=60) for kind in kinds))
    )
    for shape, wanted in zip(drawn(), expected, strict=True):
        assert {key: shape[key] for key in wanted} == wanted
    assert generation == 13 or {one["visibility"] for one in scene.areas} == {2}
    apply(gm, outcome(scene, area("circle", origin=[1, 1]), *(area(k, None) for k in kinds[1:])))
    assert [(shape["x"], shape["y"]) for shape in drawn()] == [(300, 300)]
    assert snapshot(gm, scene).facts == {}


@both_versions
def test_a_card_follows_the_shooters_roll_mode_and_not_the_gms(foundry, bare, generation):
    world = bare()
    scene, ana, ben = world.scene(), world.user("Ana"), world.user("Ben")
    vera = scene.token(world.actor("Vera", owner=ana), (0, 0))
    gm, player = foundry.join(world.gm), foundry.join(ana)

    def set_mode(seat, mode):
        name, value = ("rollMode", f"{mode}roll") if generation == 13 else ("messageMode", mode)
        seat.js("(name, value) => game.settings.set('core', name, value)", name, value)

    def post(context):
        apply(gm, outcome(scene, by=vera.id, card=card(ROLL), context=context))
        return [world.messages[-1][key] for key in ("whisper", "blind", "author")]

    set_mode(gm, "blind")
    for mode, expected in {
        "public": [[], False, ana.id],
        "gm": [[world.gm.id, ana.id], False, world.gm.id],
        "blind": [[world.gm.id], True, world.gm.id],
        "self": [[ana.id], False, world.gm.id],
    }.items():
        set_mode(player, mode)
        assert post(player.js("table.context()")) == expected
    assert post({"mode": "public", "user": ben.id}) == [[], False, world.gm.id]


@v13_in_soak
def test_a_card_holds_real_rolls_and_nothing_that_is_the_gms_alone(foundry, bare):
    world = bare()
    scene = world.scene()
    boss = scene.token(world.actor("Kingpin"), (0, 0), displayName=0)
    gm = foundry.join(world.gm)
    secret = {**card(ROLL), "title": {"key": "Kingpin has 3 left", "values": {}}}
    pool = {**ROLL, "tally": "count", "bonus": 0, "total": 1}
    public = card(ROLL, {**ROLL, "bonus": None, "total": None}, pool, {**ROLL, "faces": []})

    shot = apply(gm, outcome(scene, by=boss.id, card=public, gm_card=secret))
    rolls = gm.js("game.messages.contents[0].rolls.map((roll) => [roll.formula, roll.total])")
    assert rolls == [["2d6 - 1", 4], ["2d6", 5], ["2d6", 1]]
    undone = {"outcome": shot["outcome"], "state": "undone", "card": None}
    apply(gm, outcome(scene, area("a"), by=boss.id, gm_card=secret, revised=[undone]))
    first, second = world.messages
    assert scene.areas[0]["hidden"]
    assert (second["whisper"], second["rolls"]) == ([world.gm.id], [])
    assert first["flags"]["sidearm"]["undone"]
    assert "Undone" in first["content"]
    for hidden in ("Kingpin", boss.id, boss.actor.id):
        assert hidden not in json.dumps(world.messages)


@v13_in_soak
def test_hit_points_wait_for_dice_so_nice_but_not_forever(foundry, bare):
    world = bare(dice_so_nice=True)
    scene = world.scene()
    bandit = scene.token(world.actor("Bandit"), (0, 0))
    gm = foundry.join(world.gm)
    gm.page.clock.install(time=0)
    gm.page.clock.pause_at(3600)

    def start():
        delivery = outcome(scene, change(bandit, -4), card=card(ROLL))
        gm.js(f"(one) => void ({APPLY})(one)", delivery)
        gm.wait("standin.animations.rolling.size")
        gm.page.clock.run_for(2000)

    start()
    assert gm.js("standin.animations.shown") == [[6, 2], [6, 5]]
    assert bandit.hp == 20
    gm.js("standin.animations.land()")
    until(lambda: bandit.hp == 16)
    start()
    assert bandit.hp == 16
    gm.page.clock.run_for(4000)
    until(lambda: bandit.hp == 12)


@both_versions
def test_a_hidden_shooters_cone_is_hidden_and_its_blast_is_not(foundry, bare):
    world = bare()
    scene = world.scene()
    scene.token(world.actor("Sniper"), (4, 3), hidden=True)
    areas = area("a", "cone", angle=60), area("b"), area("c", "line", origin=[5.5, 3.5], width=1)

    apply(foundry.join(world.gm), outcome(scene, *areas, card=card()))
    assert [one["hidden"] for one in scene.areas] == [True, False, False]
