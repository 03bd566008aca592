"""The actors and tokens that the roster makes in each game system, and whether they can see."""

import pytest

from tests.browser.bare.tabletop import refusal, seen
from tests.browser.harness.seat import until
from tests.browser.harness.world import Token

ADD = """(scene, ...newcomers) => sheets.addTokens(
    scene.id, newcomers.map((one) => ({count: 1, values: {hp: 7}, ...one})))"""
PREPARE = """async (scene, hp) => {
    window.made = await sheets.prepare(
        scene.id, sheets.kinds(scene.id).map(({id}) => [id, {values: {hp}}]), true);
}"""
BLIND = "(scene) => sheets.blindTokens(scene.id)"
MEND = "async (scene, cause) => { window.made = await sheets.mendSight(scene.id, cause); }"
ORC, VERA = {"name": "Orc", "role": "foe"}, {"name": "Vera", "role": "character"}


def tokens_on(scene):
    return [Token(scene.world, f"{scene.uuid}.Token.{one['_id']}") for one in scene.data["tokens"]]


@pytest.mark.parametrize(
    ("system", "foe"), [("dnd5e", "npc"), ("D35E", "npc"), ("cyberpunk-red-core", "mook")]
)
def test_they_have_the_right_type_hit_points_name_and_sight(foundry, bare, system, foe):
    world = bare(system=system)
    scene = world.scene()
    gm = foundry.join(world.gm)
    gm.js(ADD, scene, ORC, VERA)
    gm.js(ADD, scene, ORC | {"actor": f"Actor.{world.all('Actor')[0]['_id']}"})
    tokens = tokens_on(scene)

    def hit_points():
        found = [seen(gm, scene, token) for token in tokens]
        return {(one.sheet["hp"], one.ceilings and one.ceilings["hp"]) for one in found}

    assert [actor["type"] for actor in world.all("Actor")] == [foe, "character"]
    assert hit_points() == {(7, 7)}
    assert [seen(gm, scene, token).concealed_name for token in tokens] == [False] * 3
    assert [token.data["sight"]["enabled"] for token in tokens] == [False, True, False]
    if system == "cyberpunk-red-core":
        assert all(actor["items"] for actor in world.all("Actor")), "the system gave its skills"

    gm.js(PREPARE, scene, 3)
    assert hit_points() == {(3, 3)}
    gm.js("made.undo()")
    assert (hit_points(), gm.toasts) == ({(7, 7)}, [])


def test_a_copy_does_not_keep_old_hit_points_under_a_lowered_maximum(foundry, bare):
    world = bare(system="dnd5e")
    scene = world.scene()
    orc = world.actor("Orc", hp=25)
    hurt, unhurt = scene.token(orc, (0, 0)), scene.token(orc, (1, 0))
    hurt.hp = 24
    gm = foundry.join(world.gm)

    gm.js(PREPARE, scene, 18)
    orc.update({"system.attributes.hp": {"value": 30, "max": 30}})
    assert [seen(gm, scene, token).sheet["hp"] for token in (hurt, unhurt)] == [18, 30]


def test_a_number_that_the_system_changes_is_reported(foundry, bare):
    world = bare(system="dnd5e")
    scene = world.scene()
    token = scene.token(world.actor("Orc", system={"attributes": {"hp": {"tempmax": -5}}}), (0, 0))
    gm = foundry.join(world.gm)

    gm.js(PREPARE, scene, 30)
    gm.js("(token) => sheets.setValue(token.uuid, 'hp', 40)", token)
    assert [toast.split(". ")[0] for toast in gm.toasts] == [
        f"Orc: {typed} was entered, but the game system shows 25" for typed in (30, 40)
    ]


def test_in_an_unknown_system_the_gm_picks_the_type_once_for_all_new_foes(foundry, bare):
    world = bare()
    world.server.session["system"]["actorTypes"] = ["vehicle", "character", "extra"]
    scene = world.scene()
    gm = foundry.join(world.gm)
    start = f"(...args) => {{ window.adding = ({ADD})(...args); adding.catch(() => {{}}); }}"

    gm.js(start, scene, VERA, ORC)
    gm.windows.get_by_label("Close Window").click()
    assert refusal(gm, "() => adding")["key"] == "sidearm.foundry.error.no_actor_type"
    assert (world.all("Actor"), scene.data.get("tokens", [])) == ([], [])

    gm.js(start, scene, VERA, ORC, ORC | {"name": "Goblin"})
    gm.windows.locator("[data-type=extra]").click()
    gm.js("adding")
    assert [actor["type"] for actor in world.all("Actor")] == ["character", "extra", "extra"]


def test_upstairs_they_stand_on_the_floor(foundry, bare):
    world, roof = bare(), "roofLevel0000000"
    upper = {"_id": roof, "name": "Roof", "elevation": {"bottom": 20, "top": 40}}
    scene = world.scene(levels=[{"_id": "defaultLevel0000", "name": "Ground"}, upper])
    gm = foundry.join(world.gm)

    gm.js("(scene, level) => void scene.view({level})", scene, roof)
    gm.js(ADD, scene, ORC)
    assert [(one["level"], one["elevation"]) for one in scene.data["tokens"]] == [(roof, 20)]


def test_each_reason_why_a_player_sees_nothing_is_named_and_mended(foundry, bare):
    world = bare()
    scene, ana = world.scene(tokenVision=True), world.user("Ana")
    vera = scene.token(world.actor("Vera", owner=ana), (0, 0), hidden=True)
    orc = scene.token(world.actor("Orc"), (5, 0))
    gm, player = foundry.join(world.gm), foundry.join(ana)
    sees = "(token) => token.object.visible"

    for cause in ("hidden", "sight", "dark"):
        assert gm.js(BLIND, scene) == [{"cause": cause, "names": ["Vera"]}]
        assert not player.js(sees, orc)
        gm.js(MEND, scene, cause)
    player.wait(sees, orc)
    assert (gm.js(BLIND, scene), vera.actor.data["prototypeToken"]["sight"]["enabled"]) == (
        [],
        True,
    )

    # A lamp, a torch or darkvision shows that the darkness is meant.
    gm.js("made.undo()")
    lamp = world.create("AmbientLight", {"config": {"dim": 5}}, scene)
    for holder, path in ((lamp, "config.dim"), (orc, "light.dim"), (vera, "sight.range")):
        for radius in (5, 0):
            holder.update({path: radius})
            gm.js("standin.ask('ping', {})")
            assert bool(gm.js(BLIND, scene)) == (radius == 0), path
    scene.update({"tokenVision": False})
    gm.wait(f"(scene) => ({BLIND})(scene).length === 0", scene)


def test_newcomers_are_made_at_once_placed_in_one_write_and_taken_back_so(foundry, bare):
    world = bare()
    scene = world.scene()
    gm = foundry.join(world.gm)
    writes, slow = world.server.writes, world.server.hang_write()

    newcomers = ORC | {"count": 3, "side": "friends"}, ORC | {"name": "Ogre", "count": 2}
    start = f"(...all) => void ({ADD})(...all).then((made) => (globalThis.made = made))"
    gm.js(start, scene, *newcomers)
    until(lambda: [actor["name"] for actor in world.all("Actor")] == ["Ogre"])
    slow.release()
    gm.wait("'made' in globalThis")
    tokens = tokens_on(scene)
    assert [seen(gm, scene, token).side for token in tokens] == ["friends"] * 3 + ["foes"] * 2
    assert len({token.at for token in tokens}) == 5

    gm.js("made.undo()")
    assert [write["action"] for write in writes if write["type"] == "Token"] == ["create", "delete"]
    assert (tokens_on(scene), world.all("Actor")) == ([], [])


def test_a_paste_writes_every_token_at_once_and_none_stays_changed_if_one_fails(foundry, bare):
    world = bare()
    scene, actors = world.scene(), [world.actor("Orc"), world.actor("Ogre")]
    tokens = [scene.token(actors[x % 2], (x, 0)) for x in range(4)]
    gm = foundry.join(world.gm)

    world.server.fail_write()
    paste = PREPARE.replace("true", "false")
    assert refusal(gm, paste, scene, 3) == "The database write failed"
    assert len({write["parent"] for write in world.server.writes[:4]}) == 4
    assert [token.hp for token in tokens] == [20] * 4
