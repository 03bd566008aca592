import pytest

from bridge.i18n.render import render
from rules import Action, RulesError, Rulings, Settings, apply, preview, resolve
from rules.core.errors import validated
from tests.rules.toy import SETTINGS, Loaded, find, scene, shot, token


def fire(snapshot, action=None, dice=None, **rulings):
    return resolve(snapshot, action or shot(), SETTINGS, dice or Loaded(), Rulings(**rulings))


def after(snapshot, *args, **rulings):
    return apply(snapshot, fire(snapshot, *args, **rulings).effects)


def test_a_hit_is_a_difference_and_a_fact():
    hit = after(scene())
    assert find(hit, "b").sheet["hp"] == 20
    assert find(hit, "a").facts == {"fired:": '1:{"arrows":1}'}


def test_tokens_of_one_actor_share_their_wounds_and_copies_do_not():
    linked = [token(name, 3, actor="same") for name in "bc"]
    hit = after(scene(token("a"), *linked, token("d", 4)))
    assert [find(hit, name).sheet["hp"] for name in "bcd"] == [20, 20, 30]


def test_the_hosts_floor_bounds_the_difference_but_not_the_wound():
    floored = scene(token("a"), token("b", 3, floors={"hp": 0}))
    victim = find(after(floored, dice=Loaded(d100=50)), "b")
    assert (victim.sheet["hp"], victim.statuses) == (0, ("out",))


def test_a_refusal_names_its_rule_and_can_be_waived():
    far = scene(token("a"), token("b", 21))
    refusal = fire(far)
    assert (refusal.kind, refusal.rule) == ("refusal", "P3")
    waived = fire(far, calls={refusal.waiver: True})
    assert waived.ruled
    assert find(apply(far, waived.effects), "b").sheet["hp"] == 20


def test_acting_out_of_turn_is_refused_unless_the_token_is_not_in_the_combat():
    clock = {"combat": "c", "round": 1, "turn": 0}
    assert fire(scene(clock=clock | {"order": ["b", "a"]})).rule == "T1"
    assert fire(scene(clock=clock | {"order": ["b"]})).kind == "outcome"


def test_a_ruling_changes_what_follows_and_says_so():
    forced = fire(scene(), dice=Loaded(d20=2), calls={"hit": True})
    lever = next(lever for lever in forced.levers if lever.key == "hit")
    assert (lever.proposed, lever.value, forced.ruled) == (False, True, True)
    assert find(apply(scene(), forced.effects), "b").sheet["hp"] == 20


def test_a_ruling_that_changes_nothing_is_not_shown():
    assert not fire(scene(), calls={"hit": True}).ruled


def test_standing_and_single_modifiers_and_the_gms_add_up():
    blessed = scene(token("a", modifiers=[{"label": "Bless", "value": 1}]), token("b", 3))
    action = shot(modifiers=[{"label": "High ground", "value": 2}])
    trace = fire(blessed, action, calls={"attack_modifier": 4}).trace
    assert [line.value for line in trace if line.kind == "modifier"] == [1, 2, 4]
    assert next(line.roll for line in trace if line.roll).total == 22


def test_a_missing_number_is_asked_for_and_never_taken_as_zero():
    blank = scene(token("a"), token("b", 3, sheet={"hp": 30}))
    (question,) = fire(blank).questions
    assert (question.token, question.field, question.default) == ("b", "guard", None)
    assert find(after(blank, answers={question.key: 16}), "b").sheet["hp"] == 30


def test_a_question_stops_the_rules_until_it_is_answered():
    dare = Action(id="dare", do="dare", by="a")
    (question,) = fire(scene(), dare).questions
    assert find(after(scene(), dare, answers={question.key: True}), "a").x == 9
    assert fire(scene(), dare, answers={question.key: False}).empty
    with pytest.raises(RulesError):
        fire(scene(), dare, answers={question.key: "yes"})


@pytest.mark.parametrize(
    "action",
    [shot(from_player=True, sure=True), Action(id="x", do="rest", from_player=True)],
    ids=["option", "verb"],
)
def test_a_player_cannot_do_what_is_the_gms(action):
    refusal = fire(scene(), action)
    assert (refusal.text.key, refusal.waiver) == ("core.refuse.gm_only", None)


def test_to_a_player_a_hidden_token_is_like_one_that_is_gone():
    lurking = scene(token("a"), token("b", 3, hidden=True))
    assert fire(lurking, shot(from_player=True)) == fire(scene(token("a")), shot(from_player=True))


def test_the_gm_is_told_of_hidden_tokens_and_of_a_player_going_down():
    def concerns(**victim):
        outcome = fire(scene(token("a"), token("b", 3, **victim)), dice=Loaded(d100=50))
        return [concern.key for concern in outcome.concerns]

    assert concerns() == []
    assert concerns(hidden=True) == ["core.concern.hidden"]
    assert concerns(player=True) == ["core.concern.down"]


@pytest.mark.parametrize(
    ("action", "nearest"),
    [
        (shot(targte="b"), "target"),
        (shot(weapon="bwo"), "bow"),
        (Action(id="x", do="shot"), "shoot"),
    ],
)
def test_an_unknown_name_suggests_the_nearest(action, nearest):
    with pytest.raises(RulesError) as caught:
        fire(scene(), action)
    assert caught.value.text.values["nearest"] == nearest


@pytest.mark.parametrize(("stored", "cause"), [("2:{}", "newer_fact"), ("1:{", "damaged_fact")])
def test_an_unreadable_fact_is_an_error_and_not_a_fresh_start(stored, cause):
    with pytest.raises(RulesError) as caught:
        fire(scene(token("a", facts={"fired:": stored}), token("b", 3)))
    assert caught.value.text.key == f"core.error.{cause}"


def volley(*shooters):
    shots = [{"by": by, "options": {"weapon": "bow", "target": "b"}} for by in shooters]
    return Action(id="volley", do="volley", options={"shots": shots})


def test_a_mob_fires_in_one_outcome_past_a_member_who_cannot():
    mob = scene(token("a"), token("b", 3), token("c", 40), token("d", 1))
    assert find(after(mob, volley("a", "c", "d")), "b").sheet["hp"] == 10
    assert fire(mob, volley("c")).rule == "P3"


def test_a_preview_plans_without_dice():
    def prospect(snapshot, **options):
        action = Action(id="x", do="shoot", by="a", options=options)
        return preview(snapshot, action, SETTINGS).modes[0].prospect

    assert prospect(scene()).unaimed
    assert prospect(scene(), targets=["b"]).targets == ("b",)
    assert prospect(scene(token("a"), token("b", 21)), target="b").refusal.rule == "P3"
    assert prospect(scene(grid={"unit": ""}), target="b").missing[0].kind == "unit"


@pytest.mark.parametrize(("do", "refused"), [("shoot", True), ("volley", False)])
def test_a_member_of_a_mob_is_previewed_out_of_turn(do, refused):
    waiting = scene(clock={"combat": "c", "round": 1, "turn": 0, "order": ["b", "a"]})
    action = Action(id="x", do=do, by="a", options={"target": "b"})
    assert bool(preview(waiting, action, SETTINGS).modes[0].prospect.refusal) is refused


def test_an_area_off_the_largest_map_is_a_named_error():
    with pytest.raises(RulesError):
        fire(scene(token("a", 1e6)), Action(id="x", do="smoke", by="a"))


def test_a_value_out_of_bounds_is_explained_in_the_readers_language():
    with pytest.raises(RulesError) as caught:
        fire(scene(), shot(modifiers=[{"label": "x", "value": 51}]))
    assert render(caught.value.text, "pl").endswith("może wynosić najwyżej 50.")


def test_what_bears_on_a_shot_is_hidden_with_its_shooter_or_its_target():
    trace = fire(scene(), shot(modifiers=[{"label": "From the roof", "value": 2}])).trace
    assert [line.about for line in trace if line.kind == "modifier"] == [("a", "b")]


def test_an_error_names_the_key_and_not_the_type_that_was_tried():
    with pytest.raises(RulesError) as caught:
        validated(Settings, {"ruleset": "toy", "options": {"tie": []}})
    assert caught.value.text.values["name"] == "options.tie"


@pytest.mark.parametrize(("d20", "result", "lost"), [(15, "hit", {"hp": 10}), (2, "miss", {})])
def test_a_shot_that_its_ruleset_does_not_report_gets_one_attack(d20, result, lost):
    (attack,) = resolve(scene(), shot(), SETTINGS, Loaded(d20=d20)).attacks
    assert (attack.shooter, attack.weapon, attack.result) == ("a", "bow", result)
    assert [(row.token, row.result, row.lost) for row in attack.victims] == [("b", result, lost)]
