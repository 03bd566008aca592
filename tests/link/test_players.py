"""A player can put anything on Foundry's socket. None of it gets past the GM's tab."""

from uuid import uuid4

from tests.link.duel import APPLIED
from tests.link.world import ANA, BEN, GM


def send(tab, **message):
    tab.world.relay(tab, {"relay": tab.told("beacon")[-1]["relay"]} | message)
    tab.node.settle()


def call(tab, id=None, **made):
    """Makes a call by hand, and returns its result or the key of its trouble."""
    id, beacon = id or uuid4().hex, tab.told("beacon")[-1]
    send(tab, kind="call", id=id, term=beacon["term"], expires=beacon["now"] + 1e6, call=made)
    reply = [message for message in tab.told("result", "trouble") if message["id"] == id][-1]
    return reply["result"] if reply["kind"] == "result" else reply["text"]["key"]


def shot(duel, by="vera", options=None, **more):
    aim = {"weapon": "pistol", "target": "bandit"} | (options or {})
    action = {"do": "shoot", "by": by, "options": aim}
    return {"type": "act", "onScene": duel.scene, "action": action | more, "context": {}}


def test_a_player_cannot_act_or_look_through_a_token_that_is_not_theirs(duel):
    theirs = shot(duel, "bandit", {"target": "vera"})
    for kind in ("act", "get_preview"):
        assert call(duel.player, **theirs | {"type": kind}) == "sidearm.link.not_your_token"
    assert duel.shoot(duel.player, "bandit", "vera") == "sidearm.link.not_your_token"
    assert (duel.tally, duel.token("vera").sheet["hp"]) == ((20, 0), 3)


def test_a_player_cannot_choose_dice_or_send_rulings(duel):
    duel.dice(d12=11)
    rulings = {"hit": True, "attack:faces": [1]}
    forged = shot(duel, calls=rulings, from_player=False, id="chosen", rulings={"calls": rulings})
    forged |= {"context": {"user": GM["id"]}, "rulings": {"calls": rulings}}
    assert call(duel.player, **forged) == APPLIED
    (act,) = duel.network.seen("act")
    assert (act["rulings"], act["action"]["from_player"]) == ({}, True)
    assert act["action"]["id"].startswith(ANA["id"])
    assert act["context"] == {"user": ANA["id"]}

    assert call(duel.player, **shot(duel, options={"dice": {"d12": [1]}})).startswith("core.")
    for verb, options in (("rest", {}), ("changed", {}), ("correct", {"weapon": "pistol"})):
        gms = {"action": shot(duel, do=verb)["action"] | {"options": options}}
        refused = call(duel.player, **shot(duel) | gms)
        assert (refused["state"], refused["waiver"]) == ("refused", None)
    assert duel.tally == (20, 1)


def test_an_appeal_must_be_well_formed_and_for_the_players_own_token(duel):
    good = {"scene": duel.scene, "by": "vera", "weapon": "pistol", "mode": "single"}
    good |= {"targets": ["bandit"], "at": None, "values": {}, "once": []}

    def appeal(**changes):
        return call(duel.player, type="appeal", appeal=good | changes)

    assert appeal(by="bandit") == "sidearm.link.not_your_token"
    for bad in ({"targets": 7}, {"at": [1]}, {"values": {"a": {}}}, {"once": [None]}, {"mode": 1}):
        assert appeal(**bad) == "sidearm.link.bad_message"
    assert duel.gm.changes("appeal") == []
    assert appeal() == {"state": "nothing"}
    assert [told["from"] for told in duel.gm.changes("appeal")] == ["Ana"]
    assert duel.tally == (20, 0)


def test_a_flood_from_one_player_is_cut_short_and_costs_no_shot(duel):
    look = shot(duel) | {"type": "get_preview"}
    replies = [call(duel.player, f"flooding{number}", **look) for number in range(40)]
    assert replies[-1] == "sidearm.link.too_fast"
    assert call(duel.player, **shot(duel)) == APPLIED
    assert len([told for told in duel.player.told("heard") if "flooding" in told["id"]]) <= 30


def test_sending_a_call_again_does_not_roll_again(duel):
    duel.dice(d12=11)
    call(duel.player, "thesamecall", **shot(duel))
    duel.dice(d12=3, d6=4)
    duel.gm.reloaded().await_lease()
    assert len({beacon["term"] for beacon in duel.player.told("beacon")}) == 2
    call(duel.player, "thesamecall", **shot(duel))
    assert len(duel.network.seen("act reply")) == 2
    assert duel.tally == (20, 1)


def test_a_player_cannot_make_the_gms_requests(duel):
    duel.review("always")
    duel.shoot()
    action = duel.gm.call("prompts")[0]["action"]
    about = {"action": action, "outcome": action, "onScene": duel.scene, "accept": True}
    changing = ("proceed", "cancel", "undo", "amend", "decide", "resume")
    for kind in (*changing, "get_detail", "get_catalog", "read_armory"):
        assert call(duel.player, type=kind, **about) == "sidearm.link.gm_only"
    call(duel.player, type="answer", action=action, answers={"hit": False})
    assert not duel.network.seen("proceed")
    # She is told that her own shot is open, and nothing of what it holds.
    shown = [prompt for told in duel.player.told("waiting") for prompt in told["prompts"]]
    bare = {"left": None, "card": None, "questions": [], "awaited": [], "review": None}
    assert shown[-1] == bare | {"action": action, "scene": duel.scene}
    assert all(prompt == shown[-1] for prompt in shown)
    duel.gm.call("rule", action, {}, True)
    assert (duel.tally, duel.gm.call("prompts")) == ((16, 1), [])


def test_a_player_cannot_answer_anothers_prompt(duel):
    ben = duel.join(BEN)
    prompt = duel.shoot_back()
    key = prompt["questions"][0]["key"]
    answer = {"type": "answer", "action": prompt["action"]}
    assert call(ben, **answer, answers={key: False}) == "sidearm.link.not_your_question"
    assert call(duel.player, **answer, answers={key: [9]}) == "sidearm.link.bad_answer"
    assert not any(told["prompts"] for told in ben.told("waiting"))
    duel.player.call("answer", prompt["action"], {key: True})
    assert (duel.tally, duel.player.call("prompts")) == ((20, 1), [])
    assert not duel.token("vera").statuses


def test_only_a_gm_is_believed_to_be_executing(duel):
    ben = duel.join(BEN)
    prompt = duel.shoot_back()
    send(ben, kind="resign", term=ben.told("beacon")[-1]["term"])
    send(ben, kind="waiting", prompts=[], held=[], advice=None)
    send(ben, kind="notice", level="error", text={"key": "Forged", "values": {}})
    call(ben, type="resume")
    assert (duel.player.notices, duel.gm.notices) == ([], [])
    assert (duel.player.state, duel.player.call("prompts")) == ("ready", [prompt])
    duel.player.call("answer", prompt["action"], {prompt["questions"][0]["key"]: False})
    assert (duel.tally, duel.player.call("prompts")) == ((20, 1), [])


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
        assert call(duel.player, **good | bad) == "sidearm.link.bad_message"
    for message in ({}, {"kind": "call"}, {"kind": "call", "id": "withnocall", "call": None}):
        send(duel.player, **message)
    assert duel.shoot() == APPLIED
    assert (duel.tally, len(duel.network.seen("hello"))) == ((16, 1), 1)
