from itertools import count

from rules import Action, apply, preview, resolve
from rules.core.scene.clock import Clock
from tests.rules.toy import SETTINGS, Loaded, edited, find, scene, shot

IDS = count()


def at(snapshot, round, turn, order=("a", "b"), combat="c"):
    clock = Clock(combat=combat, round=round, turn=turn, order=order)
    return snapshot.model_copy(update={"clock": clock})


def do(snapshot, verb, by=None, **options):
    action = Action(id=f"action{next(IDS)}", do=verb, by=by, options=options)
    return apply(snapshot, resolve(snapshot, action, SETTINGS, Loaded()).effects)


def poisoned(snapshot=None):
    """`b` is left with 20 hit points, and loses 3 as each of its turns starts."""
    return do(snapshot or at(scene(), 1, 0), "shoot", "a", weapon="bow", target="b", poisoned=True)


def hp(snapshot):
    return find(snapshot, "b").sheet["hp"]


def areas(snapshot):
    return [key for key in snapshot.facts if key.startswith("area:")]


def test_a_deadline_waits_for_its_turn():
    assert hp(do(poisoned(), "turn")) == 20
    assert hp(do(at(poisoned(), 1, 1), "turn")) == 17


def test_a_repeated_or_stepped_back_turn_does_nothing_twice():
    once = do(at(poisoned(), 1, 1), "turn")
    assert hp(do(once, "turn")) == 17
    assert hp(do(at(do(at(once, 1, 0), "turn"), 1, 1), "turn")) == 17


def test_the_next_action_settles_missed_turns_once():
    assert hp(do(at(poisoned(), 5, 0), "smoke", "a")) == 17


def test_a_newcomer_to_the_order_moves_no_deadline():
    assert hp(do(at(poisoned(), 1, 1, order=("c", "a", "b")), "turn")) == 20


def test_a_deadline_from_before_the_combat_waits_for_the_first_turn():
    waiting = poisoned(scene())
    assert hp(do(at(waiting, 1, 0), "turn")) == 20
    assert hp(do(at(waiting, 1, 1), "turn")) == 17


def test_without_combat_the_gm_gets_a_button_and_an_action_is_a_turn():
    waiting = poisoned(scene())
    (lingering,) = preview(waiting, Action(id="x", do="shoot"), SETTINGS).lingering
    assert (lingering.token, lingering.stalled) == ("b", True)
    assert hp(do(waiting, "smoke", "a")) == 20
    assert hp(do(waiting, "advance")) == 17
    assert hp(do(waiting, "smoke", "b")) == 17


def test_dice_rolled_before_a_refusal_stand():
    weak = at(edited(poisoned(), "b", hp=2), 1, 1)
    outcome = resolve(weak, shot(by="b", target="a"), SETTINGS, Loaded())
    assert outcome.stopped.rule == "P2"
    assert hp(apply(weak, outcome.effects)) == -1


def test_a_status_removed_by_hand_stays_removed():
    cured = do(at(edited(poisoned(), "b", statuses=()), 1, 1), "turn")
    assert (hp(cured), find(cured, "b").statuses, cured.facts) == (20, (), {})


def test_nothing_catches_up_after_a_pause():
    resumed = do(at(poisoned(), 4, 1), "resume")
    assert hp(do(resumed, "turn")) == 20
    assert hp(do(at(resumed, 5, 1), "turn")) == 17


def test_an_area_outlives_its_fact_by_one_turn():
    smoking = do(at(do(at(scene(), 1, 0), "smoke", "a"), 1, 1), "turn")
    spent = do(at(smoking, 2, 0), "turn")
    assert len(areas(spent)) == 1
    assert areas(do(at(spent, 2, 1), "turn")) == []


def test_a_pinned_area_stays():
    smoking = do(at(scene(), 1, 0), "smoke", "a")
    pinned = do(smoking, "pin", area=areas(smoking)[0].removeprefix("area::"))
    assert areas(do(at(do(at(pinned, 2, 0), "turn"), 2, 1), "turn")) == areas(smoking)


def test_a_deleted_token_leaves_no_orphan():
    smoking = do(scene(), "smoke", "a")
    deleted = smoking.model_copy(update={"tokens": smoking.tokens[1:]})
    assert do(deleted, "turn").facts == {}


def test_resting_clears_what_lingers():
    rested = do(do(poisoned(), "smoke", "a"), "rest")
    assert (rested.facts, find(rested, "b").statuses, hp(rested)) == ({}, (), 20)


def test_what_an_open_action_is_settling_is_left_to_it():
    due = at(poisoned(), 1, 1)
    first = resolve(due, Action(id="first", do="turn"), SETTINGS, Loaded())
    second = Action(id="second", do="turn", held=first.settling)
    assert not first.empty
    assert resolve(due, second, SETTINGS, Loaded()).empty
