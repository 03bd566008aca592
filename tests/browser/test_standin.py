"""The stand-in is only worth having if it refuses what Foundry would, and merges as it does."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.harness.fixtures import both_versions, v13_in_soak
from tests.browser.harness.seat import until

MAKE = "(scene, type, data) => scene.createEmbeddedDocuments(type, [data], {keepId: true})"


@pytest.fixture
def world(foundry):
    return foundry.world(module=False)


def refused(seat, reason, script, *args):
    with pytest.raises(Error, match=reason):
        seat.js(script, *args)
    return seat.take_errors()


@v13_in_soak
def test_what_is_not_modelled_fails_the_test_even_when_caught(foundry, world):
    world.scene()
    gm = foundry.join(world.gm)
    gm.js("try { game.journal } catch {}")
    assert "game.journal is not modelled" in gm.take_errors()[0]
    assert refused(gm, "Scene.sounds is not modelled", "canvas.scene.sounds")
    assert refused(gm, "not modelled", "Hooks.on('renderChatMessage', () => {})")
    assert refused(gm, "not a registered", "game.settings.get('core', 'nothing')")
    assert refused(gm, "Flag scope", "canvas.scene.getFlag('absent', 'key')")
    assert refused(gm, "Token.colour", "canvas.scene.createEmbeddedDocuments('Token',[{colour:1}])")


@both_versions
def test_areas_are_validated(foundry, world, generation):
    scene = world.scene()
    gm = foundry.join(world.gm)
    kept = {"_id": "a" * 16}
    if generation == 13:
        kind, good = "MeasuredTemplate", {"t": "circle", "x": 300, "y": 300, "distance": 3}
        refused(gm, "x must be an integer", MAKE, scene, kind, {**good, "x": 0.5})
    else:
        circle = {"type": "circle", "x": 300.5, "y": 300, "radius": 200}
        kind, good = "Region", {"name": "Blast", "shapes": [circle], "visibility": 2}
        refused(gm, "name must be", MAKE, scene, kind, {"shapes": [circle]})
        refused(gm, "not modelled", MAKE, scene, "MeasuredTemplate", {})
    refused(gm, "16-character", MAKE, scene, kind, {**good, "_id": "short"})
    gm.js(MAKE, scene, kind, good | kept)
    refused(gm, "already exists", MAKE, scene, kind, good | kept)
    gm.js("(s, type, data) => s.createEmbeddedDocuments(type, [data])", scene, kind, good | kept)
    assert [area["_id"] == kept["_id"] for area in scene.areas] == [True, False]
    expect(gm.areas).to_have_count(2)


@both_versions
def test_flags_merge_and_dots_expand(foundry, world, generation):
    actor = world.actor("Bandit")
    gm = foundry.join(world.gm)
    gm.js("(actor) => actor.setFlag('world', 'facts', {a: 1, b: 2})", actor)
    gm.js("(actor) => actor.setFlag('world', 'facts', {'c.d': 3})", actor)
    gm.js("(actor) => actor.unsetFlag('world', 'facts.a')", actor)
    assert actor.data["flags"] == {"world": {"facts": {"b": 2, "c": {"d": 3}}}}
    other = "{'flags.world.facts.b': _del}" if generation == 13 else "{'flags.world.-=facts': null}"
    refused(gm, "_del is not defined|deprecated", f"(actor) => actor.update({other})", actor)


@v13_in_soak
def test_an_unlinked_token_is_a_delta_over_its_actor(foundry, world):
    scene = world.scene()
    bandit = world.actor("Bandit", flags={"world": {"rounds": 6}})
    one, two = scene.token(bandit, (1, 1)), scene.token(bandit, (2, 1))
    gm = foundry.join(world.gm)
    gm.js("(t) => t.actor.update({'system.hp.value': 5, 'flags.world.rounds': 2})", one)
    gm.js("(t) => t.actor.toggleStatusEffect('prone', {active: true})", one)
    gm.js("(actor) => actor.update({'system.hp.value': 18})", bandit)
    assert (gm.hp(one), gm.hp(two), one.statuses, two.statuses) == (5, 18, {"prone"}, set())
    gm.js("(t) => t.actor.unsetFlag('world', 'rounds')", one)
    gm.reload()
    assert gm.js("(t) => t.actor.getFlag('world', 'rounds')", one) == 6
    expect(gm.marks(one)).to_have_text(["Prone"])
    assert gm.js("(t) => t.actor.toggleStatusEffect('prone')", one) is False
    assert one.statuses == set()


@v13_in_soak
def test_players_write_only_what_they_own_and_every_page_hears(foundry, world):
    scene, ana = world.scene(), world.user("Ana")
    hero = scene.token(world.actor("Hero", owner=ana), (1, 1))
    bandit = scene.token(world.actor("Bandit"), (5, 1))
    scene.combat(hero, bandit)
    gm, player = foundry.join(world.gm), foundry.join(ana)
    refused(player, "lacks permission", "(t) => t.actor.update({name: 'Mine'})", bandit)
    refused(player, "lacks permission", "canvas.scene.setFlag('world', 'a', 1)")
    refused(player, "lacks permission", "game.settings.set('core', 'gridDiagonals', 1)")
    gm.js("""() => {
        Hooks.on('moveToken', (t, move, _, user) => window.moved = [user.name, move.passed.spaces]);
        Hooks.on('combatTurnChange', (c, prior, now) => window.turn = [prior.turn, now.tokenId]);
    }""")
    player.drag(hero, (1, 4))
    player.target(bandit)
    player.tracker("Next turn")
    assert gm.wait("window.turn") == [0, bandit.id]
    assert gm.js("window.moved") == ["Ana", 3]
    assert gm.js("(user) => user.targets.ids", ana) == [bandit.id]


@both_versions
def test_a_query_names_its_sender_only_in_v14(foundry, world, generation):
    ana = world.user("Ana")
    gm, player = foundry.join(world.gm), foundry.join(ana)
    for seat in (gm, player):
        seat.js("() => { CONFIG.queries['t.who'] = (_, {user}) => user?.name ?? 'unknown' }")
    asked = player.js("game.users.activeGM.query('t.who', {})")
    assert asked == {13: "unknown", 14: "Ana"}[generation]
    gm.close()
    player.wait("game.users.activeGM === null")


def test_a_write_can_be_made_to_fail_or_hang(foundry, world):
    actor = world.actor("Bandit")
    gm = foundry.join(world.gm)
    hurt = "(actor, hp) => actor.update({'system.hp.value': hp})"
    world.server.fail_write(2)
    gm.js(hurt, actor, 15)
    refused(gm, "write failed", hurt, actor, 10)
    world.server.fail_write(lands=True)
    assert actor.hp == 15
    refused(gm, "write failed", hurt, actor, 8)
    hang = world.server.hang_write()
    gm.js("(actor) => { actor.update({'system.hp.value': 1}).then(() => window.done = 1) }", actor)
    until(hang.struck.is_set)
    assert actor.hp == 8
    hang.release()
    gm.wait("window.done")
    assert actor.hp == 1
