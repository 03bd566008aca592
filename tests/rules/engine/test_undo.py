import pytest

from rules import Action, Conflict, Rulings, apply, resolve, undo
from tests.rules.toy import SETTINGS, Loaded, edited, find, scene, shot, token


def play(snapshot, action=None, damage=10, **rulings):
    outcome = resolve(snapshot, action or shot(), SETTINGS, Loaded(d100=damage), Rulings(**rulings))
    return outcome, apply(snapshot, outcome.effects)


def undone(snapshot, *outcomes):
    return apply(snapshot, undo(snapshot, SETTINGS, outcomes).effects)


@pytest.mark.parametrize(
    "action", [shot(poisoned=True), Action(id="x", do="smoke", by="a")], ids=["shot", "area"]
)
def test_undo_restores_everything(action):
    outcome, changed = play(scene(), action, damage=50)
    assert changed != scene()
    assert undone(changed, outcome) == scene()


def test_undo_keeps_a_later_heal():
    outcome, hit = play(scene())
    assert find(undone(edited(hit, "b", hp=24), outcome), "b").sheet["hp"] == 34


@pytest.mark.parametrize(("damage", "hp_since", "statuses"), [(10, 0, ()), (30, -35, ("out",))])
def test_undo_works_out_down_again(damage, hp_since, statuses):
    outcome, hit = play(scene(), damage=damage)
    since = edited(hit, "b", hp=hp_since, statuses=("out",))
    assert find(undone(since, outcome), "b").statuses == statuses


def test_undo_conflicts_on_a_fact_written_since_unless_both_go():
    first, once = play(scene())
    second, twice = play(once, shot("again"))
    conflict = undo(twice, SETTINGS, [first])
    assert isinstance(conflict, Conflict)
    assert [fact.key for fact in conflict.facts] == ["fired:"]
    assert undone(twice, first, second) == scene()


def test_undo_moves_a_token_back_only_from_where_it_was_put():
    outcome, moved = play(scene(), Action(id="x", do="dare", by="a"), answers={"dare:a": True})
    assert undone(moved, outcome) == scene()
    assert find(undone(edited(moved, "a", x=4), outcome), "a").x == 4


def test_undo_passes_over_a_deleted_token():
    outcome, hit = play(scene())
    alone = hit.model_copy(update={"tokens": hit.tokens[:1]})
    assert undone(alone, outcome).tokens == scene().tokens[:1]


def test_undo_gives_back_no_more_than_the_hosts_maximum():
    outcome, hit = play(scene())
    healed = edited(hit, "b", hp=27, ceilings={"hp": 30})
    assert find(undone(healed, outcome), "b").sheet["hp"] == 30


def test_undo_hands_a_gun_back_with_its_stock():
    start = scene(token("a", sheet={"hp": 30, "stock:bow": 4}), token("b", 1, weapons=[]))
    giving = Action(id="x", do="give", by="a", options={"weapon": "bow", "to": "b"})
    outcome, given = play(start, giving)
    back = undone(given, outcome)
    assert [(t.weapons, t.sheet["stock:bow"]) for t in back.tokens] == [(("bow",), 4), ((), 0)]
