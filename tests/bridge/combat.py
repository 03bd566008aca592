"""A table in a combat, whose foes' turns are played as the module plays them."""

import itertools

import pytest

from bridge.queries import workers
from rules.core.scene.clock import Clock
from tests.bridge.table import Table

ORDER = ("guard", "ana", "thug", "bo")
#: The guard can do nothing but walk up to Ana and strike her.
BRUTES = {
    "cyberdark": {"weapons": ["knife"], "melee": 9, "tactics": "odds"},
    "faralchar": {"weapons": ["longsword"], "tactics": "odds"},
}
_ids = itertools.count(1)


class Combat(Table):
    async def open(self, ruleset="cyberdark", guard=None, **changes):
        top = {"bounds": [30, 30]} | changes.pop("top", {})
        guard = {"at": [4, 0]} | BRUTES[ruleset] | (guard or {})
        self.set(ruleset, top=top, guard=guard, **{"bo": {"at": [0, 20]}} | changes)
        await self.turn_to(1, "guard")

    async def turn_to(self, round, token):
        clock = Clock(combat="fight", round=round, turn=ORDER.index(token), order=ORDER)
        self.snapshot = self.snapshot.but(clock=clock)
        await self.finish(await self.act({"id": f"turn-{next(_ids)}", "do": "turn"}))

    def at(self, name):
        return self.token(name).x, self.token(name).y

    async def plans(self, **fields):
        return await self.ask("get_plans", settings=self.settings, **fields)

    async def step(self, plan=None):
        plan = plan or (await self.plans()).plans[0]
        return await self.act(plan.actions[0], played=plan.played)

    async def finish(self, reply, answer=False):
        """Answers every question, accepts every review, and applies the outcome."""
        while reply.type == "prompt":
            answers = {asked.question.key: answer for asked in reply.questions}
            reply = await self.proceed(reply, accept=True, answers=answers)
        return await self.land(reply) if reply.type == "outcome" else reply

    async def play_turn(self):
        """Gives the outcomes."""
        outcomes = []
        while (plans := await self.plans()).state == "planned":
            outcomes.append(await self.finish(await self.step(plans.plans[0])))
        assert plans.state in ("done", "over")
        return outcomes


@pytest.fixture
async def combat(connect, monkeypatch):
    """Plans in the test's own process, since starting a worker takes a second."""

    async def run(work, *arguments, share=None):
        return work(*arguments)

    monkeypatch.setattr(workers, "run", run)
    return Combat(await connect(title="Friday"))
