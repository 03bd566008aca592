"""What a replay keeps, voids and tells. `test_replay_property.py` compares whole fights."""

from dataclasses import replace

import pytest

from bridge.i18n.render import render
from rules import Action, Clock, Gun, Rulings, SetStatus, apply, resolve
from rules.core.text import text
from rules.engine.replay import Amendment, Entry, Revision, Unanswered, replay
from rules.engine.replay.net_change import net_changes
from rules.engine.replay.notes import notes
from rules.engine.replay.summary import Summary, before_and_after
from tests.rules.toy import SETTINGS, Loaded, edited, find, scene, shot, token

DAMAGE = "victim/b/damage:faces"


class Fight:
    def __init__(self, *tokens):
        self.scene, self.entries = scene(*tokens), []

    def play(self, action, damage=10, **rulings):
        dice, rulings = Loaded(d100=damage), Rulings(**rulings)
        outcome = resolve(self.scene, action, SETTINGS, dice, rulings)
        entry = Entry(action.id, self.scene, action, SETTINGS, dice, rulings, outcome, outcome)
        self.entries.append(entry)
        self.scene = apply(self.scene, outcome.effects)

    def edit(self, name, **changes):
        self.scene = edited(self.scene, name, **changes)

    def replay(self, calls=None):
        """Undoes the first action or, with `calls`, corrects it."""
        first = self.entries[0].id
        revision = Revision(target=first, undone=() if calls else (first,))
        return replay(
            self.entries, revision.amended(first, Amendment(calls=calls or {})), self.scene
        )

    def revise(self, calls=None):
        summary = Summary(self.replay(calls))
        self.scene = apply(self.scene, summary.replay.effects)
        self.notes = " ".join(map(render, notes(summary)))
        return summary

    def hp(self, name):
        return find(self.scene, name).sheet["hp"]


@pytest.mark.parametrize(
    ("limits", "edited_to", "damage", "hp"),
    [
        ({}, 24, 1, 33),
        ({"ceilings": {"hp": 30}}, 24, 1, 30),
        ({"ceilings": {"hp": 30}}, 35, 1, 35),
        ({}, 2, 25, 0),
        ({"floors": {"hp": 1}}, 2, 25, 1),
    ],
)
def test_an_edit_is_kept_as_an_amount_within_the_limits(limits, edited_to, damage, hp):
    fight = Fight(token("a"), token("b", 5, **limits))
    fight.play(shot())
    fight.edit("b", hp=edited_to)
    fight.revise({DAMAGE: [damage]})
    assert fight.hp("b") == hp
    assert "An edit made by hand is kept: b" in fight.notes


@pytest.mark.parametrize(("damage", "edited_to", "statuses"), [(10, 0, ()), (30, -35, ("out",))])
def test_statuses_follow_an_edit_that_was_never_reported(damage, edited_to, statuses):
    fight = Fight()
    fight.play(shot(), damage)
    fight.edit("b", hp=edited_to, statuses=("out",))
    fight.revise()
    assert find(fight.scene, "b").statuses == statuses


IMPLIED = {"statuses": ("out", "asleep", "limp"), "implied": {"asleep": "out", "limp": "asleep"}}


@pytest.mark.parametrize(("second", "statuses"), [(5, ()), (30, ("asleep", "limp", "out"))])
def test_what_the_game_system_added_to_a_status_lasts_only_while_that_does(second, statuses):
    fight = Fight()
    fight.play(shot(), 30)
    fight.edit("b", **IMPLIED)
    fight.play(shot("second"), second)
    assert find(fight.replay().actions[1].scene, "b").statuses == ()
    fight.revise()
    assert (tuple(sorted(find(fight.scene, "b").statuses)), fight.notes) == (statuses, "")


def test_what_the_game_system_took_away_again_is_no_edit_by_hand():
    fight = Fight(token("a"), token("b", 5), token("c", 6))
    fight.play(shot(), 30)
    fight.edit("b", **IMPLIED)
    fight.play(shot("second", target="c"))
    fight.edit("b", statuses=("out",), implied=None)
    fight.revise()
    assert (find(fight.scene, "b").statuses, fight.notes) == ((), "")


def test_tokens_that_share_an_actor_share_their_difference():
    fight = Fight(token("a"), token("b", 5, actor="twins"), token("c", 6, actor="twins"))
    fight.play(shot())
    fight.play(shot("second", target="c"), 25)
    fight.scene = fight.scene.model_copy(update={"tokens": fight.scene.tokens[::2]})
    fight.revise()
    assert (fight.hp("c"), find(fight.scene, "c").statuses, fight.notes) == (5, (), "")


@pytest.mark.parametrize("returns", [True, False])
def test_an_absent_tokens_difference_waits(returns):
    fight = Fight(token("a"), token("b", 5), token("c", 6))
    fight.play(shot())
    a, b, c = fight.scene.tokens
    fight.scene = fight.scene.model_copy(update={"tokens": (a, c)})
    fight.play(shot("second", target="c"))
    if returns:
        fight.scene = fight.scene.model_copy(update={"tokens": (*fight.scene.tokens, b)})
    fight.revise()
    hp = [each.sheet["hp"] for each in fight.scene.tokens]
    assert (hp, "no longer on the scene" in fight.notes) == (
        ([30, 20, 30], False) if returns else ([30, 20], True)
    )


@pytest.mark.parametrize("today", [True, False])
def test_a_missing_number_comes_from_todays_sheet_or_else_the_gm(today):
    fight = Fight(token("a"), token("b", 5, sheet={"hp": 30}))
    fight.play(shot(sure=True))
    fight.entries[0] = replace(fight.entries[0], action=shot())
    if today:
        fight.edit("b", sheet={"hp": 20, "guard": 99})
        assert "a new answer for b" in (fight.revise({"attack_modifier": 1}) and fight.notes)
        assert fight.hp("b") == 30
    else:
        asking = fight.replay({"attack_modifier": 1})
        assert isinstance(asking, Unanswered)
        assert [question.key for question in asking.asking.questions] == ["sheet:b:guard"]


@pytest.mark.parametrize(("stored_damage", "hp", "kept"), [(25, 5, False), (22, 8, True)])
def test_an_entry_of_other_rules_keeps_its_effects_unless_it_reproduces(stored_damage, hp, kept):
    fight = Fight()
    fight.play(shot())
    fight.play(shot("second"), stored_damage)
    fight.entries[1] = replace(fight.entries[1], other_version=True, dice=Loaded(d100=25))
    fight.revise()
    assert (fight.hp("b"), "earlier rules" in fight.notes) == (hp, kept)


def test_a_result_that_is_kept_makes_the_gm_look_first():
    fight = Fight()
    fight.play(shot())
    fight.play(shot("second"))
    assert not fight.replay().incomplete
    fight.entries[1] = replace(fight.entries[1], other_version=True, dice=Loaded(d100=25))
    assert fight.replay().incomplete


@pytest.mark.parametrize(("due_turn", "hp"), [(1, 30), (7, 20)])
def test_a_timed_fact_as_0_2_0_stored_it_is_replayed_unless_it_disagrees(due_turn, hp):
    fight = Fight(token("a"), token("b", 5), token("c", 6))
    clock = Clock(combat="c", round=1, turn=0, order=("a", "c"))
    fight.scene = fight.scene.model_copy(update={"clock": clock})
    fight.play(shot())
    fight.play(shot("second", target="c", poisoned=True))
    stored = f'1:{{"due":{{"token":"c","edge":"start","combat":"c","turn":{due_turn}}}}}'
    second = fight.entries[1]
    effects = tuple(
        effect.model_copy(update={"value": stored}) if effect.token is None else effect
        for effect in second.outcome.effects
    )
    outcome = second.outcome.model_copy(update={"effects": effects})
    fight.entries[1] = replace(second, outcome=outcome, current=outcome, other_version=True)
    fight.scene = apply(second.snapshot, effects)
    # Had the first shot dropped its own shooter, there would have been no second.
    fight.entries[0] = replace(fight.entries[0], action=shot(target="a"))
    fight.revise({"victim/a/damage:faces": [30]})
    assert (fight.hp("c"), "poison:c:" in fight.scene.facts) == (hp, hp < 30)


def test_only_the_actions_that_used_a_changed_actor_are_resolved_again():
    fight = Fight(token("a"), token("b", 0, 5), token("c", 6), token("d", 9))
    fight.play(shot())
    fight.play(shot("apart", by="c", target="d"))
    fight.play(shot("again", by="c"))
    stands = [each.result is each.entry.outcome for each in fight.replay().actions]
    assert stands == [False, True, False]


def test_a_ruling_that_no_longer_comes_up_lies_dormant():
    fight = Fight()
    fight.play(shot(), calls={DAMAGE: [3]})
    fight.revise({"hit": False})
    assert (fight.hp("b"), "no longer applies" in fight.notes) == (30, True)


def test_a_ruling_for_any_victim_is_not_dormant_while_it_holds():
    fight = Fight()
    fight.play(shot())
    fight.revise({"damage:faces": [3]})
    assert (fight.hp("b"), "no longer applies" in fight.notes) == (27, False)


def test_a_condition_that_an_undo_lifts_is_named_in_the_readers_language():
    fight = Fight(token("a"), token("b", 5, statuses=("blind",)))
    lifted = SetStatus(token="b", status="blind", active=False)
    (change,) = net_changes(fight.scene, (lifted,), SETTINGS)
    assert change.text.values["what"] == text("core.condition.blind")


def test_a_move_by_someone_now_down_is_kept_and_told():
    fight = Fight()
    fight.play(shot())
    fight.edit("b", x=9)
    fight.play(Action(id="walk", do="move", by="b", options={"path": [(5, 0), (9, 0)]}))
    fight.revise({DAMAGE: [30]})
    assert (find(fight.scene, "b").x, "would have been down" in fight.notes) == (9, True)


def test_a_later_action_in_error_is_void():
    fight = Fight()
    fight.play(shot())
    fight.play(shot("second"))
    fight.entries[1] = replace(fight.entries[1], rulings=Rulings(calls={"hit": "perhaps"}))
    (void,) = fight.revise().changed
    assert ("does not fit" in render(void.result.text), fight.hp("b")) == (True, 30)


def test_damage_that_the_system_dealt_to_a_foe_at_zero_is_counted():
    fight = Fight(token("a"), token("b", 5, floors={"hp": 0}))
    fight.play(shot(), damage=30)
    fight.play(Action(id="axe", do="changed", by="b", options={"hp_before": 0, "overkill": 12}))
    fight.revise()
    assert fight.hp("b") == 18


def test_a_later_action_with_the_same_results_is_told_by_its_figures():
    fight = Fight(token("a"), token("b", 5, floors={"hp": 0}))
    fight.play(shot(), damage=25)
    fight.play(shot("again"), damage=10)
    (later,) = fight.revise().changed
    was, now = before_and_after(later)
    (line,) = set(map(render, now)) - set(map(render, was))
    assert line.startswith("b · ") and line.endswith(": -10")


BOW = Gun(type="bow", supply="arrows")


def after_a_handover():
    """`a` has given `b` a bow and its 8 arrows. `b` had 5 bolts of its own."""
    armed = token("a", sheet={"hp": 30, "stock:arrows": 8}, guns={"bow": BOW})
    fight = Fight(armed, token("b", 1, sheet={"hp": 30, "stock:bolts": 5}, weapons=[]))
    fight.play(Action(id="give", do="give", by="a", options={"weapon": "bow", "to": "b"}))
    return fight


def belongings(fight):
    return [
        (t.carried(), {key: n for key, n in t.sheet.items() if key.startswith("stock:") and n})
        for t in fight.scene.tokens
    ]


def test_a_gun_that_was_passed_on_out_of_sight_is_not_copied():
    fight = after_a_handover()
    fight.edit("b", weapons=(), guns=None, sheet={"hp": 30, "stock:bolts": 5})
    fight.revise()
    assert belongings(fight) == [({}, {}), ({}, {"stock:bolts": 5})]
    assert "does not get" in fight.notes


def test_a_gun_whose_giver_is_gone_stays_where_it_is():
    fight = after_a_handover()
    fight.scene = fight.scene.model_copy(update={"tokens": fight.scene.tokens[1:]})
    fight.revise()
    assert belongings(fight) == [({"bow": BOW}, {"stock:arrows": 8, "stock:bolts": 5})]
    assert "nobody here to hand it to" in fight.notes


def test_a_gun_goes_back_as_it_now_is_with_the_ammunition_that_came_with_it():
    fight = after_a_handover()
    mine = Gun(type="bow", name="Mine", supply="bolts")
    fight.edit("b", guns={"bow": mine}, facts={"nick:bow": "1:{}"})
    fight.revise()
    returned = mine.model_copy(update={"supply": "arrows"})
    assert belongings(fight) == [({"bow": returned}, {"stock:arrows": 8}), ({}, {"stock:bolts": 5})]
    assert [t.facts for t in fight.scene.tokens] == [{"nick:bow": "1:{}"}, None]


def test_grenades_go_back_with_those_that_were_added_to_their_stack():
    stack = Gun(type="bow", item="stack", supply="stack")
    armed = token("a", sheet={"hp": 30, "stock:stack": 2}, guns={"bow": stack})
    fight = Fight(armed, token("b", 1, weapons=[]))
    fight.play(Action(id="give", do="give", by="a", options={"weapon": "bow", "to": "b"}))
    fight.edit("b", sheet={"hp": 30, "stock:stack": 5})
    fight.revise()
    assert belongings(fight) == [({"bow": stack}, {"stock:stack": 5}), ({}, {})]


@pytest.mark.parametrize(("item", "supply"), [(None, "arrows"), ("stack", "stack")])
def test_a_handover_that_0_2_0_stored_goes_back_with_its_ammunition(item, supply):
    """That release named a stock after its gun. Today's table names it after its item."""
    armed = token("a", sheet={"hp": 30, "stock:bow": 8}, guns={"bow": Gun(type="bow", item=item)})
    fight = Fight(armed, token("b", 1))
    fight.play(Action(id="give", do="give", by="a", options={"weapon": "bow", "to": "b"}))
    bow = Gun(type="bow", item=item, supply=supply)
    fight.edit("a", sheet={"hp": 30})
    fight.edit("b", sheet={"hp": 30, f"stock:{supply}": 8}, guns={"bow-2": bow})
    fight.revise()
    mine, theirs = ({"bow": bow}, {f"stock:{supply}": 8}), ({"bow": Gun(type="bow")}, {})
    assert (belongings(fight), fight.notes) == ([mine, theirs], "")


def test_ammunition_that_is_gone_does_not_come_back():
    fight = after_a_handover()
    fight.edit("b", sheet={"hp": 30, "stock:arrows": 3})
    fight.revise()
    assert belongings(fight) == [({"bow": BOW}, {"stock:arrows": 3}), ({}, {})]
    assert "5 fewer" in fight.notes
