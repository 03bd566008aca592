"""Whatever lasts keeps its time, whoever leaves the tracker or the scene."""

import pytest

from rules import Action, Clock, SeededDice, apply, next_turn, resolve
from tests.rules.faralchar.table import WEAPONS, game, settings, shoot, spray, throw
from tests.rules.playing import step, turn


def grenade(**keys):
    return {"weapons": WEAPONS | {"egg": {"kind": "grenade", "increment": 6, "radius": 3, **keys}}}


SMOKE, FLASH = grenade(smoke=2), grenade(status="blind", status_rounds=2, save_dc=99)
FAR = {"c": {"at": [0, 20]}}


def without(snapshot, token, deleted):
    """The tracker goes on to the next in the order."""
    order = tuple(other for other in snapshot.clock.order if other != token)
    clock = Clock(combat=snapshot.clock.combat, round=1, turn=0, order=order)
    tokens = tuple(t for t in snapshot.tokens if not (deleted and t.id == token))
    return snapshot.model_copy(update={"clock": clock, "tokens": tokens})


def ends(played, kind, leaver, deleted=False):
    """The round and the token in whose turn the last fact of `kind` ends, and the scene then."""
    scene = without(played.snapshot, leaver, deleted)
    for number in range(12):
        action = Action(id=f"turn{number}", do="turn")
        scene = apply(scene, resolve(scene, action, played.settings, SeededDice(b"")).effects)
        if not any(key.startswith(f"{kind}:") for key in scene.facts):
            return (scene.clock.round, scene.clock.active), scene
        scene = next_turn(scene)
    raise AssertionError(f"{kind} never ends")


@pytest.mark.parametrize("deleted", [False, True])
def test_smoke_clears_on_time_without_its_thrower(deleted):
    assert ends(game(throw(d20=[9]), top=SMOKE, **FAR), "smoke", "a", deleted)[0] == (3, "b")


@pytest.mark.parametrize("deleted", [False, True])
def test_a_fuse_burns_down_without_its_thrower(deleted):
    lit = game(throw(d20=[9]), top=settings(fuse="next_turn"), **FAR)
    when, scene = ends(lit, "fuse", "a", deleted)
    assert when == (2, "b")
    assert next(token for token in scene.tokens if token.id == "b").sheet["hp"] < 100


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        (spray(d20=[2]), "cone"),
        (step("aim", weapon="gun", target="b"), "aiming"),
        (step("overwatch", weapon="gun", at=[9, 9]), "overwatch"),
    ],
)
def test_what_a_token_holds_ends_on_time_if_it_leaves_and_at_once_if_it_is_deleted(action, kind):
    played = game(action, **FAR)
    assert ends(played, kind, "a")[0] == (2, "b")
    when, scene = ends(played, kind, "a", deleted=True)
    assert (when, scene.facts) == ((1, "b"), {})


def test_a_status_ends_on_time_when_its_bearer_leaves():
    when, scene = ends(game(throw(d20=[9, 2]), top=FLASH, **FAR), "afflicted", "b")
    assert (when, scene.tokens[1].statuses) == ((3, "a"), ())


def test_a_fire_burns_on_when_its_bearer_leaves():
    lit = game(shoot("flamer", d20=[10, 14], d8=[2, 2], d6=[3]), b={"reflex": -5}, **FAR)
    scene = without(lit.snapshot, "b", deleted=False)
    burnt = []
    for number in range(4):
        scene = next_turn(scene)
        outcome = resolve(scene, Action(id=f"turn{number}", do="turn"), lit.settings, Ones())
        scene = apply(scene, outcome.effects)
        burnt.append(bool(outcome.attacks))
    assert burnt == [True, False, True, False]


class Ones:
    def faces(self, label, sides, count):
        return [1] * count


def test_the_actions_of_a_thrower_who_has_left_do_not_hasten_its_smoke():
    gone = {"clock": {"order": ["b"], "turn": 0}}
    played = game(throw(d20=[9]), shoot(dice=None, scene=gone), turn("b"), top=SMOKE)
    assert played.areas[0]["live"]


def test_what_0_2_0_stored_keeps_its_time_too():
    played = game(throw(d20=[9]), top=SMOKE, **FAR)
    facts = {key: fact.replace(',"round":3', "") for key, fact in played.snapshot.facts.items()}
    assert facts != played.snapshot.facts
    played.snapshot = played.snapshot.model_copy(update={"facts": facts})
    assert ends(played, "smoke", "a", deleted=True)[0] == (3, "b")


def test_outside_a_combat_a_volley_is_a_turn_for_each_shooter():
    shots = [{"by": "b", "options": {"weapon": "gun", "target": "a"}}]
    volley, top = step("volley", None, shots=shots, dice=None), FLASH | {"clock": False}
    blind = [
        game(throw(d20=[9, 2]), *[volley] * count, top=top, b={"weapons": ["gun"]})["b.blind"]
        for count in (1, 2)
    ]
    assert blind == [True, False]


def test_outside_a_combat_a_thrower_is_blind_beyond_the_turn_of_its_throw():
    top = grenade(status="blind", save_dc=99) | {"clock": False}
    own_feet = throw(at=[0, 1], d20=[9, 2])
    assert game(own_feet, top=top)["a.blind"]
    assert not game(own_feet, shoot(dice=None), top=top)["a.blind"]
