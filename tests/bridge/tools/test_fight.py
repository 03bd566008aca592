"""`sidearm replay --scenario` for a whole fight."""

import pytest

from bridge.actions.dice_source import DiceSource
from bridge.scenarios import play, read_scenario
from rules.core.scene.clock import Clock
from tests.bridge.table import shot

ORDER = ("ana", "guard", "bo", "thug")


@pytest.fixture
def dice_source():
    class Repeatable(DiceSource):
        count = 0

        def seed(self, action):
            self.count += 1
            return b"a secret seed %d" % self.count

    return Repeatable()


async def finished(table, reply):
    """Says yes to every question, and accepts every review."""
    while reply.type == "prompt":
        answers = {asked.question.key: True for asked in reply.questions}
        reply = await table.proceed(reply, accept=True, answers=answers)
    return await table.land(reply) if reply.type == "outcome" else reply


async def begin(table, round, turn, combat="first"):
    clock = Clock(combat=combat, round=round, turn=turn, order=ORDER)
    table.snapshot = table.snapshot.model_copy(update={"clock": clock})
    await finished(table, await table.act({"id": f"{combat}-{round}-{turn}", "do": "turn"}))


async def correct(table, outcome, **calls):
    prompt = await table.proceed(await table.amend(outcome), calls=calls)
    return await finished(table, prompt)


def state(snapshot):
    tokens = {t.id: (t.sheet, t.x, t.y, sorted(t.statuses), t.facts) for t in snapshot.tokens}
    return tokens, snapshot.facts


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
async def test_it_plays_to_the_same_end_with_its_hand_edits_undos_and_corrections(
    table, sidearm, tmp_path, ruleset
):
    door = {"id": "d", "line": [9, 2, 9, 3], "door": "open"}
    table.set(ruleset, top={"walls": [[9, 0, 9, 2], door]}, guard={"hp": 9})
    outcomes = []
    for round in (1, 2):
        for turn, (by, target) in enumerate(
            zip(ORDER, ("guard", "ana", "thug", "bo"), strict=True)
        ):
            await begin(table, round, turn)
            weapon = "grenade" if by == "bo" else "pistol"
            outcomes.append(await finished(table, await table.act(shot(by, target, weapon))))
        table.edit("thug", hp=table.hp("thug") + 3, y=3 + round)
        path = [(5, 2 + round), (5, 3 + round)]
        walk = {"id": f"walk-{round}", "do": "move", "by": "thug", "options": {"path": path}}
        await finished(table, await table.act(walk))
        table.snapshot = table.snapshot.model_copy(
            update={
                "tokens": (
                    *table.snapshot.tokens,
                    table.token("thug").model_copy(update={"id": f"new-{round}", "x": 40}),
                )
            }
        )
        table.snapshot = table.snapshot.model_copy(update={"doors": {"d": "locked"}})
    table.delete("new-1")
    await correct(table, outcomes[0], **{"attack:faces": [1], "damage_modifier": 9})
    await correct(table, outcomes[0], **{"attack:faces": None, "attack_modifier": 30})
    table.snapshot = table.snapshot.model_copy(update={"clock": None})
    await finished(table, await table.undo(outcomes[2]))
    end = table.snapshot
    await begin(table, 1, 0, combat="second")
    await finished(table, await table.act(shot("ana", "thug")))

    first, latest = tmp_path / "first.toml", tmp_path / "latest.toml"
    assert sidearm("replay", 2, "--fight", "--scenario", first)[0] == 0
    assert "seed" not in first.read_text(encoding="utf-8")
    played = play(read_scenario(first))
    assert [step.action.do for step in played.steps[-3:]] == ["amend", "amend", "undo"]
    assert state(played.snapshot) == state(end)
    # Only the edits that were made by hand are written as edits.
    edits = [parsed.step.scene for parsed in played.scenario.steps]
    edited = {token for edit in edits if edit for token in edit.tokens}
    assert edited == {"thug", "new-1", "new-2"}
    assert [edit.doors for edit in edits if edit and (edit.doors or edit.walls)] == [
        {"d": "locked"}
    ]

    assert sidearm("replay", "--scenario", latest)[0] == 0
    played = play(read_scenario(latest))
    assert (len(played.steps), state(played.snapshot)) == (2, state(table.snapshot))


async def test_the_flag_needs_a_file(table, sidearm):
    assert "--scenario FILE" in sidearm("replay", "--fight")[1]
