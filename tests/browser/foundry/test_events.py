"""What Foundry's hooks and socket come to."""

from tests.browser.bare.tabletop import apply, change, outcome, status
from tests.browser.harness.fixtures import both_versions, v13_in_soak
from tests.browser.harness.seat import until

MOVE = "(token, waypoints, options) => token.move(waypoints, options)"


def reports(seat, count=0):
    """The actions reported so far, once there are at least `count`."""
    script = "heard.events.filter((one) => one.kind === 'report').map((one) => one.action)"
    until(lambda: len(seat.js(script)) >= count)
    return seat.js(script)


@v13_in_soak
def test_every_client_names_a_turn_alike_and_a_repeated_turn_anew(foundry, bare):
    world = bare()
    scene = world.scene()
    scene.combat(*(scene.token(world.actor("Bandit"), (x, 0)) for x in range(2)))
    gm, other = foundry.join(world.gm), foundry.join(world.user("Ben", "assistant"))

    for button in ("Next turn", "Back", "Next turn", "End"):
        gm.tracker(button)
    other.wait("heard.events.at(-1)?.kind === 'combat-ended'")
    assert reports(gm, 3) == reports(other, 3)
    assert len({action["id"] for action in reports(gm)}) == 3
    kinds = other.js("heard.events.map(({kind}) => kind)")
    assert kinds == ["report", "disturbed", "report", "report", "disturbed", "combat-ended"]


@v13_in_soak
def test_a_chained_move_is_reported_link_by_link_with_its_path(foundry, bare):
    world = bare()
    scene, ana = world.scene(squares=(8, 8), padding=0.25), world.user("Ana")
    vera = scene.token(world.actor("Vera", owner=ana), (2, 2))
    gm, player = foundry.join(world.gm), foundry.join(ana)

    path = [{"x": 400, "y": 200}, {"x": 400, "y": 300, "checkpoint": True}, {"x": 200, "y": 200}]
    player.js(MOVE, vera, path, {"method": "dragging"})
    player.js(MOVE, vera, path, {"method": "dragging"})
    moves = reports(gm, 4)
    assert moves == reports(player, 4)
    assert [move["options"]["path"] for move in moves[:2]] == [
        [[0, 0], [2, 0], [2, 1]],
        [[2, 1], [0, 0]],
    ]
    assert {move["by"] for move in moves} == {vera.id}
    assert len({move["id"] for move in moves}) == 4


@v13_in_soak
def test_tidying_teleports_and_sidearms_own_moves_trigger_nothing(foundry, bare):
    world = bare()
    scene = world.scene()
    acting, waiting = (scene.token(world.actor("Bandit"), (0, y)) for y in range(2))
    scene.combat(acting, waiting)
    gm = foundry.join(world.gm)

    gm.drag(waiting, (5, 5))
    gm.js(MOVE, acting, {"x": 100, "action": "displace"}, {})
    gm.js("CONFIG.Token.movement.actions.shadowStep = {teleport: true}")
    gm.js(MOVE, acting, {"x": 900, "action": "shadowStep"}, {})
    gm.js(MOVE, acting, {"elevation": 3}, {})
    for x, method in enumerate(["paste", "undo", "config"], 2):
        gm.js(MOVE, acting, {"x": x * 100}, {"method": method})
    apply(gm, outcome(scene, {"kind": "move", "token": acting.id, "to": [7, 0], "before": [4, 0]}))
    assert reports(gm) == []
    gm.js("Hooks.on('moveToken', (_, { passed }) => { globalThis.passed = passed.waypoints; })")
    passed = "passed.map(({ x, y, action }) => [x, y, action])"
    walk = {"kind": "move", "token": acting.id, "to": [8, 2], "before": [7, 0], "via": [[7, 2]]}
    apply(gm, outcome(scene, walk))
    assert gm.js(passed) == [[700, 200, "walk"], [800, 200, "walk"]]
    # A walk that another module forbids still ends where the rules have it.
    gm.js("Hooks.once('preMoveToken', () => false)")
    apply(gm, outcome(scene, walk | {"to": [7, 0], "before": [8, 2]}))
    assert (gm.js(passed), reports(gm)) == ([[700, 0, "displace"]], [])
    gm.drag(acting, (9, 0))
    assert [move["options"]["path"] for move in reports(gm, 1)] == [[[7, 0], [9, 0]]]


@v13_in_soak
def test_outside_changes_are_reported_once_with_the_hit_points_before(foundry, bare):
    world = bare()
    scene, elsewhere = world.scene(), world.scene("Yard")
    actor = world.actor("Vera", linked=True)
    elsewhere.token(actor, (0, 0))
    vera, bandit = scene.token(actor, (0, 0)), scene.token(world.actor("Bandit"), (1, 0))
    gm = foundry.join(world.gm)
    second_tab = foundry.join(world.gm, beside=gm)

    apply(gm, outcome(scene, change(bandit, -5), status(bandit, "jammed")))
    assert reports(gm) == []
    bandit.hp = 0
    bandit.hp = 15
    bandit.hp = 0
    vera.actor.update({"name": "Wera"})
    vera.hp = 3
    gm.js("(token) => token.actor.toggleStatusEffect('sidearm-jammed', {active: false})", bandit)
    heard = reports(gm, 5)
    assert [(one["by"], one["options"]) for one in heard] == [
        (bandit.id, {"hp_before": 15}),
        (bandit.id, {"hp_before": 0}),
        (bandit.id, {"hp_before": 15}),
        (vera.id, {"hp_before": 20}),
        (bandit.id, {}),
    ]
    assert len({one["id"] for one in heard}) == 5
    until(lambda: reports(second_tab)[-5:] == heard)


@both_versions
def test_a_message_for_gms_reaches_their_other_tabs_and_no_player(foundry, bare):
    world = bare()
    ana = world.user("Ana")
    gm, player = foundry.join(world.gm), foundry.join(ana)
    second_tab = foundry.join(world.gm, beside=gm)

    gm.js("table.send('the ambush', [game.user.id])")
    gm.js("table.send('unaddressed', [])")
    gm.js("table.send('for all')")
    player.wait("heard.messages.length")
    player.js("(id) => table.send({sender: id}, [id])", world.gm.id)
    from_ana = [{"sender": world.gm.id}, ana.id]
    second_tab.wait("heard.messages.length === 3")
    assert second_tab.js("heard.messages") == [
        ["the ambush", world.gm.id],
        ["for all", world.gm.id],
        from_ana,
    ]
    assert gm.wait("heard.messages") == [from_ana]
    assert not any("ambush" in text or "unaddressed" in text for text in world.sent_to(ana))
