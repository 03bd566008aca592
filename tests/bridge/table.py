"""A table as a client keeps it: a snapshot that outcomes are applied to."""

import itertools
from contextlib import contextmanager

import pytest

from bridge.errors import BridgeError
from bridge.i18n.render import render
from bridge.scenarios import build_scenario
from rules import apply

#: With these faces a CyberDark shot hits, and a pistol takes 5 hit points.
HIT = {"d12": 1, "d6": 6}
MISS = {"d12": 11}
CAST = {
    "ana": {"at": [0, 0], "name": "Ana", "side": "crew", "player": True, "chances": 1},
    "bo": {"at": [0, 3], "name": "Bo", "side": "crew", "player": True},
    "guard": {"at": [5, 0], "name": "Guard"},
    "thug": {"at": [5, 3], "name": "Thug"},
}
KITS = {
    "cyberdark": {"hp": 30, "firearms": 8, "weapons": ["pistol", "smg", "grenade"]},
    "faralchar": {"hp": 100, "bab": 3, "weapons": ["pistol", "grenade"]},
}
_ids = itertools.count(1)


def staged(ruleset="cyberdark", top=None, **changes):
    tokens = {name: KITS[ruleset] | token | changes.get(name, {}) for name, token in CAST.items()}
    if ruleset != "cyberdark":
        del tokens["ana"]["chances"]
    return build_scenario({"ruleset": ruleset, "clock": False, "tokens": tokens} | (top or {}))


def shot(by="ana", target="guard", weapon="pistol", **rest):
    options = {"weapon": weapon, "target": target} | rest.pop("options", {})
    return {"id": f"a{next(_ids)}", "do": "shoot", "by": by, "options": options} | rest


def said(card):
    return [render(card.title), *(render(line.text) for line in card.lines)]


def faces(card):
    return [line.roll.faces for line in card.lines if line.roll]


@contextmanager
def refused(code, words=""):
    with pytest.raises(BridgeError) as caught:
        yield
    assert caught.value.code == code
    assert words in render(caught.value.text)


class Table:
    def __init__(self, client, ruleset="cyberdark", **changes):
        self.client, self.policy = client, {"review": "never"}
        self.set(ruleset, **changes)

    def set(self, ruleset="cyberdark", **changes):
        scenario = staged(ruleset, **changes)
        self.snapshot, self.settings = scenario.snapshot, scenario.settings

    def token(self, name):
        return next(token for token in self.snapshot.tokens if token.id == name)

    def hp(self, name):
        return self.token(name).sheet["hp"]

    def edit(self, name, /, hp=None, **changes):
        old = self.token(name)
        sheet = old.sheet if hp is None else old.sheet | {"hp": hp}
        new = old.model_copy(update={"sheet": sheet} | changes)
        self._tokens(new if token is old else token for token in self.snapshot.tokens)

    def delete(self, name):
        self._tokens(token for token in self.snapshot.tokens if token.id != name)

    def _tokens(self, tokens):
        self.snapshot = self.snapshot.model_copy(update={"tokens": tuple(tokens)})

    async def ask(self, kind, **fields):
        return await self.client.ask(kind, snapshot=self.snapshot, policy=self.policy, **fields)

    async def act(self, action=None, **fields):
        return await self.ask("act", action=action or shot(), settings=self.settings, **fields)

    async def preview(self, action=None, **fields):
        action = action or shot()
        reply = await self.ask("get_preview", action=action, settings=self.settings, **fields)
        return reply.preview

    async def proceed(self, prompt, accept=False, **rulings):
        action = prompt.action if prompt.type == "prompt" else prompt.outcome
        return await self.ask("proceed", action=action, rulings=rulings, accept=accept)

    async def answer(self, prompt, reply):
        return await self.proceed(prompt, answers={prompt.questions[0].question.key: reply})

    async def undo(self, delivery, kind="undo", **fields):
        return await self.ask(kind, action=f"u{next(_ids)}", outcome=delivery.outcome, **fields)

    async def amend(self, delivery, **fields):
        return await self.undo(delivery, "amend", **fields)

    async def land(self, delivery):
        assert delivery.type == "outcome", delivery
        self.snapshot = apply(self.snapshot, delivery.effects)
        await self.client.ask("acknowledge", outcome=delivery.outcome)
        return delivery

    async def play(self, action=None, **fields):
        return await self.land(await self.act(action, **fields))

    async def pending(self):
        return await self.client.ask("list_pending")

    async def ask_for_a_chance(self):
        """The guard drops Ana, who may spend a Chance."""
        self.edit("ana", hp=2)
        prompt = await self.act(shot("guard", "ana"))
        assert [asked.question.kind for asked in prompt.questions] == ["chance"]
        return prompt
