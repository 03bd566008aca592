"""The combat tracker: whose turns have begun when the order changes, and who is defeated."""

from tests.browser.bare.tabletop import apply, outcome, snapshot, status
from tests.browser.foundry.test_events import reports
from tests.browser.harness.seat import until

COMBAT = "game.combats.contents[0]"


def test_turns_are_counted_as_they_were_played_whatever_the_order_becomes(foundry, bare):
    world = bare(system="D35E")
    scene = world.scene()
    tokens = [scene.token(world.actor(name), (x, 0)) for x, name in enumerate("ABCD")]
    combat = scene.combat(*tokens)
    a, b, c, d = (one["_id"] for one in combat.data["combatants"])
    gm = foundry.join(world.gm)

    def begun(script, *args):
        """Who is acting after this, and how many turns each token has begun."""
        gm.js(script, *args)
        clock = snapshot(gm, scene).clock
        acting = next((token.name for token in tokens if token.id == clock.active), None)
        return acting, [clock.turns_begun(token.id) for token in tokens]

    def go(**clock):
        return begun(f"(clock) => {COMBAT}.update(clock)", clock)

    def initiative(combatant, value, **options):
        script = f"(id, initiative, how) => {COMBAT}.combatants.get(id).update({{initiative}}, how)"
        return begun(script, combatant, value, options)

    assert initiative(d, 40) == ("A", [1, 0, 0, 0])
    assert go(turn=3) == ("C", [1, 1, 1, 0]), "B was skipped, and D is still waiting"
    assert go(turn=2) == ("B", [1, 1, 0, 0])
    assert go(round=2, turn=None) == (None, [1, 1, 1, 1])
    assert go(turn=3) == ("C", [1, 1, 2, 1]), "the table picks who goes next"
    assert go(turn=1) == ("A", [2, 1, 2, 1])
    assert go(round=3, turn=1) == ("A", [3, 2, 2, 3])
    assert len(reports(gm)) == 6

    remove = f"(ids) => {COMBAT}.deleteEmbeddedDocuments('Combatant', ids)"
    assert begun(remove, [a])[0] == "B"
    reports(gm, 7)
    heard = gm.js("heard.events.at(-1).clock")
    assert heard["order"][heard["turn"]] == tokens[1].id

    # A system that reorders without keeping the turn with whoever had it.
    assert initiative(c, 35, combatTurn=1)[0] == "C"
    reports(gm, 8)
    # With nobody left, D35E calls the combat's hook with no changes at all.
    gm.js(remove, [b, c, d])
    assert gm.take_errors() == []


def test_a_downed_foe_is_marked_defeated_until_it_is_up_again(foundry, bare):
    world = bare("faralchar")
    scene = world.scene()
    bandit = world.actor("Bandit")
    foe, twin = scene.token(bandit, (0, 0)), scene.token(bandit, (1, 0))
    vera = scene.token(world.actor("Vera", owner=world.user("Ana")), (2, 0))
    combat = scene.combat(foe, twin, vera)
    gm = foundry.join(world.gm)

    def defeated(*effects):
        apply(gm, outcome(scene, *effects))
        return [one.get("defeated", False) for one in combat.data["combatants"]]

    dropped = [status(foe, "dying"), status(twin, "disabled"), status(vera, "dying")]
    assert defeated(*dropped) == [True, False, False]
    assert defeated(status(foe, "dying", False), status(foe, "dead")) == [True, False, False]
    assert defeated(status(foe, "dead", False)) == [False, False, False]
    assert sum(write["type"] == "Combatant" for write in world.server.writes) == 2


def test_d35es_own_attack_is_reported_as_an_action_spent(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene, ana = world.scene(), world.user("Ana")
    vera = scene.token(world.actor("Vera", owner=ana), (0, 0))
    orc, idler = scene.token(world.actor("Orc"), (1, 0)), scene.token(world.actor("Idler"), (2, 0))
    scene.combat(vera, orc)
    gm, player = foundry.join(world.gm), foundry.join(ana)

    def post(seat, token, *rolled, spell=False):
        data = {"attacks": [{"hasAttack": one} for one in rolled], "isSpell": spell}
        speaker = {"scene": scene.id, "token": token.id}
        message = {"speaker": speaker, "flags": {"D35E": {"chatTemplateData": data}}}
        seat.js("(message) => ChatMessage.create(message)", message)

    post(player, vera, True, True)
    post(player, vera, False)  # Damage alone.
    post(player, orc, True)  # Not hers.
    post(gm, idler, True)  # Not in the combat.
    post(gm, orc, True, True, True, spell=True)
    until(lambda: len(world.messages) == 5)
    assert [(one["do"], one["by"], one["options"]) for one in reports(gm, 2)] == [
        ("attacked", vera.id, {"count": 2}),
        ("attacked", orc.id, {"count": 1}),
    ]
