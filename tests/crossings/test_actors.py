"""An actor is linked, unlinked or on another scene too: the right one changes."""

from rules import Action, apply
from tests.crossings.samples import every
from tests.crossings.steps import CAST
from tests.crossings.table import Table, settle, state


def held(token):
    """What a token's actor holds, less the marks that only a linked one needs."""
    facts = {k: v for k, v in (token.facts or {}).items() if not k.startswith("timed_status:")}
    return token.sheet, sorted(token.statuses), facts, token.carried()


def with_twins(sample, linked):
    """Each token has a twin far away. The twins come first, so that no rule finds them by luck."""
    table = Table(sample)
    tokens = [t.model_copy(update={"actor": t.id if linked else None}) for t in table.scene.tokens]
    twins = [t.model_copy(update={"id": f"{t.id}-twin", "x": t.x - 500}) for t in tokens]
    table.set(tokens=(*twins, *tokens))
    return table


@every()
def test_a_linked_twin_changes_too_and_an_unlinked_one_does_not(sample):
    plain, linked, unlinked = Table(sample), with_twins(sample, True), with_twins(sample, False)
    opening = plain.scene
    for table in (plain, linked, unlinked):
        table.play_sample()
        table.pass_round()
    for token in opening.tokens:
        expected, twin = held(plain.token(token.id)), f"{token.id}-twin"
        assert held(linked.token(token.id)) == held(linked.token(twin)) == expected
        assert held(unlinked.token(token.id)) == expected
        if sample.step.do != "rest":  # That is for everyone on the scene.
            assert held(unlinked.token(twin)) == held(token)


@every()
def test_turns_on_another_scene_leave_its_actor_as_it_is(sample):
    table = Table(sample, **{token: {"actor": token} for token in CAST})
    table.play_sample()
    visitors = tuple(t.model_copy(update={"id": f"{t.id}-there"}) for t in table.scene.tokens)
    there = table.scene.model_copy(update={"tokens": visitors, "facts": {}, "clock": None})
    outcome = settle(there, Action(id="there", do="advance"), table.settings).result
    assert state(apply(there, outcome.effects)) == state(there)
