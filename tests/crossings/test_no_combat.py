"""No combat is running: an action does the same, and turns still end."""

from tests.crossings.samples import every
from tests.crossings.steps import CAST, do, next_turn_of
from tests.crossings.table import Table, hits

#: Everyone fires at the witness, who is out of the way of all that a sample leaves.
SHOTS = {
    token: {"weapon": "pistol", "target": "doer" if token == "witness" else "witness"}
    for token in CAST
}
WAYS = {
    "shots": [do("shoot", by=token, **shot) for token, shot in SHOTS.items()],
    "volleys": [do("volley", by=None, shots=[{"by": t, "options": s} for t, s in SHOTS.items()])],
    "the-button": [do("advance", by=None)],
}


@every()
def test_an_action_does_the_same_and_all_that_lasts_comes_to_an_end(sample):
    in_combat = Table(sample).play_sample().result
    for way, steps in WAYS.items():
        table = Table(sample, clock=False, witness={"hp": 5000})
        outcome = table.play_sample().result
        if sample.step.do not in ("turn", "advance"):
            assert hits(outcome.attacks) == hits(in_combat.attacks)

        def pass_round(table=table, steps=steps):
            for step in steps:
                if table.play(step).result.kind == "refusal":  # Such as a blinded shooter's.
                    table.play(next_turn_of(step.by))

        assert table.wait_out(pass_round) == [], way
