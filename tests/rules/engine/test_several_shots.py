"""A mob's volley, and one shooter's full attack."""

import pytest

from rules import Action, SeededDice, preview, resolve
from tests.rules.cyberdark.cast import game, wounds
from tests.rules.faralchar import table as faralchar
from tests.rules.playing import step

GANG = {f"g{n}": {"at": [4, n], "firearms": 7, "weapons": ["pistol"]} for n in range(3)}
CREW = {"b": {"side": "crew", "at": [0, 2]}}
MISSES = {"d12": [11] * 6}


def volley(pick, *targets, options=None, **keys):
    shots = [{"by": by, "options": options or {}} for by in GANG]
    return step("volley", None, shots=shots, pick=pick, targets=list(targets), **keys)


def shot_at(played):
    return [attack.victims[0].token for attack in played.last.attacks]


@pytest.mark.parametrize(
    ("order", "targets"),
    [
        (volley("nearest", **MISSES), ["a", "a", "b"]),
        (volley("nearest", "b", **MISSES), ["b", "b", "b"]),
        (volley("spread", "a", "b", **MISSES), ["a", "b", "b"]),
        (volley("chosen", "a", "b", options={"target": "b"}, **MISSES), ["b", "b", "b"]),
    ],
)
def test_each_shooter_gets_a_target(order, targets):
    assert shot_at(game(order, **GANG, **CREW)) == targets


def test_a_shooter_whose_target_has_dropped_takes_the_next_and_then_holds_fire():
    order = volley("chosen", "a", "b", d12=[3] * 4, d6=wounds(8))
    played = game(order, **GANG, a={"hp": 1}, b=CREW["b"] | {"hp": 1})
    assert shot_at(played) == ["a", "b"]
    assert played.said()[-1] == "g2 does not attack. No target is left standing."


def test_the_nearest_is_one_that_can_be_shot():
    box = [[1, -1, 1, 1], [-1, 1, 1, 1]]
    assert (
        shot_at(game(volley("nearest", dice=None), **GANG, **CREW, top={"walls": box})) == ["b"] * 3
    )


def test_one_who_lacks_the_weapon_never_falls_back_on_an_explosive():
    gang = {
        "g0": GANG["g0"] | {"weapons": [{"id": "mine", "type": "smg"}]},
        "g1": GANG["g1"] | {"weapons": ["grenade", "shotgun"]},
        "g2": GANG["g2"] | {"weapons": ["grenade"]},
    }
    order = volley("nearest", options={"weapon": "smg", "mode": "autofire"}, dice=None)
    fired = [
        (attack.weapon, attack.mode)
        for attack in game(order, **gang, **CREW, a={"hp": 99}).last.attacks
    ]
    assert fired == [("mine", "autofire"), ("shotgun", "single")]


def test_a_preview_picks_as_the_volley_does():
    played = game(**GANG, **CREW)
    options = {"pick": "spread", "targets": ["a", "b"], "shooters": list(GANG)}
    actions = [Action(id="p", do="volley", by=by, options=options) for by in GANG]
    seen = [preview(played.snapshot, action, played.settings).modes[0] for action in actions]
    assert [mode.prospect.targets for mode in seen] == [("a",), ("b",), ("b",)]


def without_numbers(snapshot):
    blank = [
        t.model_copy(update={"sheet": {"hp": 9}}) if t.id in GANG else t for t in snapshot.tokens
    ]
    return snapshot.model_copy(update={"tokens": tuple(blank)})


def test_a_preview_spreads_shooters_whose_numbers_are_missing():
    played = game(**GANG, **CREW)
    options = {"pick": "spread", "targets": ["a", "b"], "shooters": list(GANG)}
    actions = [Action(id="p", do="volley", by=by, options=options) for by in GANG]
    seen = [preview(without_numbers(played.snapshot), one, played.settings) for one in actions]
    assert [one.modes[0].prospect.options["target"] for one in seen] == ["a", "b", "b"]


def test_every_missing_number_is_asked_for_at_once():
    played = game(volley("nearest", dice=None), **GANG, a={"hp": 1}, b={"side": "foes"}).steps[0]
    snapshot = without_numbers(played.before)
    asked = resolve(snapshot, played.action, game().settings, SeededDice(b""))
    assert [(q.token, q.field) for q in asked.questions] == [(by, "firearms") for by in GANG]


def full_attack(*targets, **keys):
    shots = [{"weapon": "pistol", "target": target} for target in targets]
    return step("full_attack", shots=shots, from_player=True, **keys)


@pytest.mark.parametrize("clock", [True, False])
def test_a_full_attack_is_one_outcome_whose_second_shot_takes_its_penalty(clock):
    played = game(full_attack("b", "c", d12=[11] * 3), c={"at": [8, 1]}, top={"clock": clock})
    assert (shot_at(played), played.modifiers()) == (["b", "c"], [("C5", -1)])


def test_a_full_attack_does_not_shoot_the_fallen_or_go_on_after_a_jam():
    assert shot_at(game(full_attack("b", "b", d12=[3], d6=wounds(4)), b={"hp": 1})) == ["b"]
    assert shot_at(game(full_attack("b", "b", d12=[12]))) == ["b"]


def test_a_shot_that_is_not_made_lists_no_modifiers():
    order = step("full_attack", shots=[{"weapon": "gun", "target": "b"}] * 2, d20=[1])
    played = faralchar.game(order, a={"bab": 6}, top={"settings": {"misfire": 1}})
    assert [value for _, value in played.modifiers() if value in (6, -5)] == [6]


def test_a_full_attack_is_refused_whole_if_its_first_shot_is():
    assert game(full_attack("b", "b"), b={"at": [40, 0]}).refusals == ["C4"]


def test_a_full_attack_is_previewed_with_what_it_will_declare():
    played = faralchar.game(a={"bab": 11, "weapons": ["auto"]})

    def first_mode(**options):
        action = Action(id="look", do="shoot", by="a", options={"target": "b", **options})
        return preview(played.snapshot, action, played.settings).modes[0]

    full, typed = first_mode(attacks=3), first_mode(shots=3)
    assert full.prospect.total == typed.prospect.total < first_mode().prospect.total
    assert "shots" not in [field.key for field in full.mode.fields]


def test_a_player_cannot_slip_the_gms_call_into_a_later_shot():
    order = full_attack("b", "b", d12=[11])
    order["shots"][1]["cover"] = "none"
    assert shot_at(game(order)) == ["b"]


def test_a_previews_total_leaves_out_what_modifies_the_damage():
    played = faralchar.game(a={"weapons": ["auto"]})
    extra = [{"label": "Hot load", "value": 5, "applies": "damage"}, {"label": "Luck", "value": 1}]
    plain, changed = (played.preview(target="b", modifiers=m).modes[0] for m in ([], extra))
    assert changed.prospect.total == plain.prospect.total + 1
