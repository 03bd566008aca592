"""A player can put anything on Foundry's socket. None of it gets past the GM's tab."""

import json
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import window

EMIT = (
    """(text) => game.socket.emit("module.sidearm", { tab: "mine", message: JSON.parse(text) })"""
)


def send(seat, **message):
    seat.js(EMIT, json.dumps({"relay": 2} | message))


def call(duel, seat, id=None, **made):
    """Makes a call by hand, and returns its result or the key of its trouble."""
    id, beacon = id or uuid4().hex, duel.told(seat.user, "beacon")[-1]
    send(seat, kind="call", id=id, term=beacon["term"], expires=beacon["now"] + 1e6, call=made)

    def replies():
        return [m for m in duel.told(seat.user, "result", "trouble") if m["id"] == id]

    reply = until(replies)[-1]
    return reply["result"] if reply["kind"] == "result" else reply["text"]["key"]


def shot(duel, by=None, options=None, **more):
    aim = {"weapon": "pistol", "target": duel.bandit.id} | (options or {})
    action = {"do": "shoot", "by": (by or duel.vera).id, "options": aim}
    return {"type": "act", "onScene": duel.scene.id, "action": action | more, "context": {}}


def test_a_player_cannot_act_or_look_through_a_token_that_is_not_theirs(duel):
    theirs = shot(duel, duel.bandit, {"target": duel.vera.id})
    for kind in ("act", "get_preview"):
        assert call(duel, duel.player, **theirs | {"type": kind}) == "sidearm.link.not_your_token"
    assert duel.macro(duel.player, duel.bandit, duel.vera)["reason"] == "That token is not yours."
    assert (duel.tally, duel.vera.hp) == ((20, 0), 3)


def test_a_player_cannot_choose_dice_or_send_rulings(duel):
    duel.dice(d12=11)
    rulings = {"hit": True, "attack:faces": [1]}
    forged = shot(duel, calls=rulings, from_player=False, id="chosen", rulings={"calls": rulings})
    forged |= {"context": {"user": duel.world.gm.id}, "rulings": {"calls": rulings}}
    assert call(duel, duel.player, **forged) == {"state": "applied"}
    (act,) = duel.wire.seen("act")
    assert (act["rulings"], act["action"]["from_player"]) == ({}, True)
    assert act["action"]["id"].startswith(duel.ana.id)
    assert act["context"] == {"user": duel.ana.id}

    assert call(duel, duel.player, **shot(duel, options={"dice": {"d12": [1]}})).startswith("core.")
    for verb, options in (("rest", {}), ("changed", {}), ("correct", {"weapon": "pistol"})):
        gms = {"action": shot(duel, do=verb)["action"] | {"options": options}}
        refused = call(duel, duel.player, **shot(duel) | gms)
        assert (refused["state"], refused["waiver"]) == ("refused", None)
    assert duel.tally == (20, 1)


def test_an_appeal_must_be_well_formed_and_for_the_players_own_token(duel):
    good = {"scene": duel.scene.id, "by": duel.vera.id, "weapon": "pistol", "mode": "single"}
    good |= {"targets": [duel.bandit.id], "at": None, "values": {}, "once": []}

    def appeal(**changes):
        return call(duel, duel.player, type="appeal", appeal=good | changes)

    assert appeal(by=duel.bandit.id) == "sidearm.link.not_your_token"
    for bad in ({"targets": 7}, {"at": [1]}, {"values": {"a": {}}}, {"once": [None]}, {"mode": 1}):
        assert appeal(**bad) == "sidearm.link.bad_message"
    expect(window(duel.gm, "appeal")).to_have_count(0)
    assert appeal() == appeal() == {"state": "nothing"}
    expect(window(duel.gm, "appeal")).to_have_count(1)
    assert duel.tally == (20, 0)


def test_a_flood_from_one_player_is_cut_short_and_costs_no_shot(duel):
    stopped = duel.gm.js("() => { const now = Date.now(); Date.now = () => now; return now; }")
    look = {"relay": 2, "kind": "call", "expires": stopped + 1e6}
    look |= {"term": duel.told(duel.ana, "beacon")[-1]["term"], "call": shot(duel)}
    look["call"]["type"] = "get_preview"
    for number in range(40):
        duel.player.js(EMIT, json.dumps(look | {"id": f"flooding{number}"}))
    (last,) = until(lambda: [m for m in duel.told(duel.ana, "trouble") if m["id"] == "flooding39"])
    assert last["text"]["key"] == "sidearm.link.too_fast"
    assert call(duel, duel.player, **shot(duel)) == {"state": "applied"}
    assert len([m for m in duel.told(duel.ana, "heard") if "flooding" in m["id"]]) <= 30


def test_sending_a_call_again_does_not_roll_again(duel):
    duel.dice(d12=11)
    call(duel, duel.player, "thesamecall", **shot(duel))
    duel.dice(d12=3, d6=4)
    duel.wait_for(duel.gm.reload(), "ready")
    until(lambda: len({beacon["term"] for beacon in duel.told(duel.ana, "beacon")}) == 2)
    call(duel, duel.player, "thesamecall", **shot(duel))
    until(lambda: len(duel.wire.seen("act reply")) == 2)
    assert duel.tally == (20, 1)


def test_a_player_cannot_make_the_gms_requests(duel):
    duel.configure(review="always")
    duel.shoot()
    action = duel.wire.actions[-1]
    about = {"action": action, "outcome": action, "onScene": duel.scene.id, "accept": True}
    for kind in (
        "proceed",
        "cancel",
        "undo",
        "amend",
        "decide",
        "resume",
        "get_detail",
        "get_catalog",
        "read_armory",
    ):
        assert call(duel, duel.player, type=kind, **about) == "sidearm.link.gm_only"
    call(duel, duel.player, type="answer", action=action, answers={"hit": False})
    assert not duel.wire.seen("proceed")
    # She is told that her own shot is open, and nothing of what it holds.
    shown = [prompt for told in duel.told(duel.ana, "waiting") for prompt in told["prompts"]]
    bare = {"left": None, "card": None, "questions": [], "awaited": [], "review": None}
    assert shown[-1] == bare | {"action": action, "scene": duel.scene.id}
    assert all(prompt == shown[-1] for prompt in shown)
    duel.answer(duel.gm, "accept")
    assert duel.tally == (16, 1)


def test_a_player_cannot_answer_anothers_prompt(duel):
    ben = duel.join(duel.ben)
    action = duel.shoot_back()
    key = duel.wire.unfinished[action]["questions"][0]["question"]["key"]
    answer = {"type": "answer", "action": action}
    assert call(duel, ben, **answer, answers={key: False}) == "sidearm.link.not_your_question"
    assert call(duel, duel.player, **answer, answers={key: [9]}) == "sidearm.link.bad_answer"
    assert not any(told["prompts"] for told in duel.told(duel.ben, "waiting"))
    duel.answer(duel.player, "yes")
    assert duel.vera.statuses == set()


def test_only_a_gm_is_believed_to_be_executing(duel):
    ben = duel.join(duel.ben)
    duel.shoot_back()
    send(ben, kind="resign", term=duel.told(duel.ben, "beacon")[-1]["term"])
    send(ben, kind="waiting", prompts=[], held=[], advice=None)
    send(ben, kind="notice", level="error", text={"key": "Forged", "values": {}})
    call(duel, ben, type="resume")
    for seat in (duel.player, duel.gm):
        assert seat.toasts == []
    expect(window(duel.player, "prompt")).to_be_visible()
    duel.answer(duel.player, "no")


def test_nonsense_is_refused_and_the_table_plays_on(duel):
    nested = {}
    for _ in range(30):
        nested = {"a": nested}
    good = shot(duel)
    for bad in (
        {"action": None},
        {"action": good["action"] | {"options": []}},
        {"onScene": 7},
        shot(duel, options=nested),
        shot(duel, options={"weapon": "x" * 30_000}),
        {"context": {"__proto__": "x"}},
        {"context": {"mode": ["blind"]}},
    ):
        assert call(duel, duel.player, **good | bad) == "sidearm.link.bad_message"
    for message in ({}, {"kind": "call"}, {"kind": "call", "id": "withnocall", "call": None}):
        send(duel.player, **message)
    assert duel.shoot() == {"state": "applied"}
    assert (duel.tally, len(duel.wire.seen("hello"))) == ((16, 1), 1)
